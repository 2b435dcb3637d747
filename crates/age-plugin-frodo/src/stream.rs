//! Files of any size, in constant memory.

use std::io::{self, BufReader, ErrorKind, Read, Write};

use age::Encryptor;
use zeroize::Zeroizing;

use crate::{Error, Identity, Recipient, header};

/// That of age's format.
const CHUNK_SIZE: usize = 64 << 10;

/// Encrypts all of `input` to `output`, as a file that age opens with any one recipient's key.
///
/// # Errors
///
/// If reading or writing fails, or the operating system's generator. Before anything is written, if
/// there is no recipient or there are more than age can open a file for: 97, or 71 of a 1344 pair.
pub fn encrypt(
    recipients: &[Recipient],
    mut input: impl Read,
    output: impl Write,
) -> Result<(), Error> {
    header::check_room(recipients)?;
    let encryptor = Encryptor::with_recipients(recipients.iter().map(|recipient| recipient as _))?;
    // The header comes a line at a time.
    let mut encrypted = encryptor.wrap_output(io::BufWriter::new(output))?;
    let mut plain = Zeroizing::new(vec![0; CHUNK_SIZE]);
    loop {
        match input.read(&mut plain) {
            Ok(0) => return Ok(encrypted.finish()?.flush()?),
            Ok(length) => encrypted.write_all(&plain[..length])?,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
    }
}

/// Opens an age file, binary or armoured, and returns a reader of the plaintext.
///
/// The reader gives only bytes that are authentic, and fails where the file is damaged or cut off.
/// So the plaintext is whole only once it has been read to its end.
///
/// # Errors
///
/// If reading fails, no identity matches, or the header is damaged or above 64 MiB.
pub fn decrypt<R: Read>(identities: &[Identity], input: R) -> Result<impl Read + use<R>, Error> {
    let decryptor = header::read(BufReader::new(input)).map_err(name_damage)?;
    if decryptor.is_scrypt() {
        return Err(Error::invalid_file("the file is under a passphrase, not a key: use `age -d`"));
    }
    Ok(Plaintext(decryptor.decrypt(identities.iter().map(|identity| identity as _))?))
}

struct Plaintext<R>(R);

impl<R: Read> Read for Plaintext<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| name_damage(error.into()).into())
    }
}

/// The `age` crate reports damage as these two kinds of failure to read.
pub(crate) fn name_damage(error: Error) -> Error {
    match error {
        Error::Io(error)
            if [ErrorKind::InvalidData, ErrorKind::UnexpectedEof].contains(&error.kind()) =>
        {
            Error::InvalidFile(format!("the file is damaged or cut off: {error}"))
        }
        other => other,
    }
}
