// Lets the keyboard do what mdBook leaves to the mouse.

"use strict";

(() => {
    /** @param {string} selector */
    function all(selector) {
        return [...document.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
    }

    /** @param {Element} region */
    function scrollsSideways(region) {
        return region.scrollWidth > region.clientWidth;
    }

    /** A region is a stop for Tab while it is too wide, and then the arrow keys scroll it. */
    function reachWideRegions() {
        const regions = all("main :is(pre > code, .table-wrapper, .formula, .diagram)");
        const update = () => {
            const wide = new Set(regions.filter(scrollsSideways));
            for (const region of regions) {
                if (wide.has(region)) region.tabIndex = 0;
                else region.removeAttribute("tabindex");
            }
        };
        const observer = new ResizeObserver(update);
        document.fonts.addEventListener("loadingdone", update);
        for (const region of regions) {
            observer.observe(region);
            region.addEventListener("keydown", (event) => {
                const isSideways = event.key === "ArrowLeft" || event.key === "ArrowRight";
                // mdBook would turn the page.
                if (isSideways && scrollsSideways(region)) event.stopPropagation();
            });
        }
    }

    /** @param {HTMLElement} control */
    function actAsButton(control) {
        control.setAttribute("role", "button");
        control.tabIndex = 0;
        control.addEventListener("keydown", (event) => {
            if (event.key !== "Enter" && event.key !== " ") return;
            event.preventDefault();
            control.click();
        });
    }

    /** @param {HTMLElement} toggle An arrow that folds a part of the contents. */
    function nameFold(toggle) {
        const entry = toggle.closest("li");
        const update = () => toggle.setAttribute("aria-expanded", String(entry?.classList.contains("expanded")));
        toggle.setAttribute("aria-label", `Under ${toggle.previousElementSibling?.textContent?.trim()}`);
        // mdBook also folds and unfolds headings as the page scrolls.
        if (entry) new MutationObserver(update).observe(entry, { attributeFilter: ["class"] });
        update();
    }

    function reachContents() {
        all("#mdbook-sidebar-toggle, .chapter-fold-toggle").forEach(actAsButton);
        all(".chapter-fold-toggle").forEach(nameFold);
    }

    /** @param {HTMLElement} main */
    function skipContents(main) {
        const link = Object.assign(document.createElement("a"), {
            className: "skip",
            href: "#mdbook-content",
            textContent: "Skip to the text",
        });
        link.addEventListener("click", (event) => {
            event.preventDefault();
            // Only for now: otherwise every click in the text would move the focus to its top.
            main.tabIndex = -1;
            main.addEventListener("blur", () => main.removeAttribute("tabindex"), { once: true });
            main.focus();
        });
        document.body.prepend(link);
    }

    reachWideRegions();
    all("main").forEach(skipContents);
    // By then mdBook has added this page's headings to the contents.
    document.addEventListener("DOMContentLoaded", reachContents);
})();
