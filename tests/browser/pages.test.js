// One visit to each page of the book, which sees it on a phone and then on paper.

import assert from "node:assert/strict";
import { test } from "node:test";

import { allPages, inBook } from "./support/book.js";
import { launch, PAPER, PHONE, Tab } from "./support/browser.js";
import { lostOnPaper, sidewaysScroll, unreachableScrollers } from "./support/checks.js";

const tab = await Tab.open(await launch(), PHONE);
const { page } = tab;

/**
 * The lectures' source files are most of the pages, and all come from one template. A deck repeats its
 * chapter, and slides.test.js projects every one.
 */
function isInSample(name, index) {
    const every = /^crates\/.*\//.test(name) ? 32 : name.endsWith("-slides.html") ? 7 : 1;
    return index % every === 0 || Boolean(process.env.EVERY_LESSON || process.env.PAGES);
}

/** `PAGES` is a regular expression that chooses some. */
const pages = allPages().filter((name, index) => isInSample(name, index) && new RegExp(process.env.PAGES ?? "").test(name));

function setFolds(open) {
    return page.evaluate((open) => [...document.querySelectorAll("details")].map((fold) => (fold.open = open)).length, open);
}

async function onPhone() {
    if (await setFolds(true)) await tab.settle();
    return [...(await sidewaysScroll(page)), ...(await unreachableScrollers(page))];
}

async function onPaper() {
    await setFolds(false);
    await Promise.all([page.emulateMedia({ media: "print" }), page.setViewportSize(PAPER.viewport)]);
    const faults = await lostOnPaper(page);
    await Promise.all([page.emulateMedia({ media: null }), page.setViewportSize(PHONE.viewport)]);
    return faults.map((fault) => `on paper, ${fault}`);
}

test("each page loads cleanly from files alone, fits a phone, and loses nothing on paper", async (t) => {
    assert.ok(pages.length > 0, "there is no page to visit");
    const faults = [];
    for (const name of pages) {
        await tab.visit(inBook(name));
        const found = await onPhone();
        // A crate's pages have no kind of content that the others lack.
        if (!name.startsWith("crates/")) found.push(...(await onPaper()));
        faults.push(...[...found, ...tab.takeFaults()].map((fault) => `${name}: ${fault}`));
    }
    assert.deepEqual(faults, []);
    t.diagnostic(`${pages.length} pages`);
});
