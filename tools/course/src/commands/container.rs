//! `course container`: the dev container of `.devcontainer/`, without an editor.

use std::ffi::OsString;
use std::io::{IsTerminal, stdin, stdout};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use catalog::{Course, Fingerprint};

use crate::exit::Exit;
use crate::terminal;

const ENGINES: [&str; 2] = ["docker", "podman"];
const IMAGE: &str = "measure-twice";
const INSIDE: &str = "/course";
/// The folders of `target/` that hold programs. The container's must not mix with the host's.
const BUILDS: [&str; 4] = ["course", "debug", "release", "tool"];

pub fn run(course: &Course, command: &[OsString]) -> Result<Exit> {
    let recipe = course.root.join(".devcontainer");
    let file = recipe.join("Dockerfile");
    ensure!(file.is_file(), "{}: this file is missing", file.display());
    let Some((engine, version)) = ENGINES.into_iter().find_map(running) else {
        terminal::note(match ENGINES.into_iter().find_map(runner::find_program) {
            Some(_) => {
                "Docker or Podman is installed, but does not answer. Start it, and try again."
            }
            None => "The dev container needs Docker or Podman. Install one, and try again.",
        });
        return Ok(Exit::Pending);
    };

    terminal::note("Building the image; the first time, this downloads about a gigabyte ...");
    let mut build = Command::new(&engine);
    let built = build.args(["build", "--tag", IMAGE]).arg(recipe).status()?;
    ensure!(built.success(), "the image could not be built; see above");

    let mut run = Command::new(&engine);
    run.args(["run", "--rm", "--interactive", "--init"]);
    run.args((stdin().is_terminal() && stdout().is_terminal()).then_some("--tty"));
    // perf needs the first; the second lets a host with SELinux share the course's folder.
    run.args(["--cap-add=PERFMON", "--security-opt=label=disable"]);
    // Podman maps the container's root to the user already, also when it is installed as `docker`.
    run.args(owner(&course.root).filter(|_| !version.to_lowercase().contains("podman")));
    let mut shared = OsString::from("--volume=");
    shared.extend([course.root.as_os_str(), ":".as_ref(), INSIDE.as_ref()]);
    run.arg(shared).arg(format!("--workdir={INSIDE}"));
    let name = Fingerprint::default()
        .text(&course.root.to_string_lossy())
        .hex();
    let volume = format!("--volume={IMAGE}-{}", &name[..12]);
    run.arg(format!("{volume}-cargo:/cargo"));
    for dir in BUILDS {
        // Made here, or the engine would make it for root.
        std::fs::create_dir_all(course.target_dir().join(dir))?;
        run.arg(format!("{volume}-{dir}:{INSIDE}/target/{dir}"));
    }
    run.arg(IMAGE).args(command);
    hand_over(&mut run).with_context(|| format!("cannot start {}", engine.display()))
}

/// The engine and what it calls itself, if it is installed and answers.
fn running(name: &str) -> Option<(PathBuf, String)> {
    let program = runner::find_program(name)?;
    let ask = |what| {
        let output = Command::new(&program)
            .arg(what)
            .stdin(Stdio::null())
            .output();
        output.ok().filter(|output| output.status.success())
    };
    let version = ask("info").and(ask("--version"))?.stdout;
    Some((program, String::from_utf8_lossy(&version).into()))
}

/// On Linux, what the container writes would otherwise belong to root.
#[cfg(target_os = "linux")]
fn owner(dir: &Path) -> Option<String> {
    use std::os::unix::fs::MetadataExt;
    let dir = dir.metadata().ok()?;
    Some(format!("--user={}:{}", dir.uid(), dir.gid()))
}

#[cfg(not(target_os = "linux"))]
fn owner(_: &Path) -> Option<String> {
    None
}

/// The terminal, its signals and the exit code all become the engine's.
#[cfg(unix)]
fn hand_over(engine: &mut Command) -> std::io::Result<Exit> {
    Err(std::os::unix::process::CommandExt::exec(engine))
}

#[cfg(not(unix))]
fn hand_over(engine: &mut Command) -> std::io::Result<Exit> {
    let status = runner::before_any_exit(|| engine.status())?;
    std::process::exit(status.code().unwrap_or(Exit::Usage as i32))
}
