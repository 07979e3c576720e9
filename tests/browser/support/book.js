// Where the built book and its sources are.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

export function inBook(page) {
    return path.join(ROOT, "target", "book", page);
}

/** The path of every page from the top of the book. */
export function allPages() {
    return readdirSync(inBook(""), { recursive: true }).filter((file) => file.endsWith(".html")).sort();
}

/** Every trace of every lecture, with the page of its chapter. */
export function allTraces() {
    return readdirSync(path.join(ROOT, "lectures")).flatMap((lecture) => {
        const dir = path.join(ROOT, "lectures", lecture, "traces");
        return (existsSync(dir) ? readdirSync(dir) : []).map((file) => ({
            name: path.basename(file, ".json"),
            chapter: `${lecture}.html`,
            ...JSON.parse(readFileSync(path.join(dir, file), "utf8")),
        }));
    });
}
