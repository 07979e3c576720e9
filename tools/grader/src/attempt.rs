//! One grading in progress: its scratch folder, its build, its inputs, and runs on them.

use std::cell::{Cell, OnceCell};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use catalog::Exercise;
use instruments::Unavailable;
use runner::{End, Finished, Job, Limits, MIB};

use crate::build::Builder;
use crate::kit::Kit;
use crate::setback::{Setback, excerpt};
use crate::{Flag, Grader, Submission, Verdict, fence};

/// How the driver says that this machine lacks what a case needs.
const UNAVAILABLE: i32 = 69;
const INPUT: &str = "input";
pub(crate) const ANSWER: &str = "answer";

/// What is around the submission's code in a run, and multiplies what it may use.
#[derive(Clone, Copy)]
pub(crate) enum Pace {
    Native,
    Valgrind,
    /// A model runs the code thousands of times, debugging prints and all.
    Probe,
}

pub(crate) struct Attempt<'a> {
    pub grader: &'a Grader<'a>,
    pub exercise: &'a Exercise,
    pub submission: &'a Submission,
    pub kit: &'a Kit,
    pub builder: Builder<'a>,
    pub seed: u64,
    scratch: &'a Path,
    driver: OnceCell<Result<PathBuf, Setback>>,
    folders: Cell<u32>,
}

impl<'a> Attempt<'a> {
    pub fn new(
        grader: &'a Grader<'a>,
        exercise: &'a Exercise,
        submission: &'a Submission,
        kit: &'a Kit,
        seed: u64,
        scratch: &'a Path,
    ) -> Result<Self> {
        Ok(Self {
            builder: Builder::stage(grader, exercise, &kit.recipe, submission, scratch)?,
            grader,
            exercise,
            submission,
            kit,
            seed,
            scratch,
            driver: OnceCell::new(),
            folders: Cell::new(0),
        })
    }

    /// The submission's driver, built on first use unless it is the kit's.
    pub fn build(&self) -> Result<&Path, Setback> {
        let build = || match self.submission.hash() == self.kit.baseline {
            true => Ok(self.kit.driver.clone()),
            false => self.builder.driver(),
        };
        let driver = self.driver.get_or_init(build);
        driver.as_deref().map_err(Setback::clone)
    }

    /// As [`Attempt::build`], for a check. Only the first check to need it quotes the compiler.
    pub fn driver(&self) -> Result<&Path, Setback> {
        let is_first = self.driver.get().is_none();
        match self.build() {
            Err(Setback::Verdict {
                verdict: Verdict::Fail,
                ..
            }) if !is_first => Err(Setback::failed("Your code does not compile; see above.")),
            built => built,
        }
    }

    /// What a person should look at before a mark counts. Code that never ran has none.
    pub fn flags(&self) -> Vec<Flag> {
        if !matches!(self.driver.get(), Some(Ok(_))) {
            return Vec::new();
        }
        let mut flags = fence::keywords(self.submission);
        flags.extend(self.builder.flag());
        flags
    }

    /// On a full disk, right code cannot write its answer.
    pub fn require_room(&self) -> Result<(), String> {
        for dir in [self.scratch, &std::env::temp_dir()] {
            if runner::free_space(dir).is_some_and(|bytes| bytes < 16 * MIB) {
                return Err(format!("the disk that holds {} is full", dir.display()));
            }
        }
        Ok(())
    }

    /// A new, empty folder. Each run gets its own, so none can prepare anything for a later one.
    pub fn folder(&self) -> Result<PathBuf> {
        let dir = self.scratch.join(format!(
            "run-{:04}",
            self.folders.replace(self.folders.get() + 1)
        ));
        fs::create_dir(&dir)?;
        Ok(dir)
    }

    /// Runs `program` in a new folder, under the exercise's limits.
    pub fn job(&self, program: &Path, pace: Pace) -> Result<Job> {
        let stated = self.exercise.limits;
        let cpu = Duration::from_secs(stated.cpu_seconds.into());
        let (memory, output) = (
            u64::from(stated.memory_mib) * MIB,
            u64::from(stated.output_mib) * MIB,
        );
        let limits = match pace {
            Pace::Native => Limits::untrusted(cpu, memory, output),
            Pace::Valgrind => Limits::untrusted(cpu * 12, 2 * memory + 512 * MIB, output),
            Pace::Probe => Limits::untrusted(cpu * 4, memory, 8 * output),
        };
        let job = Job::new(program, &self.folder()?, limits).reads(program);
        Ok(job.sandbox(self.grader.sandbox.as_ref()))
    }

    /// Has `driver` turn the input called `case` into an answer.
    pub fn solve(&self, driver: &Path, case: &str, pace: Pace) -> Result<Job> {
        let input = self.input(case)?;
        Ok(self
            .job(driver, pace)?
            .arg("run")
            .arg(&input)
            .arg(ANSWER)
            .reads(&input))
    }

    /// As [`Attempt::solve`], with the trusted driver holding the stopwatch.
    pub fn time(&self, driver: &Path, case: &str) -> Result<Job> {
        let input = self.input(case)?;
        let job = self.job(&self.kit.driver, Pace::Native)?.arg("time");
        Ok(job
            .args([driver, &input])
            .arg(ANSWER)
            .reads(driver)
            .reads(&input))
    }

    /// Accepts `run`, the outcome of a job from [`Attempt::solve`], only if it ended well and the
    /// trusted driver agrees with the answer that this very run wrote.
    pub fn judge(
        &self,
        job: &Job,
        run: &Finished,
        case: &str,
        subject: &str,
    ) -> Result<(), Setback> {
        let answer = job.dir().join(ANSWER);
        let is_written = answer
            .symlink_metadata()
            .is_ok_and(|file| file.is_file() && file.len() > 0);
        if !run.succeeded() || !is_written {
            return Err(Setback::of_run(subject, run, self.exercise));
        }
        let input = self.input(case)?;
        let judge = self.trusted()?.arg("judge").args([&input, &answer]);
        let ruling = judge.reads(&input).reads(&answer).run()?;
        if ruling.end == End::Exited(1) && !ruling.stdout.is_empty() {
            let why = excerpt(&ruling.stdout, 8);
            return Err(Setback::failed(format!(
                "{subject} gave a wrong answer. {why}"
            )));
        }
        ruling.require_success("the judge")?;
        Ok(())
    }

    /// The file of the input called `case`, generated on first use.
    fn input(&self, case: &str) -> Result<PathBuf> {
        self.generator(case)?
            .map_or(Ok(()), |generate| generate())?;
        Ok(self.input_file(case))
    }

    /// What generates the input called `case` on any thread, unless it is there already.
    pub fn generator(&self, case: &str) -> Result<Option<impl FnOnce() -> Result<()> + Send>> {
        let file = self.input_file(case);
        if file.exists() {
            return Ok(None);
        }
        let job = self
            .trusted()?
            .args(["generate", case, &self.seed.to_string(), INPUT]);
        Ok(Some(move || {
            let run = job.run()?;
            // Only the trusted build is believed, so a submission cannot excuse itself.
            if run.end == End::Exited(UNAVAILABLE) {
                return Err(Unavailable(excerpt(&run.stdout, 4)).into());
            }
            run.require_success(&format!("generating the case {case}"))?;
            Ok(fs::rename(job.dir().join(INPUT), &file)?)
        }))
    }

    fn input_file(&self, case: &str) -> PathBuf {
        self.scratch.join(format!("{INPUT}-{case}"))
    }

    /// The baseline's driver, with no arguments yet.
    pub fn trusted(&self) -> Result<Job> {
        Ok(self
            .job(&self.kit.driver, Pace::Native)?
            .limits(Limits::generous()))
    }
}
