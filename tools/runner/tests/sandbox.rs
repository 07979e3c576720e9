#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;
use std::time::Duration;

use runner::{End, Job, Limit, Limits, MIB, Sandbox};

/// `None` only where the test script has found that bubblewrap cannot work.
fn sandbox(secret: &str) -> Option<Sandbox> {
    let wanted = std::env::var_os("COURSE_TEST_WITHOUT_SANDBOX").is_none();
    wanted.then(|| Sandbox::detect(Path::new(secret)).unwrap())
}

fn shell(sandbox: &Sandbox, dir: &Path, script: &str) -> Job {
    let limits = Limits::untrusted(Duration::from_secs(1), 256 * MIB, MIB);
    Job::new("/bin/sh", dir, limits)
        .args(["-c", script])
        .sandbox(Some(sandbox))
}

#[test]
fn a_job_sees_only_what_it_was_given() {
    let Some(sandbox) = sandbox("/nowhere") else {
        return;
    };
    let outer = tempfile::tempdir().unwrap();
    let [work, given, other] = ["work", "given", "other"].map(|name| outer.path().join(name));
    fs::create_dir(&work).unwrap();
    for file in [&given, &other] {
        fs::write(file, "text\n").unwrap();
        fs::set_permissions(file, fs::Permissions::from_mode(0o666)).unwrap();
    }
    let succeeds = |script| {
        shell(&sandbox, &work, script)
            .reads(&given)
            .run()
            .unwrap()
            .succeeded()
    };

    assert!(succeeds("cat ../given >copy"));
    assert_eq!(fs::read_to_string(work.join("copy")).unwrap(), "text\n");
    assert!(!succeeds("cat ../other"));
    assert!(!succeeds("echo changed >../given"));
    assert!(!succeeds("echo new >/new"));
}

#[test]
fn a_secret_among_the_system_files_is_hidden() {
    let Some(sandbox) = sandbox("/usr/share") else {
        return;
    };
    let dir = tempfile::tempdir().unwrap();
    assert!(fs::read_dir("/usr/share").unwrap().count() > 0);
    let run = shell(&sandbox, dir.path(), "ls /usr/share").run().unwrap();
    assert_eq!((run.end, &*run.stdout), (End::Exited(0), ""));
}

#[test]
fn a_job_has_no_privilege_and_a_network_of_its_own() {
    let Some(sandbox) = sandbox("/nowhere") else {
        return;
    };
    let dir = tempfile::tempdir().unwrap();
    let printed = |script| shell(&sandbox, dir.path(), script).run().unwrap().stdout;

    assert!(printed("id -u").trim().parse::<u32>().unwrap() > 0);
    assert_eq!(
        printed("grep CapEff /proc/self/status"),
        "CapEff:\t0000000000000000\n"
    );
    let outside = fs::read_link("/proc/self/ns/net").unwrap();
    let inside = printed("readlink /proc/self/ns/net");
    assert!(inside.starts_with("net:") && Path::new(inside.trim()) != outside);
}

#[test]
fn limits_and_signals_reach_through_the_sandbox() {
    let Some(sandbox) = sandbox("/nowhere") else {
        return;
    };
    let dir = tempfile::tempdir().unwrap();
    let end = |script| shell(&sandbox, dir.path(), script).run().unwrap().end;

    assert_eq!(
        end("while :; do :; done"),
        End::Stopped(Limit::Cpu(Duration::from_secs(1)))
    );
    assert_eq!(end("yes"), End::Stopped(Limit::Output(MIB)));
    assert_eq!(end("kill -SEGV $$"), End::Signalled(11));
}

#[test]
fn a_job_cannot_fill_the_disk_with_many_files_or_deleted_ones() {
    let Some(sandbox) = sandbox("/nowhere") else {
        return;
    };
    let end = |script| {
        let dir = tempfile::tempdir().unwrap();
        let limits = Limits {
            file: MIB,
            ..Limits::untrusted(Duration::from_secs(20), 256 * MIB, MIB)
        };
        let job = shell(&sandbox, dir.path(), script).limits(limits);
        job.run().unwrap().end
    };
    assert_eq!(
        end("i=0; while :; do i=$((i + 1)); : >$i; done"),
        End::Stopped(Limit::Files(1000))
    );
    assert_eq!(
        end("while :; do head -c 900000 /dev/zero >file; rm file; done"),
        End::Stopped(Limit::Written(2 * MIB))
    );
}

#[test]
fn in_a_container_a_job_has_no_privilege_and_no_socket() {
    let is_root = fs::metadata("/proc/self").is_ok_and(|own| own.uid() == 0);
    let sandbox = Sandbox::in_a_container();
    assert_eq!(sandbox.is_ok(), is_root, "{sandbox:?}");
    let Ok(sandbox) = sandbox else {
        return;
    };
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    let connect = format!("bash -c ': >/dev/tcp/127.0.0.1/{port}'");
    let (dir, private) = (tempfile::tempdir(), tempfile::NamedTempFile::new());
    let (dir, private) = (dir.unwrap(), private.unwrap());
    let read = format!("cat {}", private.path().display());
    for script in [connect, read] {
        let job = shell(&sandbox, dir.path(), &script);
        assert!(job.clone().sandbox(None).run().unwrap().succeeded());
        assert!(job.run().unwrap().stderr.contains("Permission denied"));
    }
}
