//! Reading and creating key files.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use age_plugin_frodo::key::{Identity, PrivateKey, Result};
use age_plugin_frodo::text;
use zeroize::Zeroizing;

/// What age allows an identity file.
const LIMIT_IN_MIB: usize = 16;

pub(crate) fn read(path: &Path) -> Result<Vec<Identity>> {
    naming(path, || {
        let source: Box<dyn Read> =
            if is_stream(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let limit = LIMIT_IN_MIB << 20;
        // Never outgrown, so that no copy is left behind.
        let mut bytes = Zeroizing::new(Vec::with_capacity(limit + 2));
        if source.take(limit as u64 + 1).read_to_end(&mut bytes)? > limit {
            return Err(format!("it is over {LIMIT_IN_MIB} MiB, too long for a key file").into());
        }
        text::keys(&bytes)
    })
}

/// Writes both files or neither, and returns the public one's name.
pub(crate) fn write(key: &PrivateKey, private: &Path) -> Result<PathBuf> {
    if is_stream(private) {
        return Err("a private key is never printed: name a file for it".into());
    }
    if private.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pub")) {
        return Err("that names the private file, so it may not end in .pub".into());
    }
    let mut public = private.to_owned();
    public.as_mut_os_string().push(".pub");
    // The private file goes first, so that nobody encrypts to a key that was not kept.
    create(private, 0o600, &text::identity_file(key))?;
    create(&public, 0o666, &text::public_file(&key.public)).inspect_err(|_| discard(private))?;
    Ok(public)
}

/// The mode applies on Unix. Elsewhere a file has the permissions of its folder.
fn create(path: &Path, #[cfg_attr(not(unix), expect(unused))] mode: u32, text: &str) -> Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
    naming(path, || match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            Err("it exists already, and is never overwritten".into())
        }
        file => {
            let mut file = file?;
            let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
            Ok(written.inspect_err(|_| discard(path))?)
        }
    })
}

/// Removes a file that this run made. The failure that led here is the one to report.
fn discard(path: &Path) {
    let _ = fs::remove_file(path);
}

fn is_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn naming<T>(path: &Path, run: impl FnOnce() -> Result<T>) -> Result<T> {
    run().map_err(|error| format!("{}: {error}", path.display()).into())
}
