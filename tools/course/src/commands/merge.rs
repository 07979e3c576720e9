//! `course merge`

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::exit::Exit;
use crate::{class, terminal};

pub fn run(out: &Path, shards: &[PathBuf]) -> Result<Exit> {
    let (class, lacking) = classroom::merge(out, shards)?;
    class::show(&class, out);
    for shard in &lacking {
        terminal::warning(&format!(
            "shard {shard} is missing or unfinished, so its students are pending. Grade it, and merge again."
        ));
    }
    Ok(match lacking.is_empty() {
        true => Exit::Success,
        false => Exit::Pending,
    })
}
