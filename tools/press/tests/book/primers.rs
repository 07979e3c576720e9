//! Listings on a page that belongs to no lecture.

use crate::fixture::{Fixture, assert_has, between, text};

const PRIMER: &str = "book/src/primer.md";
const OUTPUT: &str = "error: `Vec<u8>` was moved\n --> a.rs:1:5\n  |\n# not hidden";

/// A course whose primer has a listing on each line, from line 3.
fn primer(listings: &[&str]) -> Fixture {
    let fixture = Fixture::new("");
    let mut page = String::from("# Primer\n\n");
    for arguments in listings {
        page += &format!("{{{{#listing {arguments}}}}}\n");
    }
    fixture.write(PRIMER, &page);
    fixture.write("book/code/lib.rs", "fn one() {}\n\n/// Two.\nfn two() {}\n");
    fixture.write("book/code/output.txt", OUTPUT);
    fixture
}

/// Expects one fault at the line of each listing, and no secret in the book.
fn assert_refused(fixture: &Fixture, causes: &[&str]) {
    let faults = fixture.faults();
    assert_eq!(faults.len(), causes.len(), "{faults:#?}");
    for (index, (fault, cause)) in faults.iter().zip(causes).enumerate() {
        assert_has(fault, &[&format!("{PRIMER}:{}: ", 3 + index), cause]);
    }
    assert_eq!(fixture.press(&["--keep-going"]).code, Some(2));
    for (file, text) in fixture.book() {
        assert!(!text.contains("secret_"), "{file}");
    }
}

#[test]
fn a_path_starts_at_the_root_of_the_course() {
    let fixture = primer(&["book/code/lib.rs two"]);
    assert_eq!(fixture.build(), "");
    let html = fixture.page("primer");
    let caption = between(&html, "<figcaption>", "</figcaption>");
    assert_eq!(caption, "book/code/lib.rs · two");
    let code = text(between(&html, "<pre>", "</pre>"));
    assert_eq!(code, "/// Two.\nfn two() {}");
}

#[test]
fn a_text_file_is_shown_whole_and_plain() {
    let fixture = primer(&["book/code/output.txt"]);
    assert_eq!(fixture.build(), "");
    let html = fixture.page("primer");
    assert_has(&html, &["language-text"]);
    assert_eq!(text(between(&html, "<pre>", "</pre>")), OUTPUT);
}

#[test]
fn a_bad_listing_is_reported_at_its_line() {
    let cases = [
        ("book/code/none.rs", "book/code/none.rs does not exist"),
        ("book/code", "not a regular file"),
        ("book/code/lib.rs three", "no item named"),
        ("book/code/output.txt one", "not Rust"),
        ("labs/adding/staff/solution/src/lib.rs", "staff folder"),
        ("../outside.txt", "down from the course's root"),
        ("/book/code/lib.rs", "down from the course's root"),
    ];
    let fixture = primer(&cases.map(|(arguments, _)| arguments));
    fixture.write("../outside.txt", "secret_outside");
    assert_refused(&fixture, &cases.map(|(_, cause)| cause));
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_is_judged_by_where_it_leads() {
    let fixture = primer(&["book/code/answer.rs", "book/code/outside.txt"]);
    fixture.write("../outside.txt", "secret_outside");
    let link = |from: &str, to: &str| {
        std::os::unix::fs::symlink(fixture.root.join(to), fixture.root.join(from)).unwrap();
    };
    link(
        "book/code/answer.rs",
        "labs/adding/staff/solution/src/lib.rs",
    );
    link("book/code/outside.txt", "../outside.txt");
    assert_refused(&fixture, &["staff folder", "out of the course"]);
}
