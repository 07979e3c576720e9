//! What the student's loop costs: `list` and `hint` beyond starting the binary, and `watch` at rest.
//!
//! It works in a copy of the exercises, all of them begun and checked, and then in one with ten times
//! as many.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use catalog::Course;
use grader::{Grader, Report, Submission};

const ROUNDS: usize = 31;
const TARGET_MS: f64 = 50.0;
const REST: Duration = Duration::from_secs(10);
/// Of one core.
const TARGET_SHARE: f64 = 0.005;

fn main() -> Result<()> {
    let course = Course::find(Path::new("."))?;
    let exercises = course.exercises()?;
    let first = exercises.first().context("there is no exercise")?;
    let grader = Grader::new(&course, None, |_| {})?;
    let report = grader.grade(first, &Submission::baseline(first)?, 1);

    let mut is_met = true;
    for times in [1, 10] {
        let copy = tempfile::tempdir()?;
        multiply(&course, copy.path(), times, &report)?;
        let named = format!("{}-0", first.name);
        let commands = [&["--version"][..], &["list"], &["hint"], &["hint", &named]];
        let mut samples = vec![Vec::new(); commands.len()];
        for _ in 0..ROUNDS {
            for (args, samples) in commands.iter().zip(&mut samples) {
                samples.push(milliseconds(copy.path(), args)?);
            }
        }
        let median = |index: usize| stats::median(&samples[index]).unwrap_or(f64::NAN);
        let count = times * exercises.len();
        println!(
            "{count} exercises; the binary starts in {:.1} ms",
            median(0)
        );
        for (index, args) in commands.iter().enumerate().skip(1) {
            let added = median(index) - median(0);
            println!(
                "  {} adds {added:.1} ms (target {TARGET_MS})",
                args.join(" ")
            );
            is_met &= added < TARGET_MS;
        }
    }
    for flags in [&[][..], &["--poll"]] {
        let share = share_at_rest(&course.root, flags)?;
        let [percent, target] = [share, TARGET_SHARE].map(|share| 100.0 * share);
        println!("watch {flags:?} at rest uses {percent:.3}% of a core (target {target}%)");
        is_met &= share < TARGET_SHARE;
    }
    ensure!(is_met, "a target was missed");
    Ok(())
}

fn multiply(course: &Course, copy: &Path, times: usize, report: &Report) -> Result<()> {
    let write = |name: &str, text: &str| desk::write_whole(&copy.join(name), text.as_bytes());
    write(
        "course.toml",
        &fs::read_to_string(course.root.join("course.toml"))?,
    )?;
    for exercise in course.exercises()? {
        write(&format!("lectures/{}/lecture.toml", exercise.lecture), "")?;
        let read = |file: &str| fs::read_to_string(exercise.dir.join(file));
        for number in 0..times {
            let dir = format!("{}-{number}", exercise.relative_dir());
            write(&format!("{dir}/exercise.toml"), &read("exercise.toml")?)?;
            for file in &exercise.editable {
                write(&format!("{dir}/baseline/{file}"), &read(file)?)?;
                write(&format!("{dir}/{file}"), &(read(file)? + "\n"))?;
            }
            let name = format!(".course/reports/{}-{number}.json", exercise.name);
            write(&name, &serde_json::to_string_pretty(report)?)?;
        }
    }
    Ok(())
}

fn tool(dir: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_course"));
    command.args(args).current_dir(dir).stdin(Stdio::null());
    command
}

fn milliseconds(dir: &Path, args: &[&str]) -> Result<f64> {
    let start = Instant::now();
    let output = tool(dir, args).output()?;
    ensure!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    Ok(start.elapsed().as_secs_f64() * 1000.0)
}

/// Of a watch of every exercise, from the scheduler's count of each thread's nanoseconds.
fn share_at_rest(root: &Path, flags: &[&str]) -> Result<f64> {
    let mut watch = tool(root, &["watch"])
        .args(flags)
        .stdout(Stdio::piped())
        .spawn()?;
    let mut output = std::io::BufReader::new(watch.stdout.take().context("there is no output")?);
    let tasks = format!("/proc/{}/task", watch.id());
    let used = || -> Result<f64> {
        let of_thread = |task: std::io::Result<fs::DirEntry>| -> Result<f64> {
            let line = fs::read_to_string(task?.path().join("schedstat"))?;
            Ok(line.split(' ').next().unwrap_or_default().parse()?)
        };
        fs::read_dir(&tasks)?.map(of_thread).sum()
    };
    let mut lines = std::io::BufRead::lines(&mut output).map_while(Result::ok);
    lines.find(|line| line.starts_with("Watching"));
    let before = used();
    std::thread::sleep(REST);
    let after = used();
    watch.kill()?;
    watch.wait()?;
    Ok((after? - before?) / REST.as_nanos() as f64)
}
