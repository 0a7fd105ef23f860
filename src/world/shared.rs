//! Copy-on-write storage for state that rarely changes, so that saving and hashing a tick are independent of its size.

use crate::codec::Digest;
use alloc::sync::Arc;
use core::ops::Deref;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A reference-counted value with a cached digest. It is copied and rehashed only when edited. Equality compares
/// digests.
#[derive(Clone, Debug)]
pub struct Shared<T> {
    value: Arc<T>,
    digest: Digest,
}

impl<T: Serialize + Clone> Shared<T> {
    pub fn new(value: T) -> Self {
        Self { digest: Digest::of(&value), value: Arc::new(value) }
    }

    #[inline]
    pub fn digest(&self) -> &Digest {
        &self.digest
    }

    /// A mutable reference to the value, which is copied first if it is shared. The digest is invalid until
    /// [`Self::finish_editing`].
    pub fn edit(&mut self) -> &mut T {
        self.digest = Digest::default();
        Arc::make_mut(&mut self.value)
    }

    /// Recomputes the digest if [`Self::edit`] has invalidated it.
    #[inline]
    pub fn finish_editing(&mut self) {
        if self.digest == Digest::default() {
            self.digest = Digest::of(&*self.value);
        }
    }

    /// As `clone_from`, but without atomic reference-count updates if both already share one value.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.value, &other.value) {
            *self = other.clone();
        }
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl<T> Eq for Shared<T> {}

impl<T: Serialize> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}

impl<'de, T: Serialize + Clone + Deserialize<'de>> Deserialize<'de> for Shared<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::new)
    }
}
