//! The three numbers that have to change together, and their packing into one word.

/// Epochs count modulo four, in two bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Epoch(u64);

impl Epoch {
    pub fn number(self) -> u64 {
        self.0
    }

    /// Wrapping can only make this too small, which delays a free and never hastens one.
    pub fn since(self, earlier: Epoch) -> u64 {
        self.0.wrapping_sub(earlier.0) % 4
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    pub epoch: Epoch,
    pub members: u64,
    /// The members that have yet to report in this epoch.
    pub awaited: u64,
}

impl State {
    /// A newcomer holds no pointers, so this epoch need not wait for it.
    pub fn join(mut self) -> State {
        assert!(self.members < MOST, "too many members");
        self.members += 1;
        self.advance_if_complete()
    }

    pub fn report(mut self) -> State {
        self.awaited -= 1;
        self.advance_if_complete()
    }

    /// `reported` is the last epoch in which the leaver reported.
    pub fn leave(mut self, reported: Epoch) -> State {
        self.members -= 1;
        self.awaited -= u64::from(reported != self.epoch);
        self.advance_if_complete()
    }

    fn advance_if_complete(mut self) -> State {
        if self.awaited == 0 {
            self.epoch = Epoch((self.epoch.0 + 1) % 4);
            self.awaited = self.members;
        }
        self
    }
}

/// Each count has 31 bits.
const MOST: u64 = (1 << 31) - 1;

impl State {
    pub fn pack(self) -> u64 {
        self.epoch.0 << 62 | self.members << 31 | self.awaited
    }

    #[inline]
    pub fn unpack(word: u64) -> State {
        State {
            epoch: Epoch(word >> 62),
            members: word >> 31 & MOST,
            awaited: word & MOST,
        }
    }
}
