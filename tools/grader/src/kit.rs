//! The trusted, cached part of grading an exercise: its dependencies, and its driver built against
//! the baseline. The keys are hashes of contents, so a timestamp never decides what is reused.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use catalog::{Course, Exercise, Fingerprint};
use serde::{Deserialize, Serialize};
use toolchain::Manifest;

use crate::build::{Builder, DRIVER};
use crate::{Grader, Submission, cache, fence};

/// Part of a kit's key, so a change to [`Recipe`] takes a new name.
const RECIPE: &str = "recipe-3.json";

/// Whether this machine counts as the class's grading machines do.
pub fn counts_are_official() -> bool {
    cfg!(target_os = "linux") && has_x86_64_v3()
}

fn has_x86_64_v3() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("fma");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Never `native`: the counts would depend on the host, and Valgrind cannot run AVX-512.
pub(crate) fn target_flags() -> &'static [&'static str] {
    if has_x86_64_v3() {
        &["-Ctarget-cpu=x86-64-v3"]
    } else {
        &[]
    }
}

/// What rustc must be told to build an exercise.
#[derive(Serialize, Deserialize)]
pub(crate) struct Recipe {
    pub library: String,
    pub edition: String,
    /// The folder of prebuilt dependencies.
    pub dependencies: PathBuf,
    /// The folder of the [fence](crate::fence).
    pub fence: PathBuf,
    /// Each direct dependency's crate name, and its file in that folder.
    pub externs: BTreeMap<String, String>,
    /// The files under `src/` that are not editable. Once the baseline is built, only those that it
    /// uses: a module that is not handed in must not compile here either.
    pub given: Vec<String>,
}

pub(crate) struct Kit {
    pub recipe: Recipe,
    /// The trusted driver.
    pub driver: PathBuf,
    /// The hash of the files that it was built from.
    pub baseline: String,
}

impl Kit {
    pub fn prepare(grader: &Grader, exercise: &Exercise) -> Result<Self> {
        let baseline = Submission::baseline(exercise)?;
        let shared = shared_key(grader)?;
        let mut key = shared.clone();
        // A recipe holds an absolute path, so in a course that has moved it is written again.
        key.text(&grader.course.root.to_string_lossy())
            .text(RECIPE)
            .text(&Builder::settings(exercise))
            .text(&baseline.hash());
        key.file(&grader.course.root, "Cargo.toml")?
            .file(&exercise.dir, "Cargo.toml")?;
        if grader.course.root.join("Cargo.lock").exists() {
            key.file(&grader.course.root, "Cargo.lock")?;
        }
        for name in given_sources(exercise)? {
            key.file(&exercise.dir, &name)?;
        }

        let dir = cache::entry(&shelf(grader.course, "kits"), &key, |dir| {
            grader.announce(&format!(
                "Preparing {}; later checks reuse this.",
                exercise.name
            ));
            let mut recipe = recipe(grader, exercise, shared)?;
            let scratch = cache::scratch_in(&shelf(grader.course, "work"))?;
            let builder = Builder::stage(grader, exercise, &recipe, &baseline, scratch.path())?;
            let driver = builder
                .driver()
                .map_err(|setback| anyhow!("the baseline does not build: {setback}"))?;
            fs::copy(driver, dir.join(DRIVER))?;
            recipe.given = builder.given_files_used()?;
            Ok(fs::write(dir.join(RECIPE), serde_json::to_vec(&recipe)?)?)
        })?;
        Ok(Self {
            recipe: serde_json::from_slice(&fs::read(dir.join(RECIPE))?)?,
            driver: dir.join(DRIVER),
            baseline: baseline.hash(),
        })
    }
}

/// The files under `src/` that are not editable.
fn given_sources(exercise: &Exercise) -> Result<Vec<String>> {
    let names = catalog::files_under(&exercise.dir.join("src"))?.into_iter();
    let names = names.map(|name| format!("src/{name}"));
    Ok(names.filter(|name| !exercise.owns(name)).collect())
}

pub(crate) fn shelf(course: &Course, name: &str) -> PathBuf {
    course.target_dir().join("course").join(name)
}

/// All that the dependencies are built from, apart from their list and versions.
fn shared_key(grader: &Grader) -> Result<Fingerprint> {
    let root = &grader.course.root;
    let mut key = Fingerprint::default();
    key.text(env!("CARGO_PKG_VERSION"));
    key.text(&grader.compiler.identity)
        .text(&target_flags().join(" "));
    key.tree(&root.join("tools/harness/src"))?
        .tree(&root.join("tools/watched/src"))?;
    Ok(key)
}

fn recipe(grader: &Grader, exercise: &Exercise, mut key: Fingerprint) -> Result<Recipe> {
    const EXTERNS: &str = "externs.json";
    let manifest = Manifest::read(&exercise.dir)?;
    // Exercises have many libraries in common. The name covers the sources of those that can change.
    let target = grader
        .course
        .target_dir()
        .join("libraries")
        .join(&key.hex()[..24]);
    key.text(&manifest.summary(&grader.course.root)?);
    let lock = grader.course.root.join("Cargo.lock");
    if lock.exists() {
        // Not the whole file, or each week's new lectures would rebuild every lab's dependencies.
        key.text(&manifest.locked(&fs::read_to_string(&lock)?)?);
    }
    let dependencies = cache::entry(&shelf(grader.course, "dependencies"), &key, |dir: &Path| {
        let scratch = cache::scratch_in(&shelf(grader.course, "work"))?;
        // Line tables keep the frames of a student's code apart from those inlined into it.
        let flags = [target_flags(), &["-Cdebuginfo=line-tables-only"]].concat();
        let externs =
            grader
                .compiler
                .prebuild(&manifest, &lock, &flags, scratch.path(), &target, dir)?;
        Ok(fs::write(dir.join(EXTERNS), serde_json::to_vec(&externs)?)?)
    })?;
    Ok(Recipe {
        library: manifest.library,
        edition: manifest.edition,
        given: given_sources(exercise)?,
        fence: fence::prepare(grader, exercise)?,
        externs: serde_json::from_slice(&fs::read(dependencies.join(EXTERNS))?)?,
        dependencies,
    })
}
