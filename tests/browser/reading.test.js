// Finding one's way about the book, above all without a mouse.

import assert from "node:assert/strict";
import { afterEach, test } from "node:test";

import { inBook } from "./support/book.js";
import { DESKTOP, launch, PHONE, Tab } from "./support/browser.js";
import { hiddenFocus } from "./support/checks.js";

const CHAPTER = "12-coherence.html";

const tab = await Tab.open(await launch());
const { page } = tab;
const { keyboard } = page;

afterEach(() => assert.deepEqual(tab.takeFaults(), []));

async function visit(name, { viewport } = DESKTOP) {
    await page.setViewportSize(viewport);
    await tab.visit(inBook(name));
}

function hasFocus(locator) {
    return locator.evaluate((element) => element === document.activeElement);
}

/** Presses `key` until `target` has the focus. Each stop on the way must show that it has it. */
async function tabTo(target, key = "Tab") {
    for (let presses = 0; !(await hasFocus(target)); presses++) {
        assert.ok(presses < 100, `${key} does not reach ${target}`);
        await keyboard.press(key);
        assert.deepEqual(await hiddenFocus(page), []);
    }
}

test("search finds a term, and leads to it", async () => {
    await visit("index.html");
    await keyboard.press("s");
    await keyboard.type("MOESI");
    const result = page.locator(`#mdbook-searchresults a[href*="${CHAPTER}"][href*="MOESI"]`);
    await result.first().click();
    await page.waitForURL((url) => url.pathname.endsWith(CHAPTER));
    assert.equal(await page.locator("main mark").first().textContent(), "MOESI");
    await tab.settle();
});

test("an answer opens and closes by mouse and by keyboard", async () => {
    await visit(CHAPTER);
    const [first, second] = await page.locator("main details").all();
    const isOpen = (answer) => answer.locator("p").first().isVisible();
    assert.deepEqual([await isOpen(first), await isOpen(second)], [false, false]);

    await first.locator("summary").click();
    assert.deepEqual([await isOpen(first), await isOpen(second)], [true, false]);
    await tabTo(second.locator("summary"));
    await keyboard.press("Enter");
    assert.equal(await isOpen(second), true);
    await keyboard.press("Space");
    assert.equal(await isOpen(second), false);
});

test("the first stop skips the contents, and the focus shows from there to a listing's button", async () => {
    await visit(CHAPTER);
    await keyboard.press("Tab");
    assert.ok(await hasFocus(page.getByRole("link", { name: "Skip to the text" })));
    await keyboard.press("Enter");
    await keyboard.press("Tab");
    assert.ok(await hasFocus(page.locator("main a").first()));
    await tabTo(page.locator("main .clip-button").first());
});

test("on a phone, the keyboard opens the contents and unfolds a chapter", async () => {
    await visit("index.html", PHONE);
    const lab = page.locator('#mdbook-sidebar a[href$="labs/false-sharing.html"]');
    await tabTo(page.locator("#mdbook-sidebar-toggle"));
    await keyboard.press("Enter");
    assert.equal(await lab.isVisible(), false);

    const fold = page.locator(`#mdbook-sidebar a[href$="${CHAPTER}"] + .chapter-fold-toggle`).first();
    await tabTo(fold, "Shift+Tab");
    await keyboard.press("Space");
    assert.equal(await lab.isVisible(), true);
    assert.equal(await fold.getAttribute("aria-expanded"), "true");
});

test("the arrow keys scroll a wide region that has the focus, and otherwise turn the page", async () => {
    await visit(CHAPTER, PHONE);
    for (const kind of ["pre > code", ".diagram"]) {
        const region = page.locator(`main ${kind}[tabindex="0"]`).first();
        await region.focus();
        await keyboard.press("ArrowRight");
        await page.waitForFunction((box) => box.scrollLeft > 0, await region.elementHandle());
        assert.deepEqual(await hiddenFocus(page), []);
    }
    assert.ok(page.url().endsWith(CHAPTER));

    await page.locator("main h1 a").focus();
    await keyboard.press("ArrowRight");
    await page.waitForURL((url) => !url.pathname.endsWith(CHAPTER));
});
