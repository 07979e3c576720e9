//! What a process and its descendants are using, read from `/proc`.

use std::collections::HashMap;
use std::fs;
use std::time::Duration;

use crate::system;

pub(crate) struct Usage {
    pub cpu: Duration,
    pub resident: u64,
    pub any_awake: bool,
    /// Bytes passed to `write`, so that a file which is deleted but still open counts too.
    pub written: u64,
}

/// A process, its process group and their descendants.
///
/// A process stays in or out of the tree for life. Remembering which saves reading every process of
/// the machine at each look, and keeps hold of one that outlives its parent.
pub(crate) struct Tree {
    root: u32,
    is_member: HashMap<u32, bool>,
}

impl Tree {
    pub fn of(root: u32) -> Self {
        Self {
            root,
            is_member: HashMap::new(),
        }
    }

    /// `None` without `/proc`.
    pub fn usage(&mut self) -> Option<Usage> {
        let members = self.members();
        let (ticks_per_second, page_size) = system::proc_units();
        let ticks: u64 = members.iter().map(|stat| stat.ticks).sum();
        let is_awake = |process: &Stat| {
            let dir = format!("/proc/{}/task", process.id);
            ids_in(&dir)
                .filter_map(|id| Stat::read(&dir, id))
                .any(|thread| thread.is_awake)
        };
        (!members.is_empty()).then(|| Usage {
            cpu: Duration::from_millis(ticks * 1000 / ticks_per_second),
            resident: members.iter().map(|stat| stat.pages * page_size).sum(),
            any_awake: members.iter().any(is_awake),
            written: members.iter().filter_map(|stat| written_by(stat.id)).sum(),
        })
    }

    fn members(&mut self) -> Vec<Stat> {
        // Built afresh, so that an id is forgotten before another process can take it.
        let known = std::mem::take(&mut self.is_member);
        let (mut members, mut newcomers) = (Vec::new(), Vec::new());
        for id in ids_in("/proc") {
            self.is_member.insert(id, false);
            match known.get(&id) {
                Some(true) => members.extend(Stat::read("/proc", id)),
                Some(false) => {}
                None => newcomers.extend(Stat::read("/proc", id)),
            }
        }
        members.extend(newcomers.extract_if(.., |stat| stat.group == self.root));
        let mut next = 0;
        while let Some(parent) = members.get(next).map(|stat| stat.id) {
            self.is_member.insert(parent, true);
            members.extend(newcomers.extract_if(.., |stat| stat.parent == parent));
            next += 1;
        }
        members
    }
}

fn written_by(process: u32) -> Option<u64> {
    let text = fs::read_to_string(format!("/proc/{process}/io")).ok()?;
    let bytes = text.lines().find_map(|line| line.strip_prefix("wchar: "));
    bytes?.parse().ok()
}

fn ids_in(dir: &str) -> impl Iterator<Item = u32> + use<> {
    let entries = fs::read_dir(dir).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// The fields of `/proc/PID/stat` that matter here; see proc(5).
#[derive(Debug, PartialEq)]
struct Stat {
    id: u32,
    parent: u32,
    group: u32,
    is_awake: bool,
    /// Its own CPU time and that of the children that it has waited for.
    ticks: u64,
    pages: u64,
}

impl Stat {
    /// A process may end between the listing and the read, and may have any bytes in its name.
    fn read(dir: &str, id: u32) -> Option<Self> {
        Self::parse(&String::from_utf8_lossy(
            &fs::read(format!("{dir}/{id}/stat")).ok()?,
        ))
    }

    fn parse(line: &str) -> Option<Self> {
        // The name stands in brackets, and may itself hold spaces and brackets.
        let (id, _) = line.split_once(' ')?;
        let fields: Vec<&str> = line.rsplit_once(") ")?.1.split(' ').collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            id: id.parse().ok()?,
            parent: field(4)? as u32,
            group: field(5)? as u32,
            is_awake: matches!(fields[0], "R" | "D"),
            ticks: (14..=17).map(field).sum::<Option<u64>>()?,
            pages: field(24)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Stat;

    #[test]
    fn a_name_cannot_pose_as_fields() {
        let line = "7 (a) S 1 (b) R 5 6 0 0 0 0 0 0 0 0 10 20 30 40 20 0 1 0 99 1000 55 0";
        let expected = Stat {
            id: 7,
            parent: 5,
            group: 6,
            is_awake: true,
            ticks: 100,
            pages: 55,
        };
        assert_eq!(Stat::parse(line), Some(expected));
        for end in 0..line.len() - 4 {
            assert_eq!(Stat::parse(&line[..end]), None, "cut at {end}");
        }
    }
}
