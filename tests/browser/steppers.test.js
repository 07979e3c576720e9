// Each stepper against the trace that it was made from.

import assert from "node:assert/strict";
import { afterEach, test } from "node:test";

import { allTraces, inBook } from "./support/book.js";
import { launch, PHONE, Tab } from "./support/browser.js";
import { sidewaysScroll } from "./support/checks.js";

const browser = await launch();
const tab = await Tab.open(browser, PHONE);
const scriptless = await Tab.open(browser, { ...PHONE, javaScriptEnabled: false });
const { page } = tab;

afterEach(() => assert.deepEqual([...tab.takeFaults(), ...scriptless.takeFaults()], []));

const plain = (text) => text.replaceAll("`", "");

/** What a step should show. A field is its part's title, its name, its value and whether that is marked. */
function expected({ parts, steps }, number) {
    const [before, now] = [steps[Math.max(number - 1, 0)], steps[number]];
    const fields = parts.flatMap((part, p) => part.fields.map((name, f) => {
        const value = now.values[p][f];
        return [plain(part.title), plain(name), plain(value), value !== "" && value !== before.values[p][f]];
    }));
    return { says: plain(now.says), fields };
}

/** A list of all the steps leaves out their empty fields. */
function listed(scenario) {
    const steps = scenario.steps.map((_, number) => expected(scenario, number));
    return steps.map(({ says, fields }) => ({ says, fields: fields.filter(([, , value]) => value) }));
}

/** The steps that a reader can see, in the same form. */
function shown(figure) {
    return figure.evaluate((figure) => {
        const visible = (parent, selector) =>
            [...parent.querySelectorAll(selector)].filter((box) => box.checkVisibility({ visibilityProperty: true }));
        const field = (value) => [
            value.closest(".part").querySelector("b").textContent,
            value.previousElementSibling.textContent,
            value.textContent,
            getComputedStyle(value).borderTopColor !== "rgba(0, 0, 0, 0)",
        ];
        return visible(figure, "li").map((step) => ({
            says: visible(step, ".says")[0]?.textContent,
            fields: visible(step, ".value").map(field),
        }));
    });
}

/** The fields whose contents stick out of them. */
function overfull(figure) {
    return figure.evaluate((figure) =>
        [...figure.querySelectorAll(".part, .field")]
            .filter((box) => box.scrollWidth > box.clientWidth)
            .map((box) => box.textContent));
}

async function assertAt(figure, scenario, number) {
    const step = expected(scenario, number);
    assert.deepEqual(await shown(figure), [step]);
    const announced = await figure.locator('[role="status"]').textContent();
    assert.equal(announced, `Step ${number} of ${scenario.steps.length - 1}. ${step.says}`);
}

test("MESI and the store buffer have steppers", () => {
    const names = allTraces().map((trace) => trace.name);
    assert.ok(names.includes("mesi") && names.includes("store-buffer"), `found only ${names}`);
});

for (const { name, chapter, scenarios } of allTraces()) {
    const figure = page.locator(`#stepper-${name}`);
    const button = (name) => figure.getByRole("button", { name, exact: true });

    test(`${name}: every step of every scenario shows what the trace says, and fits a phone`, async () => {
        await tab.visit(inBook(chapter));
        assert.deepEqual(await shown(figure), [expected(scenarios[0], 0)]);
        for (const scenario of scenarios) {
            await button(plain(scenario.title)).click();
            assert.equal(await figure.getByRole("button", { pressed: true }).textContent(), plain(scenario.title));
            await assertAt(figure, scenario, 0);
            await button("Next").click();
            for (let number = 1; number < scenario.steps.length; number++) {
                await assertAt(figure, scenario, number);
                await page.keyboard.press("Enter");
            }
            assert.equal(await button("Next").getAttribute("aria-disabled"), "true");
            await button("Back").click();
            await assertAt(figure, scenario, scenario.steps.length - 2);
            assert.deepEqual([...(await sidewaysScroll(page)), ...(await overfull(figure))], []);
        }
    });

    test(`${name}: the arrow keys step, stop at the ends, and do not turn the page`, async () => {
        await tab.visit(inBook(chapter));
        // mdBook listens here too.
        const escaped = await page.evaluateHandle(() => {
            const keys = [];
            document.addEventListener("keydown", (event) => keys.push(event.key));
            return keys;
        });
        const last = scenarios[0].steps.length - 1;
        await figure.locator("figcaption").click();
        for (const [key, number] of [
            ["ArrowLeft", 0], ["ArrowRight", 1], ["End", last], ["ArrowRight", last], ["ArrowLeft", last - 1], ["Home", 0],
        ]) {
            await page.keyboard.press(key);
            await assertAt(figure, scenarios[0], number);
        }
        await page.keyboard.press("x");
        assert.deepEqual(await escaped.jsonValue(), ["x"]);
    });

    test(`${name}: every step shows in print, and without JavaScript`, async (t) => {
        t.after(() => page.emulateMedia({ media: null }));
        await tab.visit(inBook(chapter));
        await page.emulateMedia({ media: "print" });
        await scriptless.visit(inBook(chapter));
        for (const list of [figure, scriptless.page.locator(`#stepper-${name}`)]) {
            assert.deepEqual(await shown(list), scenarios.flatMap(listed));
            assert.equal(await list.locator("button:visible").count(), 0);
        }
        assert.deepEqual(await sidewaysScroll(scriptless.page), []);
    });
}
