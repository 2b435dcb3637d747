//! The two conversations that age has with a plugin, from c2sp.org/age-plugin.
//!
//! `age-plugin` and the library use two versions of `age-core`, whose types are converted here.

use std::collections::{HashMap, HashSet};
use std::io;

use age_core::secrecy::ExposeSecret;
use age_core_of_plugin::format::{FileKey, Stanza};
use age_plugin::identity::{self, IdentityPluginV1};
use age_plugin::recipient::{self, RecipientPluginV1};
use age_plugin::{Callbacks, PluginHandler};
use age_plugin_frodo::age::{Identity as _, Recipient as _};
use age_plugin_frodo::payload::Key;
use age_plugin_frodo::{Error, Identity, Recipient};

pub(crate) struct Plugin;

impl PluginHandler for Plugin {
    type RecipientV1 = Encryptor;
    type IdentityV1 = Decryptor;

    fn recipient_v1(self) -> io::Result<Encryptor> {
        Ok(Encryptor(Vec::new()))
    }

    fn identity_v1(self) -> io::Result<Decryptor> {
        Ok(Decryptor { identities: Vec::new(), has_public_key: false })
    }
}

pub(crate) struct Encryptor(Vec<Recipient>);

impl Encryptor {
    fn wrap(&self, file_key: &FileKey) -> Result<Vec<Stanza>, Error> {
        // rage gives us every recipient at once. age starts the program for each.
        Recipient::check_count(&self.0)?;
        let file_key = age_core::format::FileKey::init_with_mut(|bytes| {
            bytes.copy_from_slice(file_key.expose_secret());
        });
        let mut stanzas = Vec::new();
        for recipient in &self.0 {
            let wrapped = recipient.wrap_file_key(&file_key)?.0.into_iter();
            stanzas.extend(wrapped.map(|it| Stanza { tag: it.tag, args: it.args, body: it.body }));
        }
        Ok(stanzas)
    }
}

impl RecipientPluginV1 for Encryptor {
    fn add_recipient(
        &mut self,
        index: usize,
        _: &str,
        bytes: &[u8],
    ) -> Result<(), recipient::Error> {
        Key::from_payload(bytes)
            .and_then(Key::into_recipient)
            .map(|recipient| self.0.push(recipient))
            .map_err(|error| recipient::Error::Recipient { index, message: error.to_string() })
    }

    fn add_identity(
        &mut self,
        index: usize,
        _: &str,
        bytes: &[u8],
    ) -> Result<(), recipient::Error> {
        Key::from_payload(bytes)
            .map(|key| self.0.push(key.to_recipient()))
            .map_err(|error| recipient::Error::Identity { index, message: error.to_string() })
    }

    fn labels(&mut self) -> HashSet<String> {
        Recipient::labels()
    }

    fn wrap_file_keys(
        &mut self,
        file_keys: Vec<FileKey>,
        _: impl Callbacks<recipient::Error>,
    ) -> io::Result<Result<Vec<Vec<Stanza>>, Vec<recipient::Error>>> {
        let files: Result<_, _> = file_keys.iter().map(|file_key| self.wrap(file_key)).collect();
        Ok(files.map_err(|error| vec![recipient::Error::Internal { message: error.to_string() }]))
    }
}

pub(crate) struct Decryptor {
    identities: Vec<Identity>,
    has_public_key: bool,
}

impl Decryptor {
    /// The file key, or else the place of a malformed stanza and what is wrong with it.
    fn unwrap(&self, stanzas: Vec<Stanza>) -> Option<Result<FileKey, (usize, String)>> {
        let convert =
            |it: Stanza| age_core::format::Stanza { tag: it.tag, args: it.args, body: it.body };
        let stanzas = Vec::from_iter(stanzas.into_iter().map(convert));
        self.identities.iter().find_map(|identity| {
            Some(match identity.unwrap_stanzas(&stanzas)? {
                Ok(key) => Ok(FileKey::init_with_mut(|to| to.copy_from_slice(key.expose_secret()))),
                Err(error) => {
                    let is_malformed = |one| matches!(identity.unwrap_stanza(one), Some(Err(_)));
                    Err((stanzas.iter().position(is_malformed).unwrap_or(0), error.to_string()))
                }
            })
        })
    }
}

impl IdentityPluginV1 for Decryptor {
    fn add_identity(&mut self, index: usize, _: &str, bytes: &[u8]) -> Result<(), identity::Error> {
        match Key::from_payload(bytes) {
            Ok(Key::Private(identity)) => self.identities.push(identity),
            Ok(Key::Public(_)) => self.has_public_key = true,
            Err(error) => {
                return Err(identity::Error::Identity { index, message: error.to_string() });
            }
        }
        Ok(())
    }

    fn unwrap_file_keys(
        &mut self,
        files: Vec<Vec<Stanza>>,
        mut callbacks: impl Callbacks<identity::Error>,
    ) -> io::Result<HashMap<usize, Result<FileKey, Vec<identity::Error>>>> {
        let outcomes = files.into_iter().enumerate().filter_map(|(file_index, stanzas)| {
            let outcome = self.unwrap(stanzas)?.map_err(|(stanza_index, message)| {
                vec![identity::Error::Stanza { file_index, stanza_index, message }]
            });
            Some((file_index, outcome))
        });
        let outcomes = HashMap::from_iter(outcomes);
        // An error would stop age from trying its other identities, which it does not show us.
        if self.has_public_key && outcomes.is_empty() {
            let _ = callbacks.message("skipping a public key, which can only encrypt")?;
        }
        Ok(outcomes)
    }
}
