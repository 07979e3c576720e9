// Shows one step of a stepper at a time. The press has put every step into the page and marked what
// changed, so this knows nothing of what is simulated.

"use strict";

(() => {
    /**
     * @template {keyof HTMLElementTagNameMap} Tag
     * @param {Tag} tag
     * @param {Record<string, string>} attributes
     * @param {(Node | string)[]} children
     */
    function element(tag, attributes, ...children) {
        const made = document.createElement(tag);
        for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
        made.append(...children);
        return made;
    }

    /**
     * @param {string} text
     * @param {() => void} action
     */
    function button(text, action) {
        const made = element("button", { type: "button" }, text);
        made.addEventListener("click", action);
        return made;
    }

    /**
     * @param {Element} parent
     * @param {string} selector
     */
    function textOf(parent, selector) {
        return parent.querySelector(selector)?.textContent ?? "";
    }

    class Stepper {
        scenario = 0;
        step = 0;
        back = button("Back", () => this.go(this.scenario, this.step - 1));
        next = button("Next", () => this.go(this.scenario, this.step + 1));
        position = element("span", { class: "position" });
        announcer = element("div", { class: "announcer", role: "status" });

        /** @param {HTMLElement} figure */
        constructor(figure) {
            this.scenarios = [...figure.querySelectorAll(".scenario")];
            this.choices = this.scenarios.map((scenario, index) =>
                button(textOf(scenario, ".scenario-title"), () => this.go(index, 0)));
            this.back.setAttribute("aria-keyshortcuts", "ArrowLeft");
            this.next.setAttribute("aria-keyshortcuts", "ArrowRight");
            figure.prepend(
                element("div", { class: "controls", role: "group", "aria-label": "Scenario" }, ...this.choices),
                element("div", { class: "controls" }, this.back, this.position, this.next),
                this.announcer,
            );
            figure.classList.add("live");
            // A click anywhere in the figure then gives it the arrow keys.
            figure.tabIndex = -1;
            figure.addEventListener("keydown", (event) => this.press(event));
            this.show();
        }

        get steps() {
            return [...this.scenarios[this.scenario].querySelectorAll("li")];
        }

        get last() {
            return this.steps.length - 1;
        }

        /** @param {KeyboardEvent} event */
        press(event) {
            /** @type {Record<string, number | undefined>} */
            const targets = { ArrowLeft: this.step - 1, ArrowRight: this.step + 1, Home: 0, End: this.last };
            const step = targets[event.key];
            if (step === undefined || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
            event.preventDefault();
            // mdBook would turn the page.
            event.stopPropagation();
            this.go(this.scenario, step);
        }

        /**
         * @param {number} scenario
         * @param {number} step
         */
        go(scenario, step) {
            this.scenario = scenario;
            this.step = Math.max(0, Math.min(step, this.last));
            this.show();
            const says = textOf(this.steps[this.step], ".says");
            this.announcer.textContent = `${this.position.textContent}. ${says}`;
        }

        show() {
            this.scenarios.forEach((scenario, index) => {
                scenario.classList.toggle("current", index === this.scenario);
                this.choices[index].setAttribute("aria-pressed", String(index === this.scenario));
            });
            this.steps.forEach((step, index) => step.classList.toggle("current", index === this.step));
            this.position.textContent = `Step ${this.step} of ${this.last}`;
            // A button that was really disabled would drop the focus, and the arrow keys with it.
            this.back.setAttribute("aria-disabled", String(this.step === 0));
            this.next.setAttribute("aria-disabled", String(this.step === this.last));
        }
    }

    for (const figure of document.querySelectorAll("figure")) {
        if (figure.classList.contains("stepper")) new Stepper(figure);
    }
})();
