//! Multiples of P-384's generator G by the comb of Lim and Lee, on the `p384` crate's point arithmetic.
//!
//! That crate's own table needs `std`, and takes longer to build than two multiplications without it.

use p384::elliptic_curve::Group;
use p384::elliptic_curve::point::AffineCoordinates;
use p384::elliptic_curve::subtle::{ConditionallySelectable, ConstantTimeEq};
use p384::{AffinePoint, ProjectivePoint, U384};

/// Each addition serves a bit of so many of the scalar's words.
const TEETH: usize = 4;

/// The coordinates of 2^(32 i) G, for each word i of a scalar.
#[rustfmt::skip]
const BASES: [[U384; 2]; 12] = [
    [
        U384::from_be_hex("aa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b9859f741e082542a385502f25dbf55296c3a545e3872760ab7"),
        U384::from_be_hex("3617de4a96262c6f5d9e98bf9292dc29f8f41dbd289a147ce9da3113b5f0b8c00a60b1ce1d7e819d7a431d7c90ea0e5f"),
    ],
    [
        U384::from_be_hex("ba2213c7ad62b8956272beeb51d258a2a5be804e0e29eed161a16216ee89fb8a45346c2d84439ac81ac3b9d675ef7ece"),
        U384::from_be_hex("a8fdb93c446d869e1c7edccc1056b3829132448edf5f1ec14759e13826deab8ddab5a0c08e055df0022346250328049b"),
    ],
    [
        U384::from_be_hex("079dc566510cc718ff348797e2cfe67c2fce93bf5f6f39bf74c1ac3d8cbae3ef92dd9cdedfa0f56d06ba5918d74d9642"),
        U384::from_be_hex("a64da09a5d9087bc89a8437e5c806f88626377708484b5f136275538892459a929f49d50cc51c42fa0ecd5d0c16bb523"),
    ],
    [
        U384::from_be_hex("f532389a060cbd1bd6e98b0d37ca7abc4360390918141b1a4b58808b3f8686a92c3e0c91558717db39c1b328d8ee21c9"),
        U384::from_be_hex("b9d2852cc3b38e696f04caa2de3a82babd22cfb2a2124163bc40ce5abe64360331ea31b1085a4e9a7a7e183923d86ecd"),
    ],
    [
        U384::from_be_hex("e10cb36d11cd506e23a42ea485d5a52411c2df652b7b03e92bb64e18287c9b53ea2b1df419bf5f4984a2ae350020362e"),
        U384::from_be_hex("d7e679724697d36352ec806a31d6ab0b425d781706cc84c07768fb7fe90ed2a464666b5536adb53ee5f50bfe2adaefc2"),
    ],
    [
        U384::from_be_hex("778bfe301d798ddd5f9507f0846e6f593d84e21e77d8d02f054cd79b9caf93b8511af0d367fec6ab8568960c8456b4da"),
        U384::from_be_hex("be41e479a3ae9e76150686bf1ec658a737869c2f72f26ec8f7f6ea02f76431b9fca8c5befa735802fe97a16b1b8935ff"),
    ],
    [
        U384::from_be_hex("c19e0b4c800119c440f7f9e706421279b42a31af8a3e297ddb2987894d10ddeaba065458a4f52d78a628b09aaa03bd53"),
        U384::from_be_hex("16f3fdbf0356b301e5a0191d1f5b77f6577a30eae3567af9c1c7cad135f6ebf2af68aa6de639d858822d0fc5e6c88c41"),
    ],
    [
        U384::from_be_hex("64247c77848b8e4e2f1f10d1e589ff8b31e3d90a8c3782b829242bde81156ecfaa51cd7b51f9e5b661f040bec690ccc6"),
        U384::from_be_hex("c3b58cdee179a68093664f3bfbc4cd34e05e0653bf73456805dfc1996e22db4bb1cdeaa6331a0e134004d2f287e2519f"),
    ],
    [
        U384::from_be_hex("e7b3f42dcad3d10923eaf4cdedfb898d39acb8f22aaa34511af000f8cd3d0497da74bdf2bb0f6ca731efc1321a9bb0aa"),
        U384::from_be_hex("5a5d5c5ffc212920b18e3fba8615e7a5bbb25c8fc463e3b880a93ec7216b71d56f5911020e70a63398ca61b55e695394"),
    ],
    [
        U384::from_be_hex("b2d1055817cbaa12211905035f4972d7097da395a23096863d8b29dbd08848c2f33a450ad156f761e4bfc2c04905ca71"),
        U384::from_be_hex("354cd872c3c6cbd2237c0dba3cfd056bf82be8f52e6236c09b475d744ecf1a68e87ab07c6924666fddcebb55753ee324"),
    ],
    [
        U384::from_be_hex("38174a006bfcf21e5f5449e75c7a9ba185dfb3833007a48289acc4c0b1666eaa1323feffba0f8b3d110162f2968b4a5f"),
        U384::from_be_hex("d637fbf692ee7c2ee0bcd7af2055ee909b795d801605976de6091c183a45ad1713f390d740cb718b9f7dc2544f0474fc"),
    ],
    [
        U384::from_be_hex("121ddf8c98286ca2e1a0ae1734e62f5980f7e38131fa2ac82c547f20f98f3f6ba205d8ff15754e8d7655aeeec3965d6c"),
        U384::from_be_hex("5459524ff1a7935899c6e5cbd84aee9092a91a35e9cee91371fcdbd2251ddb378e49391c5329d56362ec2e880205f0d8"),
    ],
];

/// The sum of each subset of [`TEETH`] bases, at the index whose bits name the subset.
type Sums = [ProjectivePoint; 1 << TEETH];

/// Takes a big-endian scalar.
pub(super) fn multiply_generator(scalar: &[u8; 48]) -> ProjectivePoint {
    let mut combs = [[ProjectivePoint::IDENTITY; 1 << TEETH]; BASES.len() / TEETH];
    combs.iter_mut().zip(BASES.as_chunks().0).for_each(|(sums, bases)| add_subsets(sums, bases));

    let words: &[[u8; 4]; 12] = bytemuck::must_cast_ref(scalar);
    let mut multiple = ProjectivePoint::IDENTITY;
    for bit in (0..32).rev() {
        multiple = multiple.double();
        for (sums, words) in combs.iter().zip(words.rchunks(TEETH)) {
            let bits = words.iter().map(|word| u32::from_be_bytes(*word) >> bit & 1);
            multiple += select(sums, bits.fold(0, |subset, bit| subset << 1 | bit));
        }
    }
    multiple
}

fn add_subsets(sums: &mut Sums, bases: &[[U384; 2]; TEETH]) {
    for (tooth, coordinates) in bases.iter().enumerate() {
        let [x, y] =
            coordinates.map(|coordinate| <[u8; 48]>::from(coordinate.to_be_bytes()).into());
        let base = AffinePoint::from_coordinates(&x, &y).expect("each base is on the curve");
        sums[1 << tooth] = base.into();
        for subset in 1..1 << tooth {
            sums[1 << tooth | subset] = sums[subset] + base;
        }
    }
}

/// Reads every entry, since `subset` is secret.
fn select(sums: &Sums, subset: u32) -> ProjectivePoint {
    let mut selected = sums[0];
    for (index, sum) in (1u32..).zip(&sums[1..]) {
        selected.conditional_assign(sum, index.ct_eq(&subset));
    }
    selected
}

#[test]
fn the_comb_gives_the_librarys_multiples() {
    use p384::Scalar;
    use p384::elliptic_curve::PrimeField;

    // Each base alone, then scalars with many bits set.
    let words =
        core::iter::successors(Some(Scalar::ONE), |word| Some(*word * Scalar::from(1u64 << 32)));
    let dense =
        core::iter::successors(Some(-Scalar::from(3u64)), |last| Some(last.square() * last));
    for scalar in words.take(12).chain(dense.take(24)).chain([Scalar::ZERO, -Scalar::ONE]) {
        let expected = ProjectivePoint::GENERATOR * scalar;
        assert_eq!(multiply_generator(&scalar.to_repr().into()), expected);
    }
}
