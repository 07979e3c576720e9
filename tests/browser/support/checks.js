// Checks that suit any page. Each returns a list of faults, and checks.test.js shows that it can.

/** The page, or a box around its `<main>`, is wider than the window: it scrolls or is cut off. */
export function sidewaysScroll(page) {
    return page.evaluate(() => {
        const faults = [];
        for (let box = document.querySelector("main")?.parentElement ?? document.body; box; box = box.parentElement) {
            const excess = box.scrollWidth - box.clientWidth;
            if (excess > 0) faults.push(`${box.id || box.localName} is ${excess} px too wide`);
        }
        return faults;
    });
}

/** Each box in the text that scrolls sideways. */
function scrollers(page) {
    return page.evaluate(() => {
        const scrolls = (box) =>
            box.scrollWidth > box.clientWidth && ["auto", "scroll"].includes(getComputedStyle(box).overflowX);
        const boxes = [...(document.querySelector("main") ?? document.body).querySelectorAll("*")];
        return boxes.filter(scrolls).map((box) => ({
            name: `<${box.localName}> "${box.textContent.trim().slice(0, 40)}"`,
            isTabStop: box.getAttribute("tabindex") === "0",
        }));
    });
}

/** Chromium would let Tab reach most of these unasked, but not every browser does. */
export async function unreachableScrollers(page) {
    const unreachable = (await scrollers(page)).filter((box) => !box.isTabStop);
    return unreachable.map((box) => `${box.name} scrolls, and has no tabindex`);
}

/** What paper would lose, since it can neither scroll nor unfold. */
export async function lostOnPaper(page) {
    const folded = await page.evaluate(() =>
        [...document.querySelectorAll("details > :not(summary)")]
            .filter((part) => !part.checkVisibility())
            .map((part) => `"${part.textContent.trim().slice(0, 40)}" is folded away`));
    const cut = (await scrollers(page)).map((box) => `${box.name} is cut off`);
    return [...folded, ...cut, ...(await sidewaysScroll(page))];
}

/** The element with the focus, if nothing shows that it has it. */
export function hiddenFocus(page) {
    return page.evaluate(async () => {
        const focused = document.activeElement;
        // It may be fading in. A transition that is replaced rejects its promise.
        await Promise.allSettled(document.getAnimations().filter((a) => a instanceof CSSTransition).map((a) => a.finished));
        const { outlineStyle, outlineWidth } = getComputedStyle(focused);
        const hasRing = outlineStyle !== "none" && parseFloat(outlineWidth) > 0;
        const shows = hasRing && focused.checkVisibility({ opacityProperty: true });
        return shows ? [] : [`no focus shows on ${focused.outerHTML.slice(0, 80)}`];
    });
}

/**
 * Text under `selector` whose contrast with its background is below `least`, by default WCAG's 4.5.
 * A printer leaves out backgrounds, so `onPaper` takes them all as white.
 */
export function faintText(page, selector, { least = 4.5, onPaper = false } = {}) {
    return page.evaluate(([selector, least, onPaper]) => {
        const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
        /** Of these colours, painted in turn on white. */
        const luminance = (colours) => {
            for (const colour of ["white", ...colours]) {
                canvas.fillStyle = colour;
                canvas.fillRect(0, 0, 1, 1);
            }
            const linear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
            const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((c) => linear(c / 255));
            return 0.2126 * r + 0.7152 * g + 0.0722 * b;
        };
        const backgrounds = (box) =>
            box && !onPaper ? [...backgrounds(box.parentElement), getComputedStyle(box).backgroundColor] : [];
        const hasText = (box) => [...box.childNodes].some((node) => node instanceof Text && node.data.trim());

        const boxes = [...document.querySelectorAll(selector)].filter((box) => hasText(box) && box.checkVisibility());
        const faults = new Set(boxes.length ? [] : [`no text matches ${selector}`]);
        for (const box of boxes) {
            const ink = getComputedStyle(box)[box instanceof SVGElement ? "fill" : "color"];
            const behind = backgrounds(box);
            const pair = [luminance(behind), luminance([...behind, ink])].map((l) => l + 0.05);
            const contrast = Math.max(...pair) / Math.min(...pair);
            const name = [box.localName, ...box.classList].join(".");
            if (contrast < least) faults.add(`${name} has a contrast of ${contrast.toFixed(2)}`);
        }
        return [...faults];
    }, [selector, least, onPaper]);
}
