// Starts Chromium, and opens files in it. It knows nothing of the book.

import { existsSync } from "node:fs";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 360, height: 740 } };
export const DESKTOP = { viewport: { width: 1280, height: 900 } };
/** What is left of an A4 sheet inside a browser's margins. */
export const PAPER = { viewport: { width: 718, height: 1047 } };

/** The first has no window code, and takes about a third less CPU time. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

function findChromium() {
    const { CHROMIUM, PATH = "" } = process.env;
    if (CHROMIUM && !existsSync(CHROMIUM)) throw new Error(`CHROMIUM is ${CHROMIUM}, which does not exist`);
    const places = NAMES.flatMap((name) => PATH.split(path.delimiter).map((dir) => path.join(dir, name)));
    const found = CHROMIUM || places.find((place) => existsSync(place));
    if (!found) throw new Error(`none of ${NAMES.join(", ")} is on PATH; install one, or set CHROMIUM to its path`);
    return found;
}

/** A browser that can reach no host, and that closes after the calling file's tests. */
export async function launch() {
    const browser = await chromium.launch({
        executablePath: findChromium(),
        args: ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-gpu", "--disable-quic"],
    });
    after(() => browser.close());
    return browser;
}

/** A page with storage of its own, and what has gone wrong in it. */
export class Tab {
    #faults = [];

    /** `options` are those of Playwright's `newContext`. */
    static async open(browser, options = DESKTOP) {
        const context = await browser.newContext(options);
        // Only a failing test waits this long.
        context.setDefaultTimeout(120_000);
        return new Tab(await context.newPage(), options.javaScriptEnabled ?? true);
    }

    constructor(page, hasScripts) {
        this.page = page;
        this.hasScripts = hasScripts;
        const note = (fault) => this.#faults.push(fault);
        page.on("pageerror", (error) => note(`uncaught: ${error.message}`));
        page.on("console", (message) => message.type() === "error" && note(`console: ${message.text()}`));
        page.on("requestfailed", (request) => {
            // Leaving a page cancels what it was still loading, such as its icon.
            const { errorText } = request.failure();
            if (errorText !== "net::ERR_ABORTED") note(`failed: ${request.url()} (${errorText})`);
        });
        page.on("request", (request) => request.url().startsWith("file:") || note(`not a file: ${request.url()}`));
    }

    async visit(file) {
        await this.page.goto(pathToFileURL(file).href);
        await this.settle();
    }

    /** Waits for the fonts, and for a frame to be laid out with them. */
    async settle() {
        if (!this.hasScripts) return;
        await this.page.evaluate(async () => {
            const frame = () => new Promise(requestAnimationFrame);
            await frame();
            await document.fonts.ready;
            await frame();
        });
    }

    /** The errors and the wrong requests since this was last called. */
    takeFaults() {
        return this.#faults.splice(0);
    }

    close() {
        return this.page.context().close();
    }
}
