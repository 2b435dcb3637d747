//! What needs only the public key.

use lattice_core::internal::hash::Labelled;
use lattice_core::secret::Wiped;

use super::encoding::decode;
use super::parameters::reduce;
use super::{N, Ntt, Parameters, Poly, PublicKey, Q};
use crate::Error;

#[derive(Clone)]
pub struct Verifier {
    pub(super) parameters: &'static Parameters,
    pub(super) public: PublicKey,
    /// a·(q − 1)/2.
    multiplier: Ntt,
    /// The hash of any message, as far as the public key.
    prefix: Labelled,
}

impl Verifier {
    pub(super) fn new(parameters: &'static Parameters, public: &PublicKey) -> Self {
        let (mut poly, mut multiplier, mut a) = (Poly::zero(), Ntt::zero(), Ntt::zero());
        poly.unpack_reducing(public);
        a.set_forward(&poly);
        // A constant has the same value at every root.
        multiplier.set_signed(&[(Q / 2) as i16; N]);
        multiplier *= &a;
        let mut prefix = parameters.hash("message");
        prefix.part(public);
        Self { parameters, public: *public, multiplier, prefix }
    }

    pub(super) fn verify(&self, context: &[u8], message: &[u8], signature: &[u8]) -> bool {
        let parameters = self.parameters;
        let (Some((commitment, response)), Ok(digest)) =
            (decode(parameters, signature), self.digest(context, message))
        else {
            return false;
        };
        // The signature is public.
        if !parameters.is_short(&response).reveal() {
            return false;
        }
        let ([z1, hint], mut u) = (&response, [0; N]);
        self.apply(z1, &mut u);
        parameters.challenge(commitment).for_each(|place| u[place] += Q);
        let mut levels = [0; N];
        for ((level, &u), hint) in levels.iter_mut().zip(&u).zip(hint) {
            *level = reduce(parameters.round(u) + hint, parameters.levels()) as u8;
        }
        self.commit(&levels, &digest) == *commitment
    }

    /// μ.
    pub(super) fn digest(&self, context: &[u8], message: &[u8]) -> Result<[u8; 64], Error> {
        Error::check_limit(context, Labelled::MAX_PART)?;
        Error::check_limit(message, Labelled::MAX_PART)?;
        let mut digest = [0; 64];
        self.prefix.clone().part(context).part(message).squeeze(&mut digest);
        Ok(digest)
    }

    pub(super) fn commit(&self, levels: &[u8; N], digest: &[u8; 64]) -> [u8; 32] {
        let mut commitment = [0; 32];
        self.parameters.hash("commit").part(levels).part(digest).squeeze(&mut commitment);
        commitment
    }

    /// Writes the even residue modulo 2q that is −a·y modulo q. `y` fits 16 bits and may be secret.
    pub(super) fn apply(&self, y: &[i32; N], image: &mut [i32; N]) {
        let mut narrow = Wiped::<[i16; N]>::zeroed();
        let (mut poly, mut transform) = (Wiped::<Poly>::zeroed(), Wiped::<Ntt>::zeroed());
        narrow.iter_mut().zip(y).for_each(|(narrow, &y)| *narrow = y as i16);
        poly.set_signed(&narrow);
        transform.set_forward(&poly);
        *transform *= &self.multiplier;
        poly.set_inverse(&transform);
        image.iter_mut().zip(poly.values()).for_each(|(image, &x)| *image = i32::from(x) << 1);
    }
}
