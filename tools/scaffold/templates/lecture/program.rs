use harness::Args;

fn main() {
    let mut args = Args::new("NEW_PACKAGE trying|dividing LIMIT");
    let is_trying = args.choice("the method", &[("trying", true), ("dividing", false)]);
    let limit = args.number("LIMIT");
    args.finish();
    let count = match is_trying {
        true => new_crate::by_trying(limit),
        false => new_crate::by_dividing(limit),
    };
    println!("{count}");
}
