//! Quiescent-state-based reclamation, without a lock.
//!
//! Threads join a [`Domain`]. Each [`Member`] now and then reports a *quiescent state*: a moment at
//! which it holds no pointer into the shared structure. An *epoch* ends when all have reported.
//!
//! A member's report in epoch `e` also seals, in a bag, what it has retired since its last one.
//! Others may have reported in `e` already and picked those pointers up afterwards. But each must
//! report again in `e + 1`, and from then on sees the unlinking. So the bag is freed in `e + 2`.
//!
//! Joining, reporting and leaving are all `AcqRel` changes of one word, so each happens before the
//! next. That is all the ordering there is: no fence, and nothing at all for a read.
//!
//! Only a member that knows of garbage makes the first report of an epoch. So while there is none,
//! nobody writes the word.

// The paths are spelt out so that a model test can itself include this file by `#[path]`.
#[path = "qsbr/garbage.rs"]
mod garbage;
#[path = "qsbr/member.rs"]
mod member;
#[path = "qsbr/orphans.rs"]
mod orphans;
#[path = "qsbr/state.rs"]
pub mod state;

pub use self::garbage::Garbage;
pub use self::member::{Domain, Member};
use super::sync;
