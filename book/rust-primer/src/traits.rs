//! Traits and generics.

use crate::structs::Team;

pub trait Timed {
    fn seconds(&self) -> u32;
}

impl Timed for Team {
    fn seconds(&self) -> u32 {
        self.total()
    }
}

impl Timed for u32 {
    fn seconds(&self) -> u32 {
        *self
    }
}

/// The faster of two teams, or of two laps. The first wins a tie.
pub fn faster<T: Timed>(a: T, b: T) -> T {
    if b.seconds() < a.seconds() { b } else { a }
}
