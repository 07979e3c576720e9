//! What `course grade` costs: for each student against a plain script, with two jobs, with ten times
//! the students, and when nothing has changed. The lab is loop-order, and no two submissions are equal.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use catalog::Course;

const LAB: &str = "loop-order";
const SCRIPTED: usize = 10;

/// The starter and the staff's right answers in turn, each with a constant of its own.
fn write_class(course: &Course, dir: &Path, size: usize) -> Result<Vec<PathBuf>> {
    let exercise = course.exercise(LAB)?;
    let answers = [vec![exercise.baseline_dir()], exercise.right_answers()].concat();
    let mut students = Vec::new();
    for (number, answer) in answers.iter().cycle().take(size).enumerate() {
        let student = dir.join(format!("s{number:03}"));
        let code = fs::read_to_string(answer.join("src/lib.rs"))?;
        let code = format!("{code}pub static STUDENT: u32 = {number};\n");
        fs::create_dir_all(student.join("src"))?;
        fs::write(student.join("src/lib.rs"), code)?;
        students.push(student);
    }
    Ok(students)
}

/// The seconds that it took, and the most memory that it held itself, in MB.
fn measure(command: &mut Command) -> Result<(f64, f64)> {
    let start = Instant::now();
    let mut child = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let mut peak = 0.0;
    loop {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        let kib = line.and_then(|it| it.trim_end_matches("kB").trim().parse::<f64>().ok());
        peak = kib.map_or(peak, |kib| kib * 1024.0 / 1e6);
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "{command:?} ended with {status}");
            return Ok((start.elapsed().as_secs_f64(), peak));
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn main() -> Result<()> {
    if !grader::counts_are_official() {
        println!("The benchmark of `grade` needs x86-64 Linux with AVX2.");
        return Ok(());
    }
    let course = Course::find(Path::new("."))?;
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();
    let grade = |size: usize, jobs: usize| {
        let (class, out) = (
            scratch.join(size.to_string()),
            scratch.join(format!("{size}-{jobs}")),
        );
        let mut command = Command::new(env!("CARGO_BIN_EXE_course"));
        command.args(["grade", LAB, "--seed=1", &format!("--jobs={jobs}")]);
        let measured = measure(
            command
                .arg("--submissions")
                .arg(class)
                .arg("--out")
                .arg(&out),
        )?;
        let marked = classroom::Class::open(&out)?.count("marked");
        ensure!(marked == size, "only {marked} of {size} were marked");
        Ok(measured)
    };
    let script = |student: &Path| {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/plain-grader.sh");
        measure(Command::new("sh").args([&script, &course.root, scratch, student]))
    };
    write_class(&course, &scratch.join("1"), 1)?;
    write_class(&course, &scratch.join("400"), 400)?;
    let students = write_class(&course, &scratch.join("40"), 40)?;
    // Each side builds what it keeps from one class to the next.
    grade(1, 1)?;
    script(Path::new("prepare"))?;

    let mut plain = 0.0;
    for student in &students[..SCRIPTED] {
        plain += script(student)?.0 / SCRIPTED as f64;
    }
    let (one, two) = (grade(40, 1)?.0, grade(40, 2)?.0);
    let (large, memory) = grade(400, 2)?;
    let again = grade(400, 2)?.0;

    println!(
        "Seconds: the script {plain:.2} a student; 40 students {one:.1} with one job and {two:.1} with two;"
    );
    println!("400 students {large:.1} with two jobs, and {again:.2} unchanged.");
    for (what, value, target, is_a_floor) in [
        (
            "speed over the script, one job",
            plain / (one / 40.0),
            1.5,
            true,
        ),
        ("speed of two jobs over one", one / two, 1.7, true),
        ("time of 400 over 40", large / two, 11.0, false),
        ("MB held by the grader", memory, 200.0, false),
        (
            "percent for an unchanged rerun",
            100.0 * again / large,
            2.0,
            false,
        ),
    ] {
        let verdict = if (value >= target) == is_a_floor {
            "met"
        } else {
            "MISSED"
        };
        println!("{what:32} {value:7.2}  target {target:<5} {verdict}");
    }
    Ok(())
}
