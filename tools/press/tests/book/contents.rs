use crate::fixture::{EVERYTHING, Fixture, assert_has, text};

#[test]
fn the_contents_follow_the_course() {
    let fixture = Fixture::new("");
    fixture.write("book/src/more/errata.md", "# Errata");
    fixture.build();
    let contents = text(&fixture.book()["toc.html"]);
    assert_has(
        &contents,
        &[
            "Welcome",
            "Getting started",
            "Beginnings",
            "2. A start",
            "Arithmetic",
            "10. Sums",
            "Lab: Adding up",
            "Demo: Counting aloud",
            "Teaching notes",
            "The crate",
            "bench.sh",
            "lecture.toml",
            "src/lib.rs",
            "tests/sums.rs",
            "Errata",
            "Glossary",
        ],
    );
    assert!(!contents.contains("Unwritten") && !contents.contains("1.1"));
    assert_has(&fixture.page("index"), &["Welcome"]);
    assert_has(&fixture.page("notes/10-sums"), &["Ask the room first."]);
    assert_has(
        &fixture.page("crates/10-sums"),
        &["lib.rs.html", "<td>Two sums.</td>"],
    );
    assert_has(
        &fixture.page("10-sums"),
        &[
            "</h1>",
            "labs/adding.html",
            "demos/counting.html",
            "notes/10-sums.html",
            "crates/10-sums.html",
            "you need Linux, for Valgrind.",
        ],
    );
}

#[test]
fn a_page_can_stand_before_a_chapter_or_a_lab() {
    let fixture = Fixture::new("");
    for (name, next) in [("Digits", "10-sums.md"), ("Carrying", "labs/adding.md")] {
        let page = format!("# {name}\n\n<!-- stands before: {next} -->\n");
        fixture.write(&format!("book/src/{name}.md"), &page);
    }
    assert_eq!(fixture.build(), "");
    let contents = text(&fixture.book()["toc.html"]);
    let order = [
        "Arithmetic",
        "Digits",
        "10. Sums",
        "Carrying",
        "Lab: Adding up",
    ];
    assert_has(&contents, &order);
    assert_eq!(contents.matches("Digits").count(), 1);

    fixture.replace("book/src/Digits.md", "10-sums", "11-sums");
    let cause = "there is no page 11-sums.md to stand before";
    assert_has(&fixture.faults().concat(), &["book/src/Digits.md:3", cause]);
}

#[test]
fn a_lab_has_its_marks_and_its_starter() {
    let fixture = Fixture::new("");
    let marks = [
        "inputs tiny and big.2",
        "Fewer L1 misses",
        "2× fewer: 3 marks",
        "8× fewer: 6 marks",
        "at most 1.5× the starter’s instructions",
        "after a pass in right.6",
        "In all8",
    ];
    fixture.build();
    let parts = [&["Before the"], &marks[..], &["After the", "fn untouched"]];
    assert_has(&text(&fixture.page("labs/adding")), &parts.concat());

    fixture.replace("labs/adding/README.md", "<!-- marks -->", "");
    fixture.build();
    let parts = [&["After the", "Marks"], &marks[..], &["fn untouched"]];
    assert_has(&text(&fixture.page("labs/adding")), &parts.concat());
}

#[test]
fn a_demo_has_its_steps() {
    let fixture = Fixture::new("");
    fixture.build();
    assert_has(
        &text(&fixture.page("demos/counting")),
        &[
            "What to type.",
            "Step 1: One",
            "Guess first.",
            "fn main() {\n    one();",
            "counting-1",
            "Step 2: Two",
            "And now?",
            "-    one();\n+    two();",
            "fn main() {\n    two();",
            "counting-2 'a b'",
        ],
    );
}

#[test]
fn search_covers_the_text_but_not_the_crates() {
    let fixture = Fixture::new("");
    fixture.build();
    let book = fixture.book();
    let (_, index) = book
        .iter()
        .find(|(f, _)| f.starts_with("searchindex"))
        .unwrap();
    assert!(index.contains("quokka"));
    assert!(!index.contains("wombat"));
    assert!(book["crates/10-sums/tests/sums.rs.html"].contains("wombat"));
}

#[test]
fn nothing_is_loaded_from_the_network_or_by_an_absolute_path() {
    let fixture = Fixture::new(EVERYTHING);
    fixture.build();
    let is_read = |file: &String| file.ends_with(".html") || file.ends_with(".css");
    for (file, text) in fixture.book().into_iter().filter(|(file, _)| is_read(file)) {
        for opening in ["src=\"", "href=\"", "url(", "url('", "url(\"", "@import \""] {
            for start in ["http", "/"] {
                assert!(
                    !text.contains(&format!("{opening}{start}")),
                    "{file}: {opening}{start}"
                );
            }
        }
        assert!(!text.contains("class=\"playground\""), "{file}");
    }

    fixture.replace(
        "book/book.toml",
        "[output.html]",
        "[output.html]\nmathjax-support = true",
    );
    assert_has(&fixture.faults()[0], &["offline"]);
}

#[test]
fn nothing_from_a_staff_folder_reaches_the_book() {
    let fixture = Fixture::new(EVERYTHING);
    fixture.write("lectures/10-sums/staff/notes.rs", "fn secret_notes() {}");
    fixture.write("book/src/staff/answers.md", "# secret_answers");
    fixture.write("book/src/Staff/answers.txt", "secret_answers");
    fixture.build();
    for (file, text) in fixture.book() {
        assert!(!text.contains("secret_"), "{file}");
    }

    let chapter = "# Sums\n{{#listing staff/notes.rs}}\n\
        {{#listing ../../labs/adding/staff/solution/src/lib.rs}}";
    fixture.write("book/src/10-sums.md", chapter);
    fixture.write("live-coding/counting/staff/2.rs", "fn secret_step() {}");
    fixture.replace("live-coding/counting/demo.toml", "steps/2.rs", "staff/2.rs");
    assert_has(&fixture.press(&["--keep-going"]).stderr, &["3 faults"]);
    for (file, text) in fixture.book() {
        assert!(!text.contains("secret_"), "{file}");
    }
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_does_not_bring_a_staff_file_in() {
    let fixture = Fixture::new("");
    let starter = "labs/adding/baseline/src/lib.rs";
    fixture.remove(starter);
    let solution = fixture.root.join("labs/adding/staff/solution/src/lib.rs");
    for link in [
        starter,
        "lectures/10-sums/tests/link.rs",
        "book/src/link.txt",
    ] {
        std::os::unix::fs::symlink(&solution, fixture.root.join(link)).unwrap();
    }
    assert_has(
        &fixture.press(&["--keep-going"]).stderr,
        &[starter, "staff folder"],
    );
    for (file, text) in fixture.book() {
        assert!(!text.contains("secret_"), "{file}");
    }
}

#[test]
fn crlf_sources_give_the_same_pages() {
    let fixture = Fixture::new(EVERYTHING);
    fixture.build();
    let before = fixture.book();
    for file in catalog::files_under(&fixture.root).unwrap() {
        // The theme's files are copied as they are, and the pages name each by its hash.
        if !file.starts_with("target/") && !file.starts_with("book/theme/") {
            let text = fixture.read(&file).replace("\r\n", "\n");
            fixture.write(&file, &text.replace('\n', "\r\n"));
        }
    }
    assert_eq!(fixture.build(), "");
    assert!(fixture.book() == before);
}
