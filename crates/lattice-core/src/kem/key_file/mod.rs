//! Key files: PKCS#8 and SubjectPublicKeyInfo for a set that has an identifier, and in PEM the
//! labelled form for any other.

#[cfg(feature = "pem")]
mod block;
#[cfg(feature = "certificate")]
mod certificate;
mod content;
mod der;
mod error;
#[cfg(feature = "pem")]
mod layout;
#[cfg(feature = "passphrase")]
mod passphrase;
#[cfg(feature = "pem")]
mod pem;
#[cfg(feature = "pem")]
mod pem_files;
mod traits;

#[cfg(feature = "pem")]
pub use block::{Block, private_pem, public_pem};
pub use error::KeyFileError;
#[cfg(feature = "passphrase")]
pub use passphrase::{check_new_passphrase, encrypted_pem, guesses, with_scrypt_key};
#[cfg(feature = "pem")]
pub use pem_files::with_file_form;
use pkcs8::der::oid::AssociatedOid;
pub use zeroize::Zeroizing;

use super::CcaSecure;
use crate::kem::scheme::Concrete;

const MAX_FILE_SIZE: usize = 1 << 20;

/// A set that has a standard object identifier, and so PKCS#8 and SubjectPublicKeyInfo.
///
/// Those are FrodoKEM's and eFrodoKEM's 976 and 1344 sets, without a curve. The keys of every set
/// have `to_pem` and `from_pem`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no PKCS#8 form: no standard gives it an object identifier",
    note = "`to_pem` and `from_pem` serve every set",
    note = "FrodoKEM's 976 and 1344 sets have one, with the `pkcs8` feature of `frodo`"
)]
pub trait KeyFileSet: CcaSecure + AssociatedOid + Concrete {}
