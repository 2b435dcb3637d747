//! Programs that would get round a type's rules by a cast, and must not compile.

/// A private key of zeros, whose shared secrets anyone would know:
///
/// ```compile_fail,E0277
/// use bytemuck::{TransparentWrapper, Zeroable};
///
/// fn zeros<Key: TransparentWrapper<Inner>, Inner: Zeroable>() -> Key {
///     Key::wrap(Inner::zeroed())
/// }
/// let key: frodo::DecapsulationKey<frodo::FrodoKem640Aes> = zeros();
/// ```
///
/// ```compile_fail,E0277
/// let key: frodo::DecapsulationKey<frodo::FrodoKem640Aes> = bytemuck::Zeroable::zeroed();
/// ```
struct KeyOfZeros;

/// A ciphertext whose point was never checked, on which `decapsulate` would panic:
///
/// ```compile_fail,E0277
/// use frodo::{Ciphertext, Kem, hybrid::FrodoKem976AesP384 as Set};
///
/// let ciphertext: Ciphertext<Set> = bytemuck::TransparentWrapper::wrap([0; Set::CIPHERTEXT_SIZE]);
/// ```
struct UncheckedCiphertext;

/// A login's session key, before the client's tag has been checked:
///
/// ```compile_fail,E0277
/// fn early(server: pake::pak::Server) -> [u8; 32] {
///     let key: pake::UnconfirmedKey = bytemuck::TransparentWrapper::peel(server);
///     *key.as_bytes()
/// }
/// ```
///
/// ```compile_fail,E0277
/// fn early(server: pake::augmented::Server) -> [u8; 32] {
///     let key: pake::UnconfirmedKey = bytemuck::TransparentWrapper::peel(server);
///     *key.as_bytes()
/// }
/// ```
struct KeyBeforeItsTag;
