//! The socket benchmark runs and counts bytes rightly. Its times are not judged.

use std::process::{Command, Output};

fn run(arguments: [&str; 2]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_connections")).args(arguments).output().unwrap()
}

#[test]
fn every_default_row_is_filled() {
    let output = run(["--milliseconds", "1"]);
    assert!(output.status.success(), "{output:?}");
    let table = String::from_utf8(output.stdout).unwrap();
    let row = |name: &str| -> Vec<f64> {
        let cells = table.lines().find_map(|line| line.strip_prefix(&format!("| {name} |")));
        cells.unwrap().split_terminator('|').map(|cell| cell.trim().parse().unwrap()).collect()
    };
    for (name, shares) in [
        ("X25519", [32.0, 32.0]),
        ("X25519MLKEM768", [1216.0, 1120.0]),
        ("SECP384R1_EFRODO976_AES", [15_729.0, 15_841.0]),
        ("password", [1922.0, 4288.0]),
    ] {
        let [.., median, tail, up, down] = row(name)[..] else { panic!("{table}") };
        assert!(row(name).len() == 8 && median <= tail, "{table}");
        for (bytes, share) in [up, down].into_iter().zip(shares) {
            assert!((share..share + 1200.0).contains(&bytes), "{table}");
        }
    }
}

#[test]
fn an_unknown_row_is_refused() {
    let output = run(["X25519", "rot13"]);
    assert!(!output.status.success());
    assert!(String::from_utf8(output.stderr).unwrap().contains("no group is called rot13"));
}
