//! The `pkcs8` crate's traits.

use pkcs8::der::asn1::AnyRef;
use pkcs8::spki::AssociatedAlgorithmIdentifier;
use pkcs8::{
    AlgorithmIdentifierRef, Document, EncodePrivateKey, EncodePublicKey, ObjectIdentifier,
    PrivateKeyInfoRef, SecretDocument, SubjectPublicKeyInfoRef, spki,
};

use super::KeyFileSet;
use super::der::{algorithm, read_private, read_public, write_private, write_public};
use crate::{CcaSecure, DecapsulationKey, EncapsulationKey, Kem};

/// A key of a [`KeyFileSet`]. When a trait's method does not apply, the compiler shows our
/// message only if the bound that failed is on the receiver's own type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no PKCS#8 form: no standard gives its set an object identifier",
    note = "`to_pem` and `from_pem` serve every set"
)]
trait OfKeyFileSet {
    const OID: ObjectIdentifier;
}

#[diagnostic::do_not_recommend]
impl<K: KeyFileSet> OfKeyFileSet for DecapsulationKey<K> {
    const OID: ObjectIdentifier = K::OID;
}

#[diagnostic::do_not_recommend]
impl<K: KeyFileSet> OfKeyFileSet for EncapsulationKey<K> {
    const OID: ObjectIdentifier = K::OID;
}

impl<K: KeyFileSet> AssociatedAlgorithmIdentifier for EncapsulationKey<K> {
    type Params = AnyRef<'static>;

    const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = algorithm(K::OID);
}

impl<K: KeyFileSet> AssociatedAlgorithmIdentifier for DecapsulationKey<K> {
    type Params = AnyRef<'static>;

    const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = algorithm(K::OID);
}

impl<K: KeyFileSet> TryFrom<SubjectPublicKeyInfoRef<'_>> for EncapsulationKey<K> {
    type Error = spki::Error;

    fn try_from(info: SubjectPublicKeyInfoRef<'_>) -> spki::Result<Self> {
        Ok(read_public(info)?.clone())
    }
}

impl<K: KeyFileSet> TryFrom<PrivateKeyInfoRef<'_>> for DecapsulationKey<K> {
    type Error = pkcs8::Error;

    fn try_from(info: PrivateKeyInfoRef<'_>) -> pkcs8::Result<Self> {
        Ok(read_private(info)?)
    }
}

/// For every [`KeyFileSet`].
impl<K: Kem> EncodePublicKey for EncapsulationKey<K>
where
    Self: OfKeyFileSet,
{
    fn to_public_key_der(&self) -> spki::Result<Document> {
        write_public(Self::OID, self.as_bytes())
    }
}

/// For every [`KeyFileSet`].
impl<K: CcaSecure> EncodePrivateKey for DecapsulationKey<K>
where
    Self: OfKeyFileSet,
{
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        write_private(Self::OID, self)
    }

    #[cfg(feature = "pem")]
    fn to_pkcs8_pem(
        &self,
        line_ending: pkcs8::LineEnding,
    ) -> pkcs8::Result<zeroize::Zeroizing<alloc::string::String>> {
        let der = self.to_pkcs8_der()?;
        Ok(crate::kem::scrubbed::<K, _>(|| der.to_pem("PRIVATE KEY", line_ending))?)
    }
}
