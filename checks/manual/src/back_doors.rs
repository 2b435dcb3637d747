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
struct KeyOfZeros;

/// A ciphertext whose point was never checked, on which `decapsulate` would panic:
///
/// ```compile_fail,E0277
/// use bytemuck::{TransparentWrapper, Zeroable};
///
/// fn zeros<Message: TransparentWrapper<Inner>, Inner: Zeroable>() -> Message {
///     Message::wrap(Inner::zeroed())
/// }
/// let ciphertext: frodo::Ciphertext<frodo::hybrid::FrodoKem976AesP384> = zeros();
/// ```
struct UncheckedCiphertext;

/// A login's session key, before the client's tag has been checked:
///
/// ```compile_fail,E0277
/// use bytemuck::TransparentWrapper;
///
/// fn early(server: pake::pak::Server) -> [u8; 32] {
///     *<pake::UnconfirmedKey as TransparentWrapper<_>>::wrap(TransparentWrapper::peel(server)).as_bytes()
/// }
/// ```
///
/// ```compile_fail,E0277
/// use bytemuck::TransparentWrapper;
///
/// fn early(server: pake::augmented::Server) -> [u8; 32] {
///     *<pake::UnconfirmedKey as TransparentWrapper<_>>::wrap(TransparentWrapper::peel(server)).as_bytes()
/// }
/// ```
struct KeyBeforeItsTag;
