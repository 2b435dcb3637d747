//! X448, which neither library has. It serves only as half of a hybrid.

use frodo::hybrid::curves::Curve;
use frodo::hybrid::curves::x448::X448 as Curve448;
use lattice_core::internal::secret::{Scrubber, Secret, SysRng};
use lattice_core::secret::Wiped;
use rand_core::TryRng;
use rustls::crypto::{ActiveKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::{Error, NamedGroup};

use super::INVALID_KEY_SHARE;

const STEP: Scrubber = lattice_core::internal::scrubber!(16);

pub(crate) static X448: &dyn SupportedKxGroup = &Group448;

#[derive(Debug)]
struct Group448;

impl SupportedKxGroup for Group448 {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let mut started = Box::new(Started { scalar: Secret::zeroed(), point: [0; 56] });
        let Started { scalar, point } = &mut *started;
        STEP.run(|| {
            SysRng.try_fill_bytes(&mut scalar[..]).map(|()| Curve448::multiply_base(scalar, point))
        })
        .map_err(|_| Error::FailedToGetRandomBytes)?;
        Ok(started)
    }

    fn name(&self) -> NamedGroup {
        NamedGroup::X448
    }
}

struct Started {
    scalar: Secret<[u8; 56]>,
    point: [u8; 56],
}

impl ActiveKeyExchange for Started {
    fn complete(self: Box<Self>, point: &[u8]) -> Result<SharedSecret, Error> {
        let point = point.try_into().map_err(|_| INVALID_KEY_SHARE)?;
        Curve448::check_point(point).map_err(|_| INVALID_KEY_SHARE)?;
        Ok(STEP.run(|| {
            let mut product = Wiped::<[u8; 56]>::zeroed();
            Curve448::multiply(&self.scalar, point, &mut product);
            product[..].into()
        }))
    }

    fn pub_key(&self) -> &[u8] {
        &self.point
    }

    fn group(&self) -> NamedGroup {
        NamedGroup::X448
    }
}
