//! Where a server finds its users.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};
use std::{fmt, io};

use super::{Account, Error, PasswordKey, Username};

/// Finds a user's entries. Implement [`lookup_account`](Self::lookup_account). Under tokio it must
/// not block; implement `AsyncUserStore` if it would.
///
/// The name is a stranger's claim, not yet a login. Take the same time whether or not it is known,
/// or the delay shows who is enrolled. In particular, never stretch a password or make a verifier here.
///
/// # Match names exactly
///
/// Guesses are counted by name. A store that finds one user under several names, as SQL often does
/// for letter case and trailing spaces, would give a guesser an allowance for each. Give the acceptor
/// that rule with [`with_name_folding`](super::PakeAcceptor::with_name_folding) instead.
///
/// The acceptor ignores a verifier or a record whose salt was made for another name, which catches
/// such a store. **It cannot check a bare key**, from [`lookup`](Self::lookup) or
/// [`Account::with_key`], nor an entry whose salt you made anew for the name that was asked for.
pub trait UserStore {
    /// The key of `user` for version 1, or `None`. Only the default
    /// [`lookup_account`](Self::lookup_account) calls it.
    ///
    /// # Errors
    ///
    /// If the store cannot answer.
    fn lookup(&self, user: &Username) -> io::Result<Option<PasswordKey>> {
        let _ = user;
        Ok(None)
    }

    /// The entries of `user`, or an empty account if there is no such user.
    ///
    /// # Errors
    ///
    /// If the store cannot answer. The handshake then ends with [`Error::Store`].
    fn lookup_account(&self, user: &Username) -> io::Result<Account> {
        account_of(self.lookup(user))
    }
}

/// Reads the key where it lies, since a move would leave a copy.
#[inline(always)]
fn account_of(found: io::Result<Option<PasswordKey>>) -> io::Result<Account> {
    match found {
        Ok(ref key) => Ok(Account::of_key(key.as_ref())),
        Err(error) => Err(error),
    }
}

impl<S: UserStore + ?Sized> UserStore for Arc<S> {
    fn lookup(&self, user: &Username) -> io::Result<Option<PasswordKey>> {
        S::lookup(self, user)
    }

    fn lookup_account(&self, user: &Username) -> io::Result<Account> {
        S::lookup_account(self, user)
    }
}

/// Finds a user's entries in a place that must be awaited, such as a database. Implement
/// [`lookup_account_async`](Self::lookup_account_async) as an `async fn`.
///
/// The rules of [`UserStore`] apply: take the same time for every name, and **match names exactly**.
#[cfg(feature = "tokio")]
pub trait AsyncUserStore {
    /// As [`UserStore::lookup`].
    fn lookup_async(
        &self,
        user: &Username,
    ) -> impl Future<Output = io::Result<Option<PasswordKey>>> + Send {
        let _ = user;
        std::future::ready(Ok(None))
    }

    /// As [`UserStore::lookup_account`].
    fn lookup_account_async(
        &self,
        user: &Username,
    ) -> impl Future<Output = io::Result<Account>> + Send {
        let found = self.lookup_async(user);
        async { account_of(found.await) }
    }
}

#[cfg(feature = "tokio")]
impl<S: UserStore + Sync> AsyncUserStore for S {
    async fn lookup_async(&self, user: &Username) -> io::Result<Option<PasswordKey>> {
        self.lookup(user)
    }

    async fn lookup_account_async(&self, user: &Username) -> io::Result<Account> {
        self.lookup_account(user)
    }
}

/// Users held in memory. It can be changed while an acceptor serves from it.
#[derive(Default)]
pub struct MemoryStore {
    accounts: RwLock<HashMap<Username, Account>>,
}

impl MemoryStore {
    /// An empty store.
    pub fn new() -> Self {
        Self::default()
    }

    /// Enrols a user, or replaces all the entries of one.
    ///
    /// # Errors
    ///
    /// If the name is longer than 255 bytes.
    pub fn insert_account(&self, user: impl AsRef<[u8]>, account: Account) -> Result<(), Error> {
        let user = Username::new(user)?;
        self.accounts.write().unwrap_or_else(PoisonError::into_inner).insert(user, account);
        Ok(())
    }

    /// [`insert_account`](Self::insert_account) with only a key, for version 1.
    ///
    /// # Errors
    ///
    /// If the name is longer than 255 bytes.
    pub fn insert(&self, user: impl AsRef<[u8]>, key: PasswordKey) -> Result<(), Error> {
        self.insert_account(user, Account::new().with_key(&key))
    }

    /// Removes a user, and says whether there was one. Handshakes that have looked the user up, and
    /// open connections, go on.
    pub fn remove(&self, user: impl AsRef<[u8]>) -> bool {
        let mut accounts = self.accounts.write().unwrap_or_else(PoisonError::into_inner);
        accounts.remove(user.as_ref()).is_some()
    }
}

impl UserStore for MemoryStore {
    fn lookup(&self, user: &Username) -> io::Result<Option<PasswordKey>> {
        Ok(self.lookup_account(user)?.key().cloned())
    }

    fn lookup_account(&self, user: &Username) -> io::Result<Account> {
        let accounts = self.accounts.read().unwrap_or_else(PoisonError::into_inner);
        Ok(accounts.get(user).cloned().unwrap_or_default())
    }
}

impl fmt::Debug for MemoryStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MemoryStore").finish_non_exhaustive()
    }
}
