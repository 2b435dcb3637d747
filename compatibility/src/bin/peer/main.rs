//! Runs every protocol of the release against another build of this program, in both roles.
//!
//! The release's build is run as `peer TODAY`. It starts today's build, `TODAY`, and talks to it over
//! that one's standard input and output.

mod authenticated;
mod kem;
mod link;
mod password;
mod tls;

use std::env;
use std::process::{Command, Stdio};

use compatibility::Result;
use link::Link;

fn main() -> Result {
    let Some(other) = env::args_os().nth(1) else {
        return converse(Link::to_release());
    };
    let mut child = Command::new(other).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let outcome = converse(Link::to_today(&mut child)?);
    let status = child.wait()?;
    outcome?;
    if status.success() { Ok(()) } else { Err(format!("the other program: {status}").into()) }
}

fn converse(mut link: Link) -> Result {
    // The script gives the release a version of its own.
    let version = env!("CARGO_PKG_VERSION");
    if link.swap(version)? == version.as_bytes() {
        return Err(format!("both programs are built on version {version}").into());
    }
    kem::run(&mut link)?;
    password::run(&mut link)?;
    authenticated::run(&mut link)?;
    tls::run(&mut link)
}
