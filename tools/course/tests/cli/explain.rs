//! `explain`, on real measurements. `tests/browser` opens such a page.

use crate::fixture::*;
use crate::machines::path_without;

const PAGE: &str = "target/explain/loop-order.html";

#[test]
fn the_page_names_the_line_the_cause_and_the_section() {
    let course = Fixture::new("explain");
    course.write("target/book/index.html", "");
    let explain = |source: String| {
        course.write(LIB, source);
        assert_eq!(course.run(&["explain", LAB]).code, 0);
        course.read(PAGE)
    };

    let starter = course.read(LIB);
    let line = 1 + starter
        .lines()
        .position(|it| it.contains("grid[row"))
        .unwrap();
    let page = explain(starter + "// </td><script>alert(1)</script> \u{1b}[2J\n");
    for expected in [
        &format!("<code>src/lib.rs:{line}</code>, with 50% of the L1 misses"),
        "jumps far from the last",
        "<a href=\"./../book/01-tiny.html#interchange-the-loops\">Interchange the loops</a>",
        "class=\"yours\"",
        "Allocated bytes",
        "&lt;script&gt;alert(1)",
    ] {
        assert!(page.contains(expected), "{expected}");
    }
    assert!(!page.contains("<script") && !page.contains('\x1b') && !page.contains("://"));

    let copies = "for _ in 0..6 { std::hint::black_box(grid.to_vec()); }";
    let page = explain(solution_after(copies));
    assert!(page.contains("The likely cause is volume"));
    let (_, sites) = page.split_once("Allocation sites").unwrap();
    assert!(sites.contains("src/lib.rs:4</a></th><td class=\"number\">6</td>"));

    let page = explain(solution_after("let _: u8 = \"<b>\";"));
    assert!(page.contains("Begin at <code>src/lib.rs:4</code>"));
    assert!(!page.contains("Flame graph") && !page.contains("<b>"));

    course.write(LIB, staff_answer("solution"));
    let path = path_without("valgrind");
    let ran = Ran::of(course.command(&["explain", LAB]).env("PATH", path.path()));
    assert!(ran.code == 0 && ran.stdout.contains("By the clock"));
    assert!(course.read(PAGE).contains("Valgrind is not installed"));
}

#[test]
fn the_real_course_has_every_section_that_it_names() {
    let course = catalog::Course::find(&real("")).unwrap();
    assert!(!course.causes.is_empty());
    for link in course.causes.values() {
        course.section(link).unwrap();
    }
    for exercise in course.exercises().unwrap() {
        assert!(exercise.section.is_some(), "{}", exercise.name);
    }
}
