//! Starts the firmware that the argument names in QEMU, and is the other party of its exchange.

use std::error::Error;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use frodo::{EncapsulationKey, Kem};
use shake::{ExtendableOutput, Shake128};

#[cfg(not(feature = "shake"))]
type Set = frodo::FrodoKem640Aes;
#[cfg(feature = "shake")]
type Set = frodo::FrodoKem640Shake;

fn main() -> Result<(), Box<dyn Error>> {
    let firmware = std::env::args_os().nth(1).ok_or("usage: peer FIRMWARE")?;
    let mut device = Command::new("qemu-system-arm")
        .args("-M mps2-an386 -display none -serial none -monitor none -nic none".split(' '))
        .args(["-semihosting-config", "enable=on,target=native", "-kernel"])
        .arg(firmware)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .map_err(|error| format!("cannot start qemu-system-arm: {error}"))?;
    let pipes = device.stdout.take().zip(device.stdin.take()).ok_or("QEMU has no pipes")?;
    let outcome = exchange(pipes);
    device.wait()?;
    outcome?;
    println!("{}: the device and the host share a secret", Set::NAME);
    Ok(())
}

fn exchange((mut from, mut to): (impl Read, impl Write)) -> Result<(), Box<dyn Error>> {
    let mut public = [0; Set::ENCAPSULATION_KEY_SIZE];
    from.read_exact(&mut public)?;
    let (ciphertext, shared) = EncapsulationKey::<Set>::ref_from_bytes(&public)?.encapsulate()?;
    to.write_all(ciphertext.as_bytes())?;

    let [mut confirmation, mut expected] = [[0; 32]; 2];
    from.read_exact(&mut confirmation)?;
    Shake128::digest_xof([b"device confirms", shared.as_bytes()].concat(), &mut expected);
    // The secret serves for one try, so the time that this comparison takes tells nothing of use.
    if confirmation != expected {
        return Err("the device has another secret".into());
    }
    Ok(())
}
