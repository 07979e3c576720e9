//! Who handed something in.

use catalog::Fingerprint;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Student {
    #[serde(rename = "student")]
    pub id: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// What kind of id it is.
    #[serde(default)]
    pub(crate) id_from: Origin,
    /// The roster's ids, logins and e-mail addresses for this person.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub known_as: Vec<String>,
    /// The name in the download, under which a service takes feedback back.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) entry: String,
    /// As the service wrote it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) handed_in: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) marked_late: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Origin {
    /// The name of a folder or a file, which may be any of a person's ids.
    #[default]
    Name,
    Canvas,
    /// A participant's number, which is no user id.
    Moodle,
    Brightspace,
}

impl Student {
    /// Somebody with these ids, of which the first is the main one.
    pub fn with_ids(ids: &[String]) -> Self {
        Self {
            id: ids.first().cloned().unwrap_or_default(),
            known_as: ids.to_vec(),
            ..Self::default()
        }
    }

    /// The ids that mean this person anywhere, which a service's own number does not.
    pub(crate) fn aliases(&self) -> impl Iterator<Item = &str> {
        let own = (self.id_from == Origin::Name).then_some(&self.id);
        own.into_iter().chain(&self.known_as).map(String::as_str)
    }

    pub(crate) fn answers_to(&self, id: &str) -> bool {
        let mut all = self.aliases().chain([self.id.as_str()]);
        all.any(|own| folded(own) == folded(id) || is_short_for(id, own))
    }

    /// The id as the name of a file, on any system.
    pub(crate) fn file_name(&self) -> String {
        let mut name = String::new();
        for (at, c) in self.id.char_indices() {
            match c.is_control() || "/\\%:*?\"<>|".contains(c) || (at, c) == (0, '.') {
                true => name += &format!("%{:02X}", u32::from(c)),
                false => name.push(c),
            }
        }
        if name.len() > 200 {
            name.truncate(name.floor_char_boundary(180));
            name += &Fingerprint::default().text(&self.id).hex()[..16];
        }
        name
    }
}

/// An id without what exports and people add to it.
pub(crate) fn folded(id: &str) -> String {
    id.trim()
        .trim_start_matches(['#', '@', '\''])
        .to_lowercase()
}

/// Whether `id` is `other` but for leading zeros, which spreadsheets drop, or an address's domain.
pub(crate) fn is_short_for(id: &str, other: &str) -> bool {
    let (id, other) = (folded(id), folded(other));
    let is_number = !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit());
    is_number && id.trim_start_matches('0') == other.trim_start_matches('0')
        || other.split_once('@').is_some_and(|(user, _)| user == id)
}
