// Projects a page of slides, one at a time, with the speaker's notes in a second window. Without it
// the page is the same slides, one below the other.

"use strict";

(() => {
    /** Below this, the back of the room could not read a slide, so it scrolls instead. */
    const LEAST_SCALE = 0.9;
    const KEYS = "While you present, the arrow keys, Space or a clicker move on, N opens the notes, F11 fills the screen and Esc ends.";

    /**
     * @param {string} text
     * @param {() => void} action
     */
    function button(text, action) {
        const made = Object.assign(document.createElement("button"), { type: "button", textContent: text });
        made.addEventListener("click", action);
        return made;
    }

    class Show {
        at = 0;
        /** In the top layer, above the book's own frame. */
        stage = Object.assign(document.createElement("dialog"), { className: "stage", tabIndex: -1 });
        /** @type {Window | null} */
        notes = null;

        /** @param {Element} deck */
        constructor(deck) {
            this.deck = deck;
            this.slides = [...deck.querySelectorAll(".slide")];
            this.slides.forEach((slide, at) => slide.setAttribute("data-place", `${at + 1} / ${this.slides.length}`));
            const controls = Object.assign(document.createElement("p"), { className: "show-controls" });
            controls.append(button("Present", () => this.begin()), button("Speaker's notes", () => this.openNotes()), KEYS);
            deck.before(controls, this.stage);

            this.stage.setAttribute("aria-label", "Slides");
            this.stage.addEventListener("keydown", (event) => this.press(event));
            this.stage.addEventListener("close", () => this.end());
            // An answer unfolds, or a stepper steps.
            for (const kind of ["toggle", "click", "keyup"]) this.stage.addEventListener(kind, () => this.fit(), true);
            window.addEventListener("resize", () => this.fit());
            window.addEventListener("pagehide", () => this.notes?.close());
        }

        begin() {
            this.stage.append(this.deck);
            this.stage.showModal();
            this.go(this.slides.findIndex((slide) => `#${slide.id}` === location.hash));
        }

        end() {
            this.stage.after(this.deck);
        }

        /** @param {KeyboardEvent} event */
        press(event) {
            // mdBook would turn the page, or search.
            event.stopPropagation();
            const isOnControl = event.target instanceof Element && event.target.matches("summary, button");
            if (event.altKey || event.ctrlKey || event.metaKey || (event.key === " " && isOnControl)) return;
            const [back, on] = [this.at - 1, this.at + 1];
            /** @type {Record<string, number | undefined>} */
            const targets = { ArrowLeft: back, PageUp: back, ArrowRight: on, PageDown: on, " ": on, Home: 0, End: Infinity };
            const target = targets[event.key];
            if (event.key.toLowerCase() === "n") this.openNotes();
            if (target === undefined) return;
            event.preventDefault();
            this.go(target);
        }

        /** @param {number} at */
        go(at) {
            this.at = Math.max(0, Math.min(at, this.slides.length - 1));
            this.slides.forEach((slide, index) => slide.classList.toggle("current", index === this.at));
            history.replaceState(null, "", `#${this.slides[this.at].id}`);
            this.stage.focus();
            this.fit();
            this.stage.scrollTop = 0;
            this.writeNotes();
        }

        /** Makes the slide as large as the window allows. */
        fit() {
            const body = this.slides[this.at].querySelector(".slide-body");
            if (!this.stage.open || !(body instanceof HTMLElement)) return;
            this.stage.style.setProperty("--scale", "1");
            const { width, height } = body.getBoundingClientRect();
            const room = 0.92 * innerHeight - (body.previousElementSibling?.clientHeight ?? 0);
            const scale = Math.min((0.92 * innerWidth) / width, Math.max(room / height, LEAST_SCALE));
            this.stage.style.setProperty("--scale", String(scale));
            // Hinted letters have whole-pixel widths, so text does not grow in proportion.
            const excess = body.getBoundingClientRect().width / (0.92 * innerWidth);
            if (excess > 1.02) this.stage.style.setProperty("--scale", String(scale / excess));
        }

        openNotes() {
            if (this.notes && !this.notes.closed) return this.notes.focus();
            this.notes = window.open("", "_blank", "popup,width=760,height=800");
            if (!this.notes) return;
            const page = this.notes.document;
            page.title = "Speaker's notes";
            page.documentElement.className = document.documentElement.className;
            page.body.className = "content speaker-window";
            for (const sheet of document.querySelectorAll("link")) {
                const { rel, href, disabled } = sheet;
                if (rel === "stylesheet" && !disabled) page.head.append(Object.assign(page.createElement("link"), { rel, href }));
            }
            page.addEventListener("keydown", (event) => this.press(event));
            this.writeNotes();
        }

        writeNotes() {
            if (!this.notes || this.notes.closed) return;
            const page = this.notes.document;
            /** @param {number} at */
            const copy = (at) => page.importNode(this.slides[at], true);
            const next = Object.assign(page.createElement("p"), { className: "source", textContent: "Next" });
            const following = this.at + 1 < this.slides.length ? [next, copy(this.at + 1)] : [];
            page.body.replaceChildren(copy(this.at), ...following);
            this.notes.scrollTo(0, 0);
        }
    }

    for (const deck of document.querySelectorAll(".deck")) new Show(deck);
})();
