//! `container`, against engines that only print what they are asked.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::fixture::*;

#[test]
fn the_engine_that_answers_builds_the_image_and_runs_the_command() {
    let course = Fixture::new("container");
    course.write(".devcontainer/Dockerfile", "");
    let bin = course.root.join("bin");
    let install = |name: &str, info: u8| {
        let script = format!(
            "#!/bin/sh\n[ \"$1\" = info ] && exit {info}\necho {name} \"$@\"\n[ \"$1\" != run ] || exit 7\n"
        );
        course.write(&format!("bin/{name}"), script);
        fs::set_permissions(bin.join(name), fs::Permissions::from_mode(0o755)).unwrap();
    };
    let open = || {
        Ran::of(
            course
                .command(&["container", "cargo", "test", "-q"])
                .env("PATH", &bin),
        )
    };

    assert!(open().code == 3 && open().stderr.contains("needs Docker or Podman"));
    install("docker", 1);
    assert!(open().stderr.contains("does not answer"));

    install("podman", 0);
    let ran = open();
    let root = course.root.canonicalize().unwrap();
    assert!(ran.code == 7 && ran.stdout.starts_with("podman build"));
    assert!(
        ran.stdout
            .contains(&format!("--volume={}:/course ", root.display()))
    );
    assert!(
        ran.stdout.ends_with(" measure-twice cargo test -q\n") && !ran.stdout.contains("--user")
    );
    install("docker", 0);
    assert!(open().stdout.contains("--user="));
}

#[test]
fn the_image_has_the_pinned_compiler() {
    let read = |path| fs::read_to_string(real(path)).unwrap();
    let pinned = read("rust-toolchain.toml");
    let version = pinned.split('"').nth(1).unwrap();
    assert!(read(".devcontainer/Dockerfile").contains(&format!("FROM rust:{version}-")));
}
