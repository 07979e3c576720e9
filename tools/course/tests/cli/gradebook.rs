//! `gradebook`, and the policy that decides what reaches it.

use std::fs;

use crate::fixture::*;
use crate::term::*;

/// Ada's cell is `{A}`, and Zoë's `{Z}`.
const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,loop-order (4101),vbyte (4102)\r\n\
    ,,,,,Manual Posting,\r\n    Points Possible,,,,,25.00,10.00\r\n\
    \"Example, Ada\",501,00120001,aexample,PERF 001,{A},8.00\r\n\
    \"Müller, Zoë\",502,00120002,ZMuller,PERF 001,{Z},EX\r\n\
    \"O'Sample, Sam\",503,00120003,sosample,PERF 002,3.00,\r\n\
    \"Show, No\",504,00120004,nshow,PERF 002,,\r\n";
const MOODLE: &str = "\u{feff}Identifier,\"Full name\",\"Email address\",Grade,\"Maximum Grade\",\"Last modified (submission)\"\n\
    \"Participant 71\",\"Ada Example\",aexample@example.edu,{A},25.00,\"Friday, 9 October 2026, 10:22 AM\"\n\
    \"Participant 72\",\"Zoë Müller\",zmuller@example.edu,{Z},25.00,\"Sunday, 11 October 2026, 12:20 AM\"\n";
const BRIGHTSPACE: &str = "OrgDefinedId,Username,loop-order Points Grade <Numeric MaxPoints:25 Weight:10>,End-of-Line Indicator\r\n\
    #00120001,#aexample,{A},#\r\n#00120002,#zmuller,{Z},#\r\n";

fn with(template: &str, ada: &str, zoe: &str) -> String {
    template.replace("{A}", ada).replace("{Z}", zoe)
}

fn fill(term: &Term, export: impl AsRef<[u8]>, flags: &[&str]) -> (Ran, Vec<u8>) {
    term.files.write("export.csv", export);
    let _ = fs::remove_file(term.path("filled.csv"));
    let ran = term.run(
        &[
            &[
                "gradebook",
                "out",
                "--into",
                "export.csv",
                "--out",
                "filled.csv",
            ],
            flags,
        ]
        .concat(),
    );
    (ran, fs::read(term.path("filled.csv")).unwrap_or_default())
}

#[test]
fn one_column_is_filled_and_every_other_byte_stays_however_the_file_was_saved() {
    let term = graded();
    let savers: [fn(String) -> Vec<u8>; 5] = [
        String::into_bytes,
        |text| format!("Grades, autumn\n\n{text}\n,,\n").into_bytes(),
        |text| text.to_uppercase().into_bytes(),
        |text| {
            text.replace('\u{feff}', "")
                .replace(',', ";")
                .replace(".00", ",00")
                .chars()
                .map(|c| c as u8)
                .collect()
        },
        |text| {
            let text = format!(
                "\u{feff}{}",
                text.replace('\u{feff}', "").replace(',', "\t")
            );
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        },
    ];
    for (template, column) in [
        (CANVAS, "Loop-Order"),
        (MOODLE, "grade"),
        (BRIGHTSPACE, "loop-order"),
    ] {
        for save in savers {
            let (_, filled) = fill(&term, save(with(template, "", "-")), &["--column", column]);
            assert_eq!(filled, save(with(template, "25.00", "5.00")));
        }
    }
}

#[test]
fn whoever_gets_no_mark_is_listed_and_a_doubt_writes_nothing() {
    let term = graded();
    let (ran, filled) = fill(&term, with(CANVAS, "7.00", "EX"), &[]);
    assert_eq!(filled, with(CANVAS, "25.00", "EX").as_bytes());
    for words in [
        "aexample had 7.00",
        "zmuller is excused",
        "sosample is pending",
        "nshow is missing",
    ] {
        assert!(ran.stdout.contains(words), "{words}");
    }

    let by_number = "ID number,Assignment: loop-order (Real)\n120001,-\n120002,-\n";
    assert!(
        fill(&term, by_number, &[])
            .0
            .stdout
            .contains("unmatched: aexample (Ada Example)")
    );
    term.files.write("canvas.csv", CANVAS);
    let (ran, filled) = fill(&term, by_number, &["--roster", "canvas.csv"]);
    assert!(ran.stdout.contains("pass --max") && filled.ends_with(b"120001,10.00\n120002,2.00\n"));
    assert!(
        fill(
            &term,
            by_number,
            &["--roster", "canvas.csv", "--max", "100"]
        )
        .1
        .ends_with(b",20.00\n")
    );
    let (_, filled) = fill(
        &term,
        CANVAS,
        &["out", "--column", "loop-order", "--column", "vbyte"],
    );
    assert!(
        String::from_utf8(filled)
            .unwrap()
            .contains("PERF 001,25.00,10.00")
    );

    for (export, column, words) in [
        (CANVAS, "loop", "line 1: no column is called \"loop\""),
        (CANVAS, "ID", "is not for marks"),
        (
            &CANVAS.replace("25.00", "(read only)"),
            "loop-order",
            "line 3",
        ),
        (
            &CANVAS.replace("vbyte", "loop-order"),
            "loop-order",
            "give one in full",
        ),
        ("a,b\n1,2\n", "b", "no row is a header"),
    ] {
        let (ran, filled) = fill(&term, export, &["--column", column]);
        assert!(
            ran.code == 2 && ran.stderr.contains(words) && filled.is_empty(),
            "{words}"
        );
    }
}

#[test]
fn lateness_extensions_and_overrides_keep_the_raw_mark_and_the_reason() {
    let term = graded();
    term.files.write("worksheet.csv", MOODLE);
    let late = "schema = 1\n[late]\ndeadline = 2026-10-08 10:00:00\ngrace_minutes = 22\npercent_per_day = 15\n";
    term.files.write("out/policy.toml", late);
    assert!(
        term.grade(&["--roster", "worksheet.csv"])
            .stderr
            .contains("0 to grade")
    );
    assert!(
        term.line("aexample")
            .starts_with("marked,8.5,10,10,,,2,2,6,\"Handed in at 2026-10-09 10:22, 1 day late")
    );
    assert!(term.line("zmuller").starts_with("marked,0,10,2,"));

    let rulings = "[[student]]\nid = 'zmuller@example.edu'\ndeadline = 2026-10-11\nreason = 'Ill.'\n\
        [[student]]\nid = 'sosample'\nmark = 6\nreason = 'Marked by hand.'\n\
        [[student]]\nid = 'aexample'\nexcused = true\nreason = 'Away.'\n";
    term.files
        .write("out/policy.toml", format!("{late}{rulings}"));
    let (_, filled) = fill(&term, with(CANVAS, "", ""), &[]);
    assert_eq!(
        filled,
        with(CANVAS, "", "5.00").replace("3.00", "15.00").as_bytes()
    );
    assert_eq!(term.run(&["report", "out"]).code, 0);
    assert_eq!(
        term.line("zmuller"),
        "marked,2,10,2,,,0,2,0,Extension: Ill."
    );
    assert!(
        term.files
            .read("out/feedback/sosample.html")
            .contains("Set by the staff: Marked by hand.")
    );

    for (old, new, words) in [
        ("'sosample'", "'sossample'", "policy.toml:10: nobody"),
        ("mark = 6", "mark = 60", "from 0 to 10"),
        (
            "2026-10-11",
            "'11/10/2026'",
            "policy.toml:8: write a time as",
        ),
    ] {
        term.files.write(
            "out/policy.toml",
            format!("{late}{}", rulings.replace(old, new)),
        );
        assert!(fill(&term, CANVAS, &[]).0.stderr.contains(words), "{words}");
    }
}

#[test]
fn each_service_s_download_reaches_its_own_gradebook() {
    let names = "Username,First Name,Last Name\n#aexample,Ada,Example\n#zmuller,Zoë,Müller\n";
    for (entry, roster, export, column) in [
        ("mullerzoe_502_77_lib.rs", CANVAS, CANVAS, "loop-order"),
        (
            "Zoë Müller_72_assignsubmission_file/lib.rs",
            MOODLE,
            MOODLE,
            "Grade",
        ),
        // Its number is somebody else's id.
        (
            "120001-7 - Zoë Müller - Oct 9, 2026 922 PM/lib.rs",
            names,
            BRIGHTSPACE,
            "loop-order",
        ),
        (
            "perf-loop-order-zmuller/lib.rs",
            ROSTER,
            BRIGHTSPACE,
            "loop-order",
        ),
    ] {
        let term = Term::of(shared());
        term.files.write(&format!("in/{entry}"), shared().read(LIB));
        term.files.write("roster.csv", roster);
        term.grade(&[
            "--roster",
            "roster.csv",
            "--waive",
            "tests",
            "--waive",
            "l1-misses",
        ]);
        let (_, filled) = fill(&term, with(export, "", ""), &["--column", column]);
        assert_eq!(filled, with(export, "", "25.00").as_bytes(), "{entry}");
    }
}

#[test]
fn ids_that_point_at_two_people_fill_neither_cell() {
    let term = graded();
    term.files.write(
        "github.csv",
        "username,email\naexample,zmuller@example.edu\n",
    );
    fs::remove_file(term.path("out/roster.csv")).unwrap();
    let export = "SIS Login ID,loop-order\naexample,\nzmuller,\n";
    let (ran, filled) = fill(&term, export, &["--roster", "github.csv"]);
    assert!(ran.stdout.contains("matches lines 2 and 3") && filled == export.as_bytes());
}

#[test]
fn neither_an_old_roster_nor_an_old_download_undoes_a_later_attempt() {
    let term = Term::of(shared());
    let late = "schema = 1\nlate = { deadline = 2026-10-09, percent_per_day = 10 }\n";
    term.files.write("out/policy.toml", late);
    term.files.write("worksheet.csv", MOODLE);
    let moodle = "in/Ada Example_71_assignsubmission_file/lib.rs";
    let brightspace = |day| format!("in/81-7 - Sam - Oct {day}, 2026 922 PM");
    term.files.write(moodle, "first");
    term.files
        .write(&format!("{}/lib.rs", brightspace(10)), "later");
    term.grade(&[
        "--roster",
        "worksheet.csv",
        "--waive",
        "tests",
        "--waive",
        "l1-misses",
    ]);
    assert!(term.line("71").starts_with("marked,0"));

    term.files.write(moodle, "second");
    fs::remove_dir_all(term.path(&brightspace(10))).unwrap();
    term.files
        .write(&format!("{}/lib.rs", brightspace(8)), "earlier");
    term.grade(&[]);
    assert!(term.line("71").starts_with("pending") && term.line("71").contains("out of date"));
    assert_eq!(term.files.read("out/submissions/81/src/lib.rs"), "later");
}
