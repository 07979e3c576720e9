//! Builds a package's dependencies without the package, so that rustc can be called directly.
//!
//! cargo has no command for that, so an empty package with the same dependencies and the
//! workspace's lock file stands in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Compiler, own_job};

/// One dependency, read as `cargo metadata` writes it and written as `Cargo.toml` has it.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Dependency {
    #[serde(rename(serialize = "package"))]
    pub name: String,
    #[serde(skip_serializing)]
    rename: Option<String>,
    #[serde(rename(serialize = "version"))]
    req: String,
    features: Vec<String>,
    #[serde(rename(serialize = "default-features"))]
    uses_default_features: bool,
    path: Option<PathBuf>,
}

/// What a direct call of rustc needs to know about a package with a library.
pub struct Manifest {
    pub library: String,
    pub edition: String,
    /// Those of its tests included.
    pub dependencies: Vec<Dependency>,
    /// `dependencies-opt-level` under `[package.metadata]`, or else 3.
    pub opt_level: u64,
}

impl Manifest {
    pub fn read(dir: &Path) -> Result<Self> {
        let workspace = metadata(dir, &["--no-deps"])?;
        let file = dir.join("Cargo.toml").canonicalize()?;
        let is_it = |member: &&Value| {
            let path = Path::new(member["manifest_path"].as_str().unwrap_or_default());
            path.canonicalize().is_ok_and(|path| path == file)
        };
        let member = workspace["packages"]
            .as_array()
            .into_iter()
            .flatten()
            .find(is_it);
        let member = member.context("the package is not in its workspace")?;
        let mut targets = member["targets"].as_array().into_iter().flatten();
        let library = targets.find(|target| target["kind"][0] == "lib");
        let library = library.with_context(|| format!("{} has no library", file.display()))?;
        Ok(Self {
            library: String::deserialize(&library["name"])?,
            edition: String::deserialize(&library["edition"])?,
            dependencies: Vec::deserialize(&member["dependencies"])?,
            opt_level: match &member["metadata"]["dependencies-opt-level"] {
                Value::Null => 3,
                level => level
                    .as_u64()
                    .filter(|level| *level <= 3)
                    .with_context(|| {
                        format!(
                            "{}: dependencies-opt-level must be from 0 to 3, not {level}",
                            file.display()
                        )
                    })?,
            },
        })
    }

    /// What it asks of its dependencies, for a cache key. It is the same wherever `root` is.
    pub fn summary(&self, root: &Path) -> Result<String> {
        let mut dependencies = self.dependencies.clone();
        for path in dependencies.iter_mut().filter_map(|it| it.path.as_mut()) {
            *path = path.strip_prefix(root).unwrap_or(path).to_owned();
        }
        Ok(serde_json::to_string(&(dependencies, self.opt_level))?)
    }

    /// What the text of a lock file says about its dependencies and theirs, for a cache key.
    pub fn locked(&self, lock: &str) -> Result<String> {
        let roots: Vec<&str> = self.dependencies.iter().map(|d| d.name.as_str()).collect();
        crate::lock::reachable(lock, &roots)
    }
}

impl Compiler {
    /// Builds `manifest`'s dependencies with `flags` in the empty folder `scratch`, at the versions in `lock`,
    /// and copies the libraries to `out`. Returns each direct dependency's crate and file name.
    /// cargo reuses what it finds in `target`, and trusts timestamps to tell whether a path's sources have changed.
    pub fn prebuild(
        &self,
        manifest: &Manifest,
        lock: &Path,
        flags: &[&str],
        scratch: &Path,
        target: &Path,
        out: &Path,
    ) -> Result<BTreeMap<String, String>> {
        write_stand_in(&manifest.dependencies, lock, scratch)?;
        // cargo's own lock would end before the copying. Where files cannot be locked, it has to do.
        fs::create_dir_all(target)?;
        let turn = fs::File::create(target.join("turn"))?;
        let _ = turn.lock();
        let build = own_job("cargo", scratch)
            .args([
                "build",
                "--release",
                "--message-format=json-render-diagnostics",
            ])
            .env("CARGO_TARGET_DIR", target)
            .env(
                "CARGO_PROFILE_RELEASE_OPT_LEVEL",
                manifest.opt_level.to_string(),
            )
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
            .run()?
            .require_success("building the dependencies")?;

        let mut libraries = BTreeMap::new();
        for line in build.stdout.lines() {
            let message: Value = serde_json::from_str(line)?;
            let files = message["filenames"].as_array().into_iter().flatten();
            for file in files.filter_map(Value::as_str).map(Path::new) {
                let kind = file.extension().unwrap_or_default();
                if kind == "rlib" || kind == std::env::consts::DLL_EXTENSION {
                    let name = file.file_name().unwrap_or_default();
                    fs::copy(file, out.join(name))?;
                    libraries.insert(
                        message["package_id"].to_string(),
                        name.to_string_lossy().into_owned(),
                    );
                }
            }
        }

        let resolved = &metadata(scratch, &["--filter-platform", &self.host])?["resolve"];
        let mut nodes = resolved["nodes"].as_array().into_iter().flatten();
        let root = nodes.find(|node| node["id"] == resolved["root"]);
        let direct = root.and_then(|node| node["deps"].as_array());
        let entry = |dependency: &Value| {
            let library = libraries.get(&dependency["pkg"].to_string())?;
            Some((dependency["name"].as_str()?.to_owned(), library.clone()))
        };
        let externs = direct.and_then(|direct| direct.iter().map(entry).collect());
        externs.context("cargo did not build a library for every dependency")
    }
}

fn write_stand_in(dependencies: &[Dependency], lock: &Path, dir: &Path) -> Result<()> {
    let mut table = toml::Table::new();
    for dependency in dependencies {
        let key = dependency.rename.as_ref().unwrap_or(&dependency.name);
        table.insert(key.clone(), toml::Value::try_from(dependency)?);
    }
    let manifest = json!({
        "workspace": {},
        "package": { "name": "stand-in", "version": "0.0.0", "edition": "2024" },
        "lib": { "path": "lib.rs" },
        "dependencies": table,
    });
    fs::write(dir.join("Cargo.toml"), toml::to_string(&manifest)?)?;
    fs::write(dir.join("lib.rs"), "")?;
    if lock.exists() {
        fs::write(dir.join("Cargo.lock"), fs::read(lock)?)?;
    }
    Ok(())
}

fn metadata(dir: &Path, options: &[&str]) -> Result<Value> {
    let job = own_job("cargo", dir)
        .args(["metadata", "--format-version=1"])
        .args(options);
    let printed = job.run()?.require_success("cargo metadata")?.stdout;
    Ok(serde_json::from_str(&printed)?)
}
