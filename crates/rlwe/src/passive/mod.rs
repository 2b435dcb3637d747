//! The one passively secure KEM, for any ring, noise and reconciliation.

mod exchange;
mod kem;
#[cfg(all(test, feature = "research"))]
mod vector_tests;

pub(crate) use kem::Passive;

/// Declares sets, each from its name and its ring, noise and reconciliation.
macro_rules! passive_sets {
    ($(
        $(#[$attribute:meta])*
        $set:ident = $name:literal, $ring:ty, $noise:ident, $reconciliation:ident;
    )+) => {$(
        lattice_core::internal::kem_set! {
            $(#[$attribute])*
            ///
            /// Passively secure: a key serves for one exchange. The encoding is this crate's own,
            /// and no other library reads it.
            $set = $name,
            $crate::passive::Passive<
                $set,
                { $crate::parameters::public_key_len::<$set>() },
                { $crate::parameters::ciphertext_len::<$set>() },
            >
        }

        impl $crate::parameters::Set for $set {
            type Ring = $ring;
            type Reconciliation = $reconciliation<$ring>;

            const PARAMETERS: $crate::parameters::Parameters = $crate::parameters::Parameters::new::<$ring>(
                $crate::parameters::suite!($name),
                &$noise,
                $crate::parameters::Rule::$reconciliation,
            );
        }
    )+};
}
pub(crate) use passive_sets;
