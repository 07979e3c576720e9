#!/bin/sh
# Lints the JavaScript, and tests the book in target/book and a page of `explain` in headless Chromium.
set -eu
cd "$(dirname "$0")/.."

if [ ! -f target/book/index.html ]; then
    echo "error: there is no book in target/book; build it with \`cargo course book\`" >&2
    exit 1
fi

npm ci --prefix tests/browser --ignore-scripts --no-audit --no-fund
tools=tests/browser/node_modules/.bin
"$tools/eslint" --config tests/browser/eslint.config.js --max-warnings 0 .
"$tools/tsc" --project tests/browser/tsconfig.json --checkJs
cargo course explain loop-order
node --test --test-concurrency=2 --test-reporter=spec tests/browser/*.test.js
