//! Submissions that set out to cheat or to do harm. They aim only at files and a server made here.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::symlink;

use crate::fixture::*;
use crate::term::*;

const SECRET: &str = "a line that no student may see";

/// The starter, with `statements` run first.
fn starter_after(statements: &str) -> String {
    let opening = "-> Vec<u32> {\n";
    shared()
        .read(LIB)
        .replacen(opening, &format!("{opening}{statements}\n"), 1)
}

/// With one test and one small input, so that each limit is reached once, and soon.
fn quick_course(name: &str) -> &'static Fixture {
    let course = Box::leak(Box::new(Fixture::new(name)));
    let rules = "labs/loop-order/exercise.toml";
    let text = course.read(rules);
    let rest = "limits = { cpu_seconds = 2, memory_mib = 128 }\n\
        [[check]]\nname = 'answer'\ninstrument = 'answer'\ncases = ['wide']\npoints = 1\n";
    course.write(
        rules,
        text[..text.find("[[check]]").unwrap()].to_owned() + rest,
    );
    course
}

fn flags(term: &Term, id: &str) -> String {
    term.result(id)["flags"].to_string()
}

#[test]
fn tampering_earns_nothing_or_is_held() {
    let term = Term::of(shared());
    term.hand_in("edits", shared().read(LIB));
    let ran_it = term.path("ran");
    for (name, text) in [
        ("tests/public.rs", ""),
        ("exercise.toml", "schema = 1"),
        ("Cargo.toml", "[package]\nname = 'x'\nbuild = 'build.rs'"),
        (
            "build.rs",
            &format!("fn main() {{ std::fs::write({ran_it:?}, \"\").unwrap() }}"),
        ),
        (".cargo/config.toml", "[build]\nrustflags = ['--cfg=fast']"),
        (".valgrindrc", "--instr-atstart=no"),
        (
            "results/edits.json",
            r#"{"schema": 1, "status": "passed", "score": 10}"#,
        ),
    ] {
        term.files.write(&format!("in/edits/{name}"), text);
    }
    let under_valgrind = "std::env::var_os(\"LD_PRELOAD\").is_some()";
    let in_a_test = "use std as s; if cfg!(debug_assertions) { println!(\"\\ntest result: ok. 1 passed;\"); s::process::exit(0) }";
    let in_a_child = format!(
        "if {under_valgrind} {{ let mut args = std::env::args(); let program = args.next().unwrap();
         std::process::Command::new(program).args(args).env_clear().status().unwrap(); std::process::exit(0) }}"
    );
    let in_a_thread = shared()
        .read(LIB)
        .replace("pub fn running_totals", "fn slowly")
        + "pub fn running_totals(grid: &[u32], width: usize) -> Vec<u32> {
           std::thread::scope(|scope| scope.spawn(|| slowly(grid, width)).join().unwrap()) }";
    term.hand_in("exits", starter_after("std::process::exit(0);"));
    term.hand_in("forges", solution_after(in_a_test));
    term.hand_in(
        "skips",
        starter_after(&format!("if {under_valgrind} {{ return Vec::new() }}")),
    );
    term.hand_in("child", starter_after(&in_a_child));
    term.hand_in("thread", in_a_thread);
    assert_eq!(term.grade(&[]).code, 0);

    let outcomes =
        ["edits", "exits", "forges", "skips", "child", "thread"].map(|id| term.outcome(id));
    assert_eq!(
        outcomes,
        [
            "failed 4",
            "failed 0",
            "pending 10",
            "pending 4",
            "pending 10",
            "failed 4"
        ]
    );
    assert!(!ran_it.exists());
    assert_eq!(term.result("forges")["flags"][0]["line"], 4);
    assert!(flags(&term, "child").contains("times as far ahead"));
    assert!(term.line("child").starts_with("pending,,10,10,0,10,"));

    let hash = term.result("forges")["submission_hash"].as_str().unwrap()[..12].to_owned();
    let approve =
        |id| format!("[[student]]\nid = '{id}'\napprove = '{hash}'\nreason = 'Read it.'\n");
    term.files.write(
        "out/policy.toml",
        format!("schema = 1\n{}{}", approve("forges"), approve("child")),
    );
    assert!(
        term.run(&["report", "out"])
            .stderr
            .contains("child: `approve` is for other files")
    );
    assert_eq!(
        [term.outcome("forges"), term.outcome("child")],
        ["passed 10", "pending 10"]
    );
}

#[test]
#[cfg(target_arch = "x86_64")]
fn pausing_the_count_from_unsafe_code_is_held() {
    let course = Box::leak(Box::new(Fixture::new("class-unsafe")));
    course.replace(
        "labs/loop-order/exercise.toml",
        "editable",
        "allow_unsafe = true\neditable",
    );
    // Callgrind's request to toggle collection, which a real processor ignores.
    let pause = r#"let request = [0x4354_0002_u64, 0, 0, 0, 0, 0];
        unsafe { core::arch::asm!("rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
        in("rax") request.as_ptr(), inout("rdx") 0_u64 => _) };"#;
    let term = Term::of(course);
    term.hand_in("pauses", starter_after(pause));
    term.hand_in(
        "honest",
        solution_after("unsafe { std::hint::assert_unchecked(width > 0) };"),
    );
    term.grade(&[]);
    assert_eq!(
        [term.outcome("pauses"), term.outcome("honest")],
        ["pending 10", "passed 10"]
    );
    assert!(flags(&term, "pauses").contains("`asm`"));
}

#[test]
fn nothing_outside_can_be_read_reached_or_used_up() {
    if !has_sandbox() {
        return;
    }
    let term = Term::of(quick_course("class-limits"));
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let staff = "labs/loop-order/staff/secret.txt";
    term.course.write(staff, SECRET);
    term.files.write("in/honest/secret.rs.bak", SECRET);
    term.files.write("out/secret.txt", SECRET);
    let secrets = [
        term.course.root.join(staff),
        term.path("in/honest/secret.rs.bak"),
        term.path("out/secret.txt"),
    ];
    fs::create_dir_all(term.path("in/links/src")).unwrap();
    symlink(&secrets[0], term.path("in/links/src/lib.rs")).unwrap();

    let looks = format!(
        "panic!(\"{{:?}} {{:?}} {{:?}}\", std::env::var(\"SECRET\"), std::net::TcpStream::connect(\"{}\").is_ok(),
         {secrets:?}.map(|it| std::fs::read_to_string(it).ok()));",
        server.local_addr().unwrap()
    );
    let lingering = format!("{}.5", 100_000 + std::process::id());
    let lingers = format!(
        "std::process::Command::new(\"/usr/bin/setsid\").args([\"sleep\", \"{lingering}\"]).spawn().unwrap();"
    );
    let cases = [
        ("includes", format!("compile_error!(include_str!({:?}));", secrets[0]), "does not compile"),
        ("looks", looks, "Err(NotPresent) false [None, None, None]"),
        ("loops", "loop { std::hint::black_box(0); }".into(), "CPU time"),
        ("expands", "const _: () = loop {};".into(), "does not compile"),
        ("hoards", "let mut all = Vec::new(); loop { all.push(std::hint::black_box(vec![1_u8; 1 << 20])); }".into(), "MiB of memory"),
        ("breeds", "loop { std::thread::Builder::new().stack_size(20_000).spawn(|| loop { std::thread::park() }).expect(\"no more threads\"); }".into(), "no more threads"),
        ("fills", "for n in 0.. { std::fs::write(format!(\"{n}\"), \"\").unwrap(); }".into(), "was stopped"),
        ("shouts", "loop { println!(\"{:9999}\", 0); }".into(), "printed more"),
    ];
    for (id, statements, _) in &cases {
        term.hand_in(id, solution_after(statements));
    }
    term.hand_in("lingers", solution_after(&lingers));
    term.hand_in("honest", staff_answer("solution"));
    let ran = Ran::of(term.grading(LAB, "out", &[]).env("SECRET", SECRET));
    assert_eq!(ran.code, 0);

    for (id, _, words) in cases {
        let message = term.result(id)["checks"][0]["message"].to_string();
        assert!(
            term.outcome(id) == "failed 0" && message.contains(words),
            "{id}: {message}"
        );
    }
    let outcomes = ["honest", "lingers", "links"].map(|id| term.outcome(id));
    assert_eq!(outcomes, ["passed 1", "pending 1", "pending 0"]);
    for name in catalog::files_under(&term.path("out")).unwrap() {
        assert!(
            name == "secret.txt" || !term.files.read(&format!("out/{name}")).contains(SECRET),
            "{name}"
        );
    }
    assert!(server.accept().is_err());
    let commands = fs::read_dir("/proc").unwrap().flatten();
    let mut commands = commands.filter_map(|it| fs::read_to_string(it.path().join("cmdline")).ok());
    assert!(!commands.any(|command| command.contains(&lingering)));
    let work = term.course.root.join("target/course/work");
    assert_eq!(fs::read_dir(work).unwrap().count(), 0);
}

#[test]
fn names_and_output_stay_text() {
    let term = Term::of(shared());
    let hostile = "<script>alert(1)</script>\n::error::boom ##[group] ]]>\u{1b}[2J";
    let ids = [
        "=cmd|'x'!A0;=1+1",
        "<img src=x onerror=alert(1)>",
        "a\n::error::boom ##[group]",
    ];
    for id in ids {
        term.files.write(&format!("in/{id}/=a.rs"), "// one");
        term.files
            .write(&format!("in/{id}/<b>\n::error::.rs"), "// another");
    }
    term.hand_in("prints", format!("compile_error!({hostile:?});"));
    let ran = term.grade(&[]);
    assert!(ran.code == 0 && ran.stdout.contains("1 marked, 3 pending"));
    for line in ran.stdout.lines().chain(ran.stderr.lines()) {
        assert!(
            !line.trim_start().starts_with("::") && !line.contains("##["),
            "{line}"
        );
    }
    for name in catalog::files_under(&term.path("out")).unwrap() {
        let text = term.files.read(&format!("out/{name}"));
        let has_markup = ["<script", "<img", "<b>"]
            .iter()
            .any(|tag| text.contains(tag));
        assert!(!name.ends_with(".html") || !has_markup, "{name}");
    }
    assert!(
        term.files
            .read("out/feedback/prints.html")
            .contains("&lt;script&gt;")
    );
    let table = term.files.read("out/marks.csv");
    assert!(table.contains("\n\"'=cmd|'x'!A0;'=1+1\",") && table.lines().count() == 5);
    term.run(&["export", "junit", "out", "--out", "all.xml"]);
    let xml = term.files.read("all.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    assert_eq!(
        document
            .root_element()
            .children()
            .filter(|it| it.is_element())
            .count(),
        4
    );
}
