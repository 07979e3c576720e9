// The page that `cargo course explain loop-order` writes for the starter.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { ROOT } from "./support/book.js";
import { DESKTOP, launch, PAPER, PHONE, Tab } from "./support/browser.js";
import { faintText, sidewaysScroll, unreachableScrollers } from "./support/checks.js";

const PAGE = path.join(ROOT, "target", "explain", "loop-order.html");
const browser = await launch();

test("it is one file, with a cost beside the line that it blames, and links into the book", async () => {
    const tab = await Tab.open(browser);
    const { page } = tab;
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await tab.visit(PAGE);
    assert.equal(requests.length, 1);

    const blamed = await page.locator("#diagnosis code").first().textContent();
    assert.match(await page.locator(`[id="${blamed}"] .cost`).first().getAttribute("title"), /^50%$/);
    const frame = await page.locator(".flame .yours").first().boundingBox();
    assert.ok(frame.width > DESKTOP.viewport.width / 2);

    const link = page.locator("#diagnosis a").first();
    const heading = await link.textContent();
    await link.press("Enter");
    assert.equal(await page.locator(":target").textContent(), heading);
    assert.deepEqual(tab.takeFaults(), []);
    await tab.close();
});

for (const colorScheme of ["light", "dark"]) {
    test(`it can be read on a ${colorScheme} phone, and on paper`, async () => {
        const tab = await Tab.open(browser, { ...PHONE, colorScheme });
        const { page } = tab;
        await tab.visit(PAGE);
        const faults = [await sidewaysScroll(page), await unreachableScrollers(page), await faintText(page, "main *")];
        await page.emulateMedia({ media: "print" });
        await page.setViewportSize(PAPER.viewport);
        faults.push(await sidewaysScroll(page), await faintText(page, "main *", { onPaper: true }));
        assert.deepEqual([...faults.flat(), ...tab.takeFaults()], []);
        await tab.close();
    });
}
