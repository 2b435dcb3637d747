//! Key shares of every group, the password login, and the limit on guesses.
//!
//! rustls draws from the system's generator, so a finding may need a few runs to repeat.
#![no_main]

mod groups;
mod hello;
mod limiter;
mod login;

use frodo_fuzz::Case;

const CASES: &[Case] = &[
    groups::key_shares,
    login::right_password,
    login::wrong_password,
    limiter::logins_in_progress,
    hello::any_share::<true>,
    hello::any_share::<false>,
    login::any_reply,
    login::stored_account,
    groups::names,
    groups::classical_half,
    login::connector,
    groups::renumbered,
    login::protocols,
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    frodo_fuzz::run(CASES, input);
});
