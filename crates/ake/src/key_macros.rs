//! How this crate declares its long-term keys.
//!
//! FSXY's keys are a KEM's, and are stored as that KEM stores them. Every other key is stored in the
//! labelled form, a private one as its seed. That form has a check, where in PKCS#8 a damaged seed would
//! load as another key.

/// The calls and traits of every public key. The key supplies `from_bytes` for `$size` bytes,
/// `as_bytes`, and for files `write_pem` and `from_block`.
macro_rules! public_key_type {
    ($name:ident<$set:ident: $bound:ident>, $size:expr) => {
        lattice_core::internal::public_type!([$set: $bound] $name<$set>, Error = crate::Error);
        lattice_core::internal::redacted_debug!($name<$set: $bound>);

        impl<$set: $bound> $name<$set> {
            /// A digest of the key and its set, short enough to read aloud.
            pub fn fingerprint(&self) -> crate::Fingerprint {
                lattice_core::internal::scheme::fingerprint_of($set::NAME, self.as_bytes())
            }

            /// The key's file, which names its set and shows any damage.
            #[cfg(feature = "pem")]
            #[must_use]
            pub fn to_pem(&self) -> alloc::string::String {
                self.write_pem()
            }

            /// Reads the public key in a PEM file, whatever is around it.
            ///
            /// # Errors
            ///
            /// If the file does not hold exactly one public key, valid and of this set, or states
            /// another fingerprint than that key's.
            #[cfg(feature = "pem")]
            pub fn from_pem(file: impl AsRef<[u8]>) -> Result<Self, crate::KeyFileError> {
                Self::from_block(&lattice_core::internal::key_file::Block::public(file.as_ref())?)
            }
        }

        #[cfg(feature = "serde")]
        const _: () = {
            use lattice_core::internal::serde::{self, Deserialize, Deserializer, Serialize, Serializer};

            /// Writes the key with its set's name and a check.
            impl<$set: $bound> Serialize for $name<$set> {
                fn serialize<To: Serializer>(&self, to: To) -> Result<To::Ok, To::Error> {
                    serde::write_public_key($set::NAME, self.as_bytes(), to)
                }
            }

            /// Refuses a key of another set, or a damaged one.
            impl<'de, $set: $bound> Deserialize<'de> for $name<$set> {
                fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    serde::read_public_key($set::NAME, $size, from, Self::from_bytes)
                }
            }
        };
    };
}

/// A public key that is no KEM's. It supplies `as_bytes`, and `read` for `$size` bytes.
macro_rules! labelled_public_key_type {
    ($name:ident<$set:ident: $bound:ident>, $size:expr) => {
        impl<$set: $bound> $name<$set> {
            /// Reads what [`as_bytes`](Self::as_bytes) gave.
            ///
            /// # Errors
            ///
            /// If the length is wrong, or the set does not allow this encoding.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                Self::read(bytes).map_err(Error::InvalidKey)
            }

            #[cfg(feature = "pem")]
            fn write_pem(&self) -> alloc::string::String {
                lattice_core::internal::key_file::public_pem($set::NAME, self.as_bytes())
            }

            #[cfg(feature = "pem")]
            fn from_block(
                block: &lattice_core::internal::key_file::Block,
            ) -> Result<Self, crate::KeyFileError> {
                let stored = (lattice_core::internal::stored::Kind::PublicKey, $size);
                block.other_key($set::NAME, stored, Self::read)
            }
        }

        public_key_type!($name<$set: $bound>, $size);
    };
}

/// The calls and traits of every private key. The key supplies `draw`, `to_bytes`, `from_bytes`, and
/// for files `with_file_form` and `from_block`.
macro_rules! private_key_type {
    ($name:ident<$set:ident: $bound:ident>) => {
        impl<$set: $bound> $name<$set> {
            /// Makes a fresh key.
            ///
            /// # Errors
            ///
            /// If the operating system's generator fails.
            #[cfg(feature = "getrandom")]
            pub fn generate() -> Result<Self, Error> {
                Self::generate_with_rng(&mut lattice_core::internal::secret::SysRng)
            }

            /// Generates with the given generator.
            ///
            /// # Errors
            ///
            /// If the generator fails.
            pub fn generate_with_rng(
                mut rng: &mut (impl lattice_core::rand_core::TryCryptoRng + ?Sized),
            ) -> Result<Self, Error> {
                Self::draw(&mut rng)
            }

            /// The key's file, not encrypted. The text is wiped on drop.
            #[cfg(feature = "pem")]
            #[must_use]
            pub fn to_pem(&self) -> zeroize::Zeroizing<alloc::string::String> {
                self.with_file_form(lattice_core::internal::key_file::private_pem)
            }

            /// Reads the private key in a PEM file, whatever is around it.
            ///
            /// # Errors
            ///
            /// If the file does not hold exactly one private key, valid and of this set.
            #[cfg(feature = "pem")]
            pub fn from_pem(file: impl AsRef<[u8]>) -> Result<Self, crate::KeyFileError> {
                Self::from_block(&lattice_core::internal::key_file::Block::private(file.as_ref())?)
            }

            /// The key's file, encrypted under a passphrase with scrypt and AES-256-CBC.
            ///
            /// Writing the file is slow on purpose and takes 28 MiB of memory, as does each attempt
            /// to read it. The passphrase is used byte for byte, without Unicode normalisation.
            ///
            /// # Errors
            ///
            /// If the passphrase is empty or ends in a line break, the memory cannot be had, or the
            /// operating system's generator fails.
            #[cfg(all(feature = "passphrase", feature = "getrandom"))]
            pub fn to_encrypted_pem(
                &self,
                passphrase: impl AsRef<[u8]>,
                line_ending: crate::LineEnding,
            ) -> Result<zeroize::Zeroizing<alloc::string::String>, crate::KeyFileError> {
                let rng = &mut lattice_core::internal::secret::SysRng;
                self.to_encrypted_pem_with_rng(passphrase, line_ending, rng)
            }

            /// Writes an encrypted file, with its salt and IV from the given generator.
            ///
            /// # Errors
            ///
            /// As for `to_encrypted_pem`.
            #[cfg(feature = "passphrase")]
            pub fn to_encrypted_pem_with_rng(
                &self,
                passphrase: impl AsRef<[u8]>,
                line_ending: crate::LineEnding,
                mut rng: &mut (impl lattice_core::rand_core::TryCryptoRng + ?Sized),
            ) -> Result<zeroize::Zeroizing<alloc::string::String>, crate::KeyFileError> {
                use lattice_core::internal::key_file::{encrypted_pem};
                let passphrase = passphrase.as_ref();
                self.with_file_form(|key| encrypted_pem(key, passphrase, line_ending, &mut rng))
            }

            /// Reads the encrypted key in a PEM file, whatever is around it.
            ///
            /// If the passphrase fails and ends in a line break, it is tried without that too.
            ///
            /// # Errors
            ///
            /// [`WrongPassphrase`](crate::KeyFileError::WrongPassphrase) is the one to ask again
            /// after. The key inside must pass the checks of [`Self::from_pem`].
            #[cfg(feature = "passphrase")]
            pub fn from_encrypted_pem(
                file: impl AsRef<[u8]>,
                passphrase: impl AsRef<[u8]>,
            ) -> Result<Self, crate::KeyFileError> {
                use lattice_core::internal::key_file::{Block};
                Self::from_block(&Block::encrypted(file.as_ref(), passphrase.as_ref())?)
            }
        }

        lattice_core::internal::secret_type!($name<$set: $bound>);

        #[cfg(feature = "serde")]
        const _: () = {
            use lattice_core::internal::serde::{self, Deserialize, Deserializer, Serialize, Serializer};

            /// Writes the key's `to_bytes`. The serialiser's own buffers are not wiped.
            impl<$set: $bound> Serialize for $name<$set> {
                fn serialize<To: Serializer>(&self, to: To) -> Result<To::Ok, To::Error> {
                    serde::write_private_key(&self.to_bytes(), to)
                }
            }

            impl<'de, $set: $bound> Deserialize<'de> for $name<$set> {
                fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    serde::read(from, Self::from_bytes)
                }
            }
        };
    };
}

/// A private key that is no KEM's. It supplies `expand`, and keeps the 32 bytes in its field `seed`.
macro_rules! seeded_key_type {
    ($name:ident<$set:ident: $bound:ident>) => {
        impl<$set: $bound> $name<$set> {
            const STORED: (lattice_core::internal::stored::Kind, usize) =
                (lattice_core::internal::stored::Kind::Seed, 32);

            /// The bytes to store. They name the set and carry a check, and are as secret as the key.
            #[must_use]
            pub fn to_bytes(&self) -> crate::StoredKey<Self> {
                lattice_core::internal::stored::stored_key($set::NAME, Self::STORED, |body| {
                    body.copy_from_slice(self.raw_seed());
                })
            }

            /// Reads what [`to_bytes`](Self::to_bytes) wrote, or the bare seed that version 0.1 stored.
            ///
            /// # Errors
            ///
            /// If the bytes are of another set, kind of key or version, or were cut off or changed.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                let seed = lattice_core::internal::stored::read_body($set::NAME, Self::STORED, bytes);
                Self::from_seed(seed.map_err(Error::in_key)?)
            }

            /// The 32-byte seed, for other software. It does not name its set, so store
            /// [`to_bytes`](Self::to_bytes) instead.
            pub fn raw_seed(&self) -> &[u8] {
                &*self.seed
            }

            /// Derives the key from a [raw seed](Self::raw_seed), for other software and for known
            /// answers. **A seed does not name its set, and using it for two can give the key away.**
            ///
            /// # Errors
            ///
            /// If the length is wrong, or the bytes came from [`to_bytes`](Self::to_bytes).
            pub fn from_seed(seed: &[u8]) -> Result<Self, Error> {
                Self::read_seed(seed).map_err(Error::InvalidKey)
            }

            fn read_seed(seed: &[u8]) -> Result<Self, crate::Flaw> {
                lattice_core::internal::stored::refuse_label(seed)?;
                lattice_core::internal::protocol::check_length(seed, Self::STORED.1)?;
                Ok(Self::expand(bytemuck::from_bytes(seed)))
            }

            fn draw(rng: &mut dyn lattice_core::internal::secret::Random) -> Result<Self, Error> {
                Ok(Self::expand(&*crate::error::draw_seed(rng)?))
            }

            #[cfg(feature = "pem")]
            fn with_file_form<T>(&self, write: impl FnOnce(&[u8]) -> T) -> T {
                write(&self.to_bytes())
            }

            #[cfg(feature = "pem")]
            fn from_block(
                block: &lattice_core::internal::key_file::Block,
            ) -> Result<Self, crate::KeyFileError> {
                block.other_key($set::NAME, Self::STORED, Self::read_seed)
            }
        }

        impl<$set: $bound> lattice_core::internal::stored::Storable for $name<$set> {
            type Body = [u8; 32];
        }

        private_key_type!($name<$set: $bound>);
    };
}
