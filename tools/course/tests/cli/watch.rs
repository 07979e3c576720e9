//! `watch`, and Ctrl-C. The tests wait for output or for a process, and never for a length of time.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::fixture::*;

/// Ends the tool when a test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Saves an answer that never ends, and returns the folder in /proc of the process that runs it.
fn save_endless(course: &Fixture, name: &str) -> String {
    let sign = course.root.join(name);
    course.write(
        LIB,
        solution_after(&format!(
            "std::fs::write({sign:?}, format!(\"{{}}\\n\", std::process::id())).unwrap();\n\
             while width > 0 {{ std::hint::black_box(0); }}"
        )),
    );
    loop {
        match fs::read_to_string(&sign)
            .unwrap_or_default()
            .strip_suffix('\n')
        {
            Some(id) => return format!("/proc/{id}"),
            None => std::thread::sleep(std::time::Duration::from_millis(20)),
        }
    }
}

#[test]
fn a_save_cancels_the_run_that_it_outdates_and_ctrl_c_leaves_nothing() {
    let course = Fixture::new("watch");
    let settings = "labs/loop-order/exercise.toml";
    course.replace(
        settings,
        "\neditable",
        "\nlimits = { cpu_seconds = 600 }\neditable",
    );
    course.write(LIB, "broken");
    let mut command = course.command(&["watch"]);
    let mut watch = Running(
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let lines = BufReader::new(watch.0.stdout.take().unwrap()).lines();
    let mut marks = lines
        .map(Result::unwrap)
        .filter(|line| line.contains("(seed "));
    assert!(marks.next().unwrap().starts_with("loop-order: 0/10"));

    let outdated = save_endless(&course, "first");
    course.write(LIB, staff_answer("solution"));
    assert!(marks.next().unwrap().starts_with("loop-order: 10/10"));
    assert!(!Path::new(&outdated).exists());

    let interrupted = save_endless(&course, "second");
    let mut kill = Command::new("sh");
    kill.args(["-c", &format!("kill -INT {}", watch.0.id())]);
    assert!(kill.status().unwrap().success());
    assert_eq!(watch.0.wait().unwrap().code(), Some(130));
    assert_eq!(marks.next(), None);
    // At worst the kernel ends it with its parent, and it waits to be reaped.
    while fs::read(format!("{interrupted}/cmdline")).is_ok_and(|words| !words.is_empty()) {
        std::thread::yield_now();
    }
    let listed = course.run(&["list"]);
    assert!(listed.stdout.contains("10/10, edited since") && listed.stderr.is_empty());
}
