//! The ways to share a number that can be replaced, behind one interface.

use std::sync::{Arc, Mutex, RwLock};

use crate::fences::Barriers;
use crate::scheme::Patient;
use crate::{epochs, hazard, published};

pub trait Shared: Sync {
    fn with_readers(readers: usize) -> Self;
    fn join(&self) -> impl User;
}

pub trait User {
    fn read(&mut self) -> u64;
    fn replace(&mut self, value: u64);

    /// Reads so many times, and returns the sum.
    #[inline]
    fn read_batch(&mut self, reads: usize) -> u64 {
        (0..reads).fold(0, |sum, _| sum.wrapping_add(self.read()))
    }

    /// Between two batches of work.
    fn rest(&mut self) {}
}

impl Shared for RwLock<Box<u64>> {
    fn with_readers(_: usize) -> Self {
        Self::default()
    }

    fn join(&self) -> impl User {
        self
    }
}

impl User for &RwLock<Box<u64>> {
    #[inline]
    fn read(&mut self) -> u64 {
        **RwLock::read(self).unwrap()
    }

    fn replace(&mut self, value: u64) {
        **self.write().unwrap() = value;
    }
}

impl Shared for Mutex<Arc<u64>> {
    fn with_readers(_: usize) -> Self {
        Self::default()
    }

    fn join(&self) -> impl User {
        self
    }
}

impl User for &Mutex<Arc<u64>> {
    #[inline]
    fn read(&mut self) -> u64 {
        let own = self.lock().unwrap().clone();
        *own
    }

    fn replace(&mut self, value: u64) {
        *self.lock().unwrap() = Arc::new(value);
    }
}

impl<B: Barriers> Shared for hazard::Published<u64, B> {
    fn with_readers(readers: usize) -> Self {
        Self::new(0, readers)
    }

    fn join(&self) -> impl User {
        hazard::Published::join(self).expect("each thread has a slot")
    }
}

impl<B: Barriers> User for hazard::Reader<'_, u64, B> {
    #[inline]
    fn read(&mut self) -> u64 {
        self.with(|value| *value)
    }

    fn replace(&mut self, value: u64) {
        hazard::Reader::replace(self, value);
    }
}

impl Shared for epochs::Published<u64> {
    fn with_readers(readers: usize) -> Self {
        Self::new(0, readers)
    }

    fn join(&self) -> impl User {
        epochs::Published::join(self).expect("each thread has a slot")
    }
}

impl User for epochs::Reader<'_, u64> {
    fn read(&mut self) -> u64 {
        *self.pin().read()
    }

    /// One pin serves the whole batch.
    #[inline]
    fn read_batch(&mut self, reads: usize) -> u64 {
        let guard = self.pin();
        (0..reads).fold(0, |sum, _| sum.wrapping_add(*guard.read()))
    }

    fn replace(&mut self, value: u64) {
        epochs::Reader::replace(self, value);
    }
}

impl<Q: Patient> Shared for published::Published<u64, Q> {
    fn with_readers(_: usize) -> Self {
        Self::new(0)
    }

    fn join(&self) -> impl User {
        published::Published::join(self)
    }
}

impl<Q: Patient> User for published::Reader<'_, u64, Q> {
    #[inline]
    fn read(&mut self) -> u64 {
        *published::Reader::read(self)
    }

    fn replace(&mut self, value: u64) {
        published::Reader::replace(self, value);
    }

    #[inline]
    fn rest(&mut self) {
        self.quiescent();
    }
}
