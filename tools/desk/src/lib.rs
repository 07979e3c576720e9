//! One student's copy of the course: progress, saves, kept copies, packs and updates. Nothing here
//! knows terminals, or how a mark is earned.
//!
//! A file is replaced whole or not at all, and the student's work is never replaced without a copy.

mod inbox;
mod pack;
mod progress;
mod release;
mod reset;
mod saves;
mod standing;
mod store;
mod update;

pub use inbox::Inbox;
pub use pack::Pack;
pub use progress::{Notes, Progress};
pub use release::Release;
pub use reset::{Reset, reset};
pub use saves::{Saves, Sign};
pub use standing::{Standing, State, next};
pub use store::write_whole;
pub use update::{Conflict, Update, update};
