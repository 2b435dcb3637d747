//! Where a server finds its users.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};
use std::{fmt, io};

use super::{Account, Error, Username};

/// Finds a user's verifier. Under tokio it must not block; implement `AsyncUserStore` if it would.
///
/// The name is a stranger's claim, not yet a login. Take the same time whether or not it is known,
/// or the delay shows who is enrolled. In particular, never stretch a password or make a verifier here.
/// A login that succeeds asks twice, and both answers must hold the same verifier.
///
/// # Match names exactly
///
/// Guesses are counted by name. A store that finds one user under several names, as SQL often does
/// for letter case and trailing spaces, would give a guesser an allowance for each. Give the acceptor
/// that rule with [`with_name_folding`](super::PakeAcceptor::with_name_folding) instead.
///
/// The acceptor ignores a verifier whose salt was made for another name, which catches such a store.
///
/// ```compile_fail,E0046
/// struct Database;
/// impl rustls_pq::pake::UserStore for Database {}
/// ```
pub trait UserStore {
    /// The account of `user`, which is empty if there is no such user.
    ///
    /// # Errors
    ///
    /// If the store cannot answer. The handshake then ends with [`Error::Store`].
    fn lookup_account(&self, user: &Username) -> io::Result<Account>;
}

impl<S: UserStore + ?Sized> UserStore for Arc<S> {
    fn lookup_account(&self, user: &Username) -> io::Result<Account> {
        S::lookup_account(self, user)
    }
}

/// Finds a user's verifier in a place that must be awaited, such as a database.
///
/// The rules of [`UserStore`] apply: take the same time for every name, and **match names exactly**.
///
/// ```compile_fail,E0046
/// struct Database;
/// impl rustls_pq::pake::AsyncUserStore for Database {}
/// ```
#[cfg(feature = "tokio")]
pub trait AsyncUserStore {
    /// As [`UserStore::lookup_account`]. Implement it as an `async fn`.
    fn lookup_account_async(
        &self,
        user: &Username,
    ) -> impl Future<Output = io::Result<Account>> + Send;
}

#[cfg(feature = "tokio")]
impl<S: UserStore + Sync> AsyncUserStore for S {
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

    /// Enrols a user under a [`Verifier`](super::Verifier), or replaces the one that they had.
    ///
    /// # Errors
    ///
    /// If the name is longer than 255 bytes.
    pub fn insert_account(
        &self,
        user: impl AsRef<[u8]>,
        account: impl Into<Account>,
    ) -> Result<(), Error> {
        let (user, account) = (Username::new(user)?, account.into());
        self.accounts.write().unwrap_or_else(PoisonError::into_inner).insert(user, account);
        Ok(())
    }

    /// Removes a user, and says whether there was one. Handshakes in progress then fail, and open
    /// connections go on.
    pub fn remove(&self, user: impl AsRef<[u8]>) -> bool {
        let mut accounts = self.accounts.write().unwrap_or_else(PoisonError::into_inner);
        accounts.remove(user.as_ref()).is_some()
    }
}

impl UserStore for MemoryStore {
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
