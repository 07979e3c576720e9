//! A class run, or a grader, in the forms that other services take.

mod bundle;
mod junit;
mod packs;
mod services;

use std::io::{Cursor, Write};

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub use self::bundle::{classroom50_grader, gradescope_zip};
pub use self::junit::{junit, junit_of_one};
pub use self::packs::{feedback_zip, write_sources};
pub use self::services::{classroom50_result, gradescope_results, gradescope_student};

/// A zip of named files. Those that begin with `#!` can be run.
fn zip(files: impl IntoIterator<Item = Result<(String, Vec<u8>)>>) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let (name, bytes) = file?;
        let mode = if bytes.starts_with(b"#!/") {
            0o755
        } else {
            0o644
        };
        zip.start_file(name, SimpleFileOptions::DEFAULT.unix_permissions(mode))?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
