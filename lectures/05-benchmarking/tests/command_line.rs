use std::process::Command;

const JITTER: &str = env!("CARGO_BIN_EXE_jitter");
const PITFALLS: &str = env!("CARGO_BIN_EXE_pitfalls");

/// The exit code, the output and the errors.
fn run(mut command: Command, args: &str) -> (Option<i32>, String, String) {
    let output = command.args(args.split_whitespace()).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code(), out, err)
}

#[test]
fn bad_arguments_get_one_line_and_exit_code_2() {
    for (program, args, cause) in [
        (JITTER, "", "the command is missing"),
        (JITTER, "report --samples 0", "must be from 10 to"),
        (JITTER, "report --samples 99999999999", "must be from 10 to"),
        (JITTER, "report --samples many", "not a valid number"),
        (JITTER, "queue --fifo", "only with `report`"),
        (PITFALLS, "loop fastest 1", "NAME must be one of"),
        (PITFALLS, "order 1", "unexpected argument"),
    ] {
        let output = Command::new(program).args(args.split_whitespace()).output();
        harness::testing::assert_refused(&output.unwrap(), cause);
    }
}

#[test]
fn a_histogram_holds_every_sample() {
    let (code, out, err) = run(Command::new(JITTER), "report --samples 123");
    assert_eq!((code, err.as_str()), (Some(0), ""));
    let rows = out.lines().skip(3).take_while(|row| !row.is_empty());
    let counts = rows.map(|row| {
        row.split_whitespace()
            .nth(2)
            .unwrap()
            .parse::<usize>()
            .unwrap()
    });
    assert_eq!(counts.sum::<usize>(), 123);
}

#[test]
fn omission_prints_both_views() {
    let (code, out, _) = run(Command::new(JITTER), "omission --samples 20");
    assert_eq!(code, Some(0));
    assert!(
        out.contains("from-start\t20\tns") && out.contains("from-due\t20\tns"),
        "{out}"
    );
}

#[test]
fn the_queue_grows_to_four_rivals() {
    let (code, out, _) = run(Command::new(JITTER), "queue --samples 10");
    assert_eq!(code, Some(0));
    let tails = out.lines().filter_map(|line| line.strip_prefix("tail\t"));
    let rivals: String = tails.map(|rest| &rest[..1]).collect();
    assert_eq!(rivals, "01234");
}

/// The meter as an ordinary user has it, whoever runs the tests. It gets one core, and so few rivals.
#[cfg(target_os = "linux")]
fn unprivileged() -> Command {
    use std::os::unix::process::CommandExt;

    use lecture_05_benchmarking::scheduler;

    const CAP_SYS_NICE: libc::c_ulong = 23;
    let core = scheduler::cores().unwrap()[0];
    let give_up_rights = move || {
        let none = libc::rlimit {
            rlim_cur: 0,
            rlim_max: 0,
        };
        // SAFETY: the kernel reads one `rlimit`. The other call takes no pointer, and fails
        // harmlessly for a user who is not root.
        unsafe {
            libc::setrlimit(libc::RLIMIT_RTPRIO, &none);
            libc::prctl(libc::PR_CAPBSET_DROP, CAP_SYS_NICE);
        }
        scheduler::pin(core)
    };
    let mut command = Command::new(JITTER);
    // SAFETY: between fork and exec the closure makes only system calls, and takes no lock.
    unsafe { command.pre_exec(give_up_rights) };
    command
}

#[cfg(target_os = "linux")]
#[test]
fn without_the_right_to_fifo_there_is_a_note_and_the_rest_runs() {
    let (code, out, err) = run(
        unprivileged(),
        "report --loaded --pinned --fifo --samples 10",
    );
    assert_eq!(code, Some(0), "{err}");
    assert!(
        err.starts_with("note: SCHED_FIFO is not permitted"),
        "{err}"
    );
    assert!(
        out.starts_with("10 hashes, 2 rivals, pinned, ordinary thread"),
        "{out}"
    );

    let (code, out, err) = run(unprivileged(), "compare --samples 10");
    assert_eq!((code, err.lines().count()), (Some(0), 2), "{err}");
    let medians = out.lines().filter_map(|line| line.split_once("\t2\t"));
    let names: Vec<&str> = medians.map(|(name, _)| name).collect();
    assert_eq!(names, ["idle", "idle-pinned", "loaded", "loaded-pinned"]);
}
