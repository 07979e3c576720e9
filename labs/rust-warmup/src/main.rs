//! Runs your calculator: `cargo run -- "x x * 1 +" 7`. It is not yours to edit.

use harness::fail;
use lab_rust_warmup::{evaluate, parse};

fn main() {
    let args = std::env::args_os().skip(1);
    let args: Vec<String> = args.map(|arg| arg.to_string_lossy().into()).collect();
    let [text, x] = &args[..] else {
        fail(r#"expected a formula in quotes and a value for x, as in "x x * 1 +" 7"#);
    };
    let Ok(x) = x.parse() else {
        fail(format!(
            "x must be a whole number that fits in an i64, not {x:?}"
        ));
    };
    match parse(text).and_then(|formula| evaluate(&formula, x)) {
        Ok(value) => println!("{value}"),
        Err(error) => fail(format!("{text:?} gives {error:?}")),
    }
}
