// Every check finds its fault in a page that has them all, and nothing in a sound one.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";

import { launch, PHONE, Tab } from "./support/browser.js";
import { faintText, hiddenFocus, lostOnPaper, sidewaysScroll, unreachableScrollers } from "./support/checks.js";

const tab = await Tab.open(await launch(), PHONE);
const { page } = tab;
const dir = await mkdtemp(path.join(tmpdir(), "planted-"));
after(() => rm(dir, { recursive: true }));

async function faultsOf(body) {
    const file = path.join(dir, "page.html");
    await writeFile(file, `<!doctype html><meta charset="utf-8"><title>Planted</title>${body}`);
    await tab.visit(file);
    await page.keyboard.press("Tab");
    return {
        loading: tab.takeFaults(),
        sideways: await sidewaysScroll(page),
        unreachable: await unreachableScrollers(page),
        paper: await lostOnPaper(page),
        focus: await hiddenFocus(page),
        faint: await faintText(page, "main *"),
    };
}

test("a sound page has no faults", async () => {
    const faults = await faultsOf("<main><button>Press</button><details open><p>Shown</p></details></main>");
    assert.deepEqual(Object.values(faults).flat(), []);
});

test("each planted fault is found", async (t) => {
    // It is here so that the planted address is this test's own.
    const server = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
    t.after(() => server.close());
    await once(server, "listening");

    const faults = await faultsOf(`
        <script src="http://127.0.0.1:${server.address().port}/remote.js"></script>
        <script src="missing.js"></script>
        <script>console.error("logged"); throw new Error("thrown");</script>
        <div id="frame" style="overflow: auto"><main>
            <button style="outline: none">Press</button>
            <p style="width: 500px">Wide</p>
            <pre style="overflow: auto">${"long ".repeat(40)}</pre>
            <details><p>Answer</p></details>
            <em style="color: #999">Faint</em>
        </main></div>`);
    for (const [check, pattern] of [
        ["loading", /not a file: .*remote\.js/],
        ["loading", /failed: .*missing\.js/],
        ["loading", /console: logged/],
        ["loading", /uncaught: thrown/],
        ["sideways", /frame is \d+ px too wide/],
        ["unreachable", /<pre> "long/],
        ["paper", /"Answer" is folded away/],
        ["paper", /<pre> .* is cut off/],
        ["focus", /<button/],
        ["faint", /em has a contrast of 2\.85/],
    ]) {
        assert.match(faults[check].join("\n"), pattern);
    }
});
