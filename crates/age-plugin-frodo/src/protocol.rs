//! The two conversations that age has with a plugin, from c2sp.org/age-plugin.

use std::collections::{HashMap, HashSet};
use std::io;

use age_core::format::{FileKey, Stanza};
use age_plugin::identity::{self, IdentityPluginV1};
use age_plugin::recipient::{self, RecipientPluginV1};
use age_plugin::{Callbacks, PluginHandler};

use crate::key::{Identity, PrivateKey, PublicKey};
use crate::stanza;

pub struct Plugin;

impl PluginHandler for Plugin {
    type RecipientV1 = Encryptor;
    type IdentityV1 = Decryptor;

    fn recipient_v1(self) -> io::Result<Encryptor> {
        Ok(Encryptor(Vec::new()))
    }

    fn identity_v1(self) -> io::Result<Decryptor> {
        Ok(Decryptor(Vec::new()))
    }
}

pub struct Encryptor(Vec<PublicKey>);

impl RecipientPluginV1 for Encryptor {
    fn add_recipient(
        &mut self,
        index: usize,
        _: &str,
        bytes: &[u8],
    ) -> Result<(), recipient::Error> {
        PublicKey::from_payload(bytes)
            .map(|key| self.0.push(key))
            .map_err(|error| recipient::Error::Recipient { index, message: error.to_string() })
    }

    fn add_identity(
        &mut self,
        index: usize,
        _: &str,
        bytes: &[u8],
    ) -> Result<(), recipient::Error> {
        Identity::from_payload(bytes)
            .map(|identity| self.0.push(identity.into_public()))
            .map_err(|error| recipient::Error::Identity { index, message: error.to_string() })
    }

    /// With this label, age refuses to add a recipient that a quantum computer could break.
    fn labels(&mut self) -> HashSet<String> {
        ["postquantum".into()].into()
    }

    fn wrap_file_keys(
        &mut self,
        file_keys: Vec<FileKey>,
        _: impl Callbacks<recipient::Error>,
    ) -> io::Result<Result<Vec<Vec<Stanza>>, Vec<recipient::Error>>> {
        let stanzas = |file_key| self.0.iter().map(|key| stanza::wrap(key, file_key)).collect();
        let files: Result<_, _> = file_keys.iter().map(stanzas).collect();
        Ok(files.map_err(|error: Box<_>| {
            vec![recipient::Error::Internal { message: error.to_string() }]
        }))
    }
}

pub struct Decryptor(Vec<PrivateKey>);

impl Decryptor {
    /// The outcome of the first stanza that one of the keys opens or finds malformed.
    fn unwrap(
        &self,
        file_index: usize,
        stanzas: &[Stanza],
    ) -> Option<Result<FileKey, Vec<identity::Error>>> {
        stanzas.iter().enumerate().find_map(|(stanza_index, stanza)| {
            let outcome = self.0.iter().find_map(|key| stanza::unwrap(key, stanza).transpose())?;
            Some(outcome.map_err(|error| {
                let message = format!("the file's header is damaged: {error}");
                vec![identity::Error::Stanza { file_index, stanza_index, message }]
            }))
        })
    }
}

impl IdentityPluginV1 for Decryptor {
    fn add_identity(&mut self, index: usize, _: &str, bytes: &[u8]) -> Result<(), identity::Error> {
        let message = match Identity::from_payload(bytes) {
            Ok(Identity::Private(key)) => {
                self.0.push(key);
                return Ok(());
            }
            Ok(Identity::Public(_)) => {
                "this is a public key, which can only encrypt: give the private file".into()
            }
            Err(error) => error.to_string(),
        };
        Err(identity::Error::Identity { index, message })
    }

    fn unwrap_file_keys(
        &mut self,
        files: Vec<Vec<Stanza>>,
        _: impl Callbacks<identity::Error>,
    ) -> io::Result<HashMap<usize, Result<FileKey, Vec<identity::Error>>>> {
        let files = files.iter().enumerate();
        Ok(files
            .filter_map(|(index, stanzas)| Some((index, self.unwrap(index, stanzas)?)))
            .collect())
    }
}
