//! The draft's sections "Encapsulation" and "Decapsulation": a Fujisaki-Okamoto transform with
//! implicit rejection.

use lattice_core::Error;
use lattice_core::internal::hash::Shake;
use lattice_core::internal::secret::Random;
use lattice_core::secret::Wiped;

use super::decryption::decrypt;
use super::encryption::{Recipient, encrypt};
use super::keys::Secret;
use super::output::{Comparison, Writer};
use super::parameters::{MAX_SECRET, Parameters};

#[inline(never)]
pub(super) fn encapsulate(
    set: &Parameters,
    rng: &mut dyn Random,
    public: &dyn Recipient,
    ciphertext: &mut [u8],
    shared: &mut [u8],
) -> Result<(), Error> {
    let mut secrets = Wiped::<[u8; 4 * MAX_SECRET]>::zeroed();
    let (k, rest) = secrets.split_at_mut(set.secret_size());
    let random = &mut rest[..set.secret_size() + set.salt_size()];
    rng.fill(random)?;
    let (u, salt) = random.split_at(set.secret_size());

    // ss = SHAKE(ciphertext || k)
    let mut hash = Shake::new(set.level.hash);
    encrypt(set, public, [u, salt], &mut Writer::new(ciphertext), &mut hash, k);
    hash.absorb(k);
    hash.squeeze(shared);
    Ok(())
}

#[inline(never)]
pub(super) fn decapsulate<const N: usize>(
    set: &Parameters,
    secret: &Secret<N>,
    public: &dyn Recipient,
    ciphertext: &[u8],
    shared: &mut [u8],
) {
    let mut secrets = Wiped::<[[u8; MAX_SECRET]; 2]>::zeroed();
    let [u, k] = secrets.each_mut().map(|bytes| &mut bytes[..set.secret_size()]);
    let (matrices, salt) = ciphertext.split_at(set.matrix_size() + set.square_size());
    decrypt(set, &secret.s_transposed, matrices, u);

    // ss = SHAKE(received ciphertext || k), with s for k unless encryption gives the same bytes.
    let (mut comparison, mut hash) = (Comparison::with(ciphertext), Shake::new(set.level.hash));
    encrypt(set, public, [u, salt], &mut comparison, &mut hash, k);
    (!comparison.is_equal()).copy_if(k, &secret.rejection[..set.secret_size()]);
    hash.absorb(k);
    hash.squeeze(shared);
}
