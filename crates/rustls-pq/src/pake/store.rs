//! Where a server finds its users' keys.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};
use std::{fmt, io};

use super::{Error, PasswordKey, Username};

/// Finds a user's key. Under tokio it must not block; implement `AsyncUserStore` if it would.
pub trait UserStore {
    /// The key of `user`, or `None` if there is no such user.
    ///
    /// The name is a stranger's claim, not yet a login. Take the same time for both answers, or the
    /// delay shows who is enrolled; in particular, never stretch a password here.
    ///
    /// # Errors
    ///
    /// If the store cannot answer. The handshake then ends with [`Error::Store`].
    fn lookup(&self, user: &Username) -> io::Result<Option<PasswordKey>>;
}

impl<S: UserStore + ?Sized> UserStore for Arc<S> {
    fn lookup(&self, user: &Username) -> io::Result<Option<PasswordKey>> {
        S::lookup(self, user)
    }
}

/// Finds a user's key in a place that must be awaited, such as a database.
#[cfg(feature = "tokio")]
pub trait AsyncUserStore {
    /// As [`UserStore::lookup`]. Implement it as an `async fn`.
    fn lookup_async(
        &self,
        user: &Username,
    ) -> impl Future<Output = io::Result<Option<PasswordKey>>> + Send;
}

#[cfg(feature = "tokio")]
impl<S: UserStore + Sync> AsyncUserStore for S {
    async fn lookup_async(&self, user: &Username) -> io::Result<Option<PasswordKey>> {
        self.lookup(user)
    }
}

/// Users held in memory. It can be changed while an acceptor serves from it.
#[derive(Default)]
pub struct MemoryStore {
    /// Boxed, because a table that grows would leave copies of its keys in freed memory.
    keys: RwLock<HashMap<Username, Box<PasswordKey>>>,
}

impl MemoryStore {
    /// An empty store.
    pub fn new() -> Self {
        Self::default()
    }

    /// Enrols a user, or replaces the key of one.
    ///
    /// # Errors
    ///
    /// If the name is longer than 255 bytes.
    pub fn insert(&self, user: impl AsRef<[u8]>, key: PasswordKey) -> Result<(), Error> {
        let user = Username::new(user)?;
        self.keys.write().unwrap_or_else(PoisonError::into_inner).insert(user, Box::new(key));
        Ok(())
    }

    /// Removes a user, and says whether there was one. Handshakes that were already answered, and
    /// open connections, go on.
    pub fn remove(&self, user: impl AsRef<[u8]>) -> bool {
        self.keys.write().unwrap_or_else(PoisonError::into_inner).remove(user.as_ref()).is_some()
    }
}

impl UserStore for MemoryStore {
    fn lookup(&self, user: &Username) -> io::Result<Option<PasswordKey>> {
        let keys = self.keys.read().unwrap_or_else(PoisonError::into_inner);
        Ok(keys.get(user).map(|key| PasswordKey::clone(key)))
    }
}

impl fmt::Debug for MemoryStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MemoryStore").finish_non_exhaustive()
    }
}
