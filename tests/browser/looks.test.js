// The book in each theme, and on paper.

import assert from "node:assert/strict";
import { test } from "node:test";

import { inBook } from "./support/book.js";
import { DESKTOP, launch, Tab } from "./support/browser.js";
import { faintText } from "./support/checks.js";

/** It has prompts, a stepper, diagrams, plots, tables, claims, listings and answers. */
const CHAPTER = inBook("12-coherence.html");
/** The colours of highlighted code are mdBook's own. */
const TEXT = "main :not(pre *)";
const IS_DARK = { Light: false, Rust: false, Coal: true, Navy: true, Ayu: true };

const browser = await launch();

function isDark(page) {
    return page.evaluate(() => {
        const [red, green, blue] = getComputedStyle(document.documentElement).backgroundColor.match(/\d+/g);
        return Math.max(red, green, blue) < 128;
    });
}

test("each theme can be chosen and read, and prints dark on white without the navigation", async () => {
    const tab = await Tab.open(browser);
    const { page } = tab;
    await tab.visit(CHAPTER);
    await page.locator("#mdbook-theme-toggle").click();
    const faults = [];
    for (const [theme, dark] of Object.entries(IS_DARK)) {
        await page.locator(`#mdbook-theme-${theme.toLowerCase()}`).press("Enter");
        assert.equal(await isDark(page), dark, theme);
        faults.push(...(await faintText(page, TEXT)).map((fault) => `${theme}: ${fault}`));

        await page.emulateMedia({ media: "print" });
        assert.equal(await isDark(page), false, `${theme} in print`);
        assert.equal(await page.locator(":is(button, nav:not(main *), .skip):visible").count(), 0);
        const faint = await faintText(page, "main *", { onPaper: true });
        faults.push(...faint.map((fault) => `${theme} in print: ${fault}`));
        await page.emulateMedia({ media: null });
    }
    assert.deepEqual([...faults, ...tab.takeFaults()], []);
    await tab.close();
});

for (const javaScriptEnabled of [true, false]) {
    test(`a dark system gives a dark book, ${javaScriptEnabled ? "with" : "without"} JavaScript`, async () => {
        const tab = await Tab.open(browser, { ...DESKTOP, colorScheme: "dark", javaScriptEnabled });
        await tab.visit(CHAPTER);
        assert.equal(await isDark(tab.page), true);
        assert.deepEqual([...(await faintText(tab.page, TEXT)), ...tab.takeFaults()], []);
        await tab.close();
    });
}
