//! What a concurrent structure uses in place of `std`'s cell, so that a model can replace it.

/// `std`'s cell, in the shape of a model checker's, which has to see each access.
#[derive(Default)]
pub struct UnsafeCell<T>(std::cell::UnsafeCell<T>);

impl<T> UnsafeCell<T> {
    pub fn new(value: T) -> Self {
        Self(value.into())
    }

    /// Lends a pointer for reading. As with `std`'s cell, the caller must rule out a data race.
    pub fn with<R>(&self, read: impl FnOnce(*const T) -> R) -> R {
        read(self.0.get())
    }

    /// Lends a pointer for writing, likewise.
    pub fn with_mut<R>(&self, write: impl FnOnce(*mut T) -> R) -> R {
        write(self.0.get())
    }
}
