//! Key shares of every group, the password login in both versions, and the limit on guesses.
//!
//! rustls draws from the system's generator, so a finding may need a few runs to repeat.
#![no_main]

mod groups;
mod hello;
mod limiter;
mod login;

use frodo_fuzz::Case;

const CASES: &[Case] = &[
    login::right_password::<false>,
    login::wrong_password::<false>,
    groups::key_shares,
    limiter::guesses,
    login::right_password::<true>,
    login::wrong_password::<true>,
    limiter::logins_in_progress,
    hello::any_share::<false>,
    hello::any_share::<true>,
    login::any_reply::<false>,
    login::any_reply::<true>,
    login::stored_account,
    groups::names,
    groups::classical_half,
    login::connector::<false>,
    login::connector::<true>,
    groups::renumbered,
    login::protocols,
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    frodo_fuzz::run(CASES, input);
});
