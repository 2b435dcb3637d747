//! Reading files, and creating them whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use age_plugin_frodo::key_file::{self, Contents};
use tempfile::NamedTempFile;
use zeroize::Zeroizing;

use crate::streams::unbuffered;
use crate::{Result, prompt};

pub(crate) const PRIVATE: u32 = 0o600;
const PUBLIC: u32 = 0o666;
const EXISTS: &str = "it exists already, and is never overwritten";

pub(crate) fn open(path: &Path) -> io::Result<File> {
    if is_stream(path) { unbuffered(io::stdin()) } else { File::open(path) }
}

/// The keys in a file, and its passphrase if it has one.
pub(crate) fn read_keys(path: &Path) -> Result<(Contents, Option<Zeroizing<String>>)> {
    naming(path, || {
        // Never outgrown, so that no copy is left behind.
        let mut bytes = Zeroizing::new(Vec::with_capacity(key_file::LIMIT + 2));
        open(path)?.take(key_file::LIMIT as u64 + 1).read_to_end(&mut bytes)?;
        let mut passphrase = None;
        let contents = key_file::read(&bytes, || Ok(passphrase.insert(prompt::of(path)?).clone()))?;
        Ok((contents, passphrase))
    })
}

/// The names of a private file and its public file, neither of which exists yet.
pub(crate) struct Pair {
    pub(crate) private: PathBuf,
    pub(crate) public: PathBuf,
}

impl Pair {
    pub(crate) fn new(private: &Path) -> Result<Self> {
        if is_stream(private) {
            return Err("a private key is never printed: name a file for it".into());
        }
        if private.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pub")) {
            return Err("that names the private file, so it may not end in .pub".into());
        }
        let mut public = private.to_owned();
        public.as_mut_os_string().push(".pub");
        refuse_existing(private)?;
        refuse_existing(&public)?;
        Ok(Self { private: private.to_owned(), public })
    }

    /// Both files are on the disk before either has its own name.
    pub(crate) fn write(&self, private: &str, public: &str) -> Result<()> {
        let text = |path, mode, text: &str| {
            naming(path, || Draft::new(path, mode, |file| Ok(file.write_all(text.as_bytes())?)))
        };
        let public = text(&self.public, PUBLIC, public);
        let (private, public) = (text(&self.private, PRIVATE, private)?, public?);
        // The private file goes first, so that nobody encrypts to a key that was not kept.
        private.publish()?;
        public.publish().inspect_err(|_| drop(fs::remove_file(&self.private)))
    }
}

/// A file that is written and has a temporary name. Dropping it removes it.
pub(crate) struct Draft<'a>(&'a Path, NamedTempFile);

impl<'a> Draft<'a> {
    /// The mode applies on Unix. Elsewhere a file has the permissions of its folder.
    pub(crate) fn new(
        path: &'a Path,
        #[cfg_attr(not(unix), expect(unused))] mode: u32,
        fill: impl FnOnce(&mut File) -> Result<()>,
    ) -> Result<Self> {
        let mut builder = tempfile::Builder::new();
        // Not hidden, since a signal would leave it behind.
        builder.prefix("unfinished-");
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
        let mut file = builder.tempfile_in(path.parent().unwrap_or(path))?;
        fill(file.as_file_mut())?;
        file.as_file().sync_all()?;
        Ok(Self(path, file))
    }

    pub(crate) fn publish(self) -> Result<()> {
        naming(self.0, || match self.1.persist_noclobber(self.0) {
            Ok(_) => Ok(()),
            Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Err(EXISTS.into()),
            Err(failure) => Err(failure.error.into()),
        })
    }
}

/// So that no work is done, and no passphrase typed, in vain.
pub(crate) fn refuse_existing(path: &Path) -> Result<()> {
    naming(path, || if path.symlink_metadata().is_ok() { Err(EXISTS.into()) } else { Ok(()) })
}

pub(crate) fn is_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(crate) fn naming<T>(path: &Path, run: impl FnOnce() -> Result<T>) -> Result<T> {
    run().map_err(|error| format!("{}: {error}", shown(path)).into())
}

/// A name with its control characters escaped.
pub(crate) fn shown(path: &Path) -> String {
    let escape = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    path.to_string_lossy().chars().map(escape).collect()
}
