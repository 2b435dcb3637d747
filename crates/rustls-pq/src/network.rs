//! Which peers count as one.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

/// What the client at `address` can be expected to control: its IPv4 address, even behind NAT64, or
/// the start of its IPv6 /64.
pub(crate) fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => match address.segments() {
            [0x64, 0xFF9B, 0, 0, 0, 0, ..] => Ipv4Addr::from(address.to_bits() as u32).into(),
            // NAT64's local prefix, in which each site puts the IPv4 address where it likes.
            [0x64, 0xFF9B, 1, ..] => address.into(),
            _ => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        },
        address => address,
    }
}
