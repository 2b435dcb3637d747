//! What a client logs in with.

use std::fmt;
use std::sync::Arc;

use super::budget::Budget;
use super::{Error, Parties, PasswordKey, Stretching, Username};

/// A user's name and key, and a budget of failed logins.
///
/// A false server gets one guess at the password whenever the client acts on its reply. Each reply
/// that is wrong takes one from the budget. The budget is 10, and regains one every two minutes. With none
/// left, logins fail with [`Error::BudgetExhausted`]. Clones share the budget. A server that never
/// replies costs nothing.
#[derive(Clone)]
pub struct Credentials {
    user: Username,
    key: Arc<PasswordKey>,
    /// The server that the key was derived for, if that is known.
    server_id: Option<Arc<[u8]>>,
    budget: Arc<Budget>,
}

impl Credentials {
    /// Takes a key that was derived for this user and the server.
    ///
    /// # Errors
    ///
    /// If the name is longer than 255 bytes.
    pub fn new(user: impl AsRef<[u8]>, key: PasswordKey) -> Result<Self, Error> {
        let (user, budget) = (Username::new(user)?, Budget::refilling().into());
        Ok(Self { user, key: key.into(), server_id: None, budget })
    }

    /// Stretches a password with the default salt and costs, which is slow by design: keep it off
    /// an asynchronous runtime's threads.
    ///
    /// The name goes into the salt, so give it as it was enrolled. If the server folds names, fold
    /// it here in the same way.
    ///
    /// # Errors
    ///
    /// If the name is longer than 255 bytes, or as for [`PasswordKey::derive`].
    pub fn from_password(
        user: impl AsRef<[u8]>,
        password: &str,
        server_id: impl AsRef<[u8]>,
    ) -> Result<Self, Error> {
        Self::from_password_with(user, password, server_id, &Stretching::new())
    }

    /// [`from_password`](Self::from_password) with a deployment's own salt and costs.
    ///
    /// # Errors
    ///
    /// As for `from_password`.
    pub fn from_password_with(
        user: impl AsRef<[u8]>,
        password: &str,
        server_id: impl AsRef<[u8]>,
        stretching: &Stretching<'_>,
    ) -> Result<Self, Error> {
        let user = Username::new(user)?;
        let parties = Parties::new(user.as_bytes(), server_id.as_ref());
        let key = PasswordKey::derive_with(password, &parties, stretching)?;
        Ok(Self { server_id: Some(server_id.as_ref().into()), ..Self::new(user, key)? })
    }

    /// Starts a new budget, apart from that of earlier clones. This one never refills: once it is
    /// spent, ask the user before making new credentials.
    #[must_use]
    pub fn with_failure_budget(self, failures: u32) -> Self {
        Self { budget: Budget::for_life(failures).into(), ..self }
    }

    /// What is left of the budget.
    pub fn failures_left(&self) -> u32 {
        self.budget.left()
    }

    /// The user's name.
    pub fn username(&self) -> &Username {
        &self.user
    }

    /// Refuses a handshake that could only fail, and cost the user a guess.
    pub(super) fn check(&self, server_id: &[u8]) -> Result<(), Error> {
        match self.server_id.as_deref() {
            Some(ours) if ours != server_id => {
                Err(Error::OtherServer { credentials: ours.into(), connector: server_id.into() })
            }
            _ => self.budget.check(),
        }
    }

    pub(super) fn key(&self) -> &PasswordKey {
        &self.key
    }

    pub(super) fn budget(&self) -> &Budget {
        &self.budget
    }
}

impl fmt::Debug for Credentials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Credentials").field("user", &self.user).finish_non_exhaustive()
    }
}
