//! The command, as a user runs it, and the pages that quote it.

use std::process::{Command, Output};

use frodo::Kem;
use serde_json::{Value, json};

use crate::assert_near;

fn run(arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_frodo-estimator"));
    command.args(arguments.split_whitespace()).output().unwrap()
}

fn printed(arguments: &str) -> String {
    let output = run(arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn parsed(arguments: &str) -> Value {
    serde_json::from_str(&printed(&format!("{arguments} --json"))).unwrap()
}

/// Checks the block of this name in a page of the manual, or rewrites it under `UPDATE_DOCS`.
fn keep_current(page: &str, block: &str, current: &str) {
    const END: &str = "<!-- generated: end -->";
    let start = format!("<!-- generated: {block} -->");
    let path = format!("{}/../../docs/{page}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (before, rest) = text.split_once(&start).unwrap();
    let (found, after) = rest.split_once(END).unwrap();
    let current = current.trim();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, format!("{before}{start}\n\n{current}\n\n{END}{after}")).unwrap();
    } else {
        assert!(found.trim() == current, "{page} is stale: rerun with UPDATE_DOCS=1\n{current}");
    }
}

fn hybrids() -> String {
    /// A name such as `FrodoKEM976-AES-X25519` gives the FrodoKEM set, and the curve's feature.
    fn row<K: Kem>(type_name: &str) -> String {
        let (kem, curve) = K::NAME.rsplit_once('-').unwrap();
        let kem = parsed(&format!("--set {}", kem.replace("KEM", "KEM-")));
        let level = kem["claimed_security"].as_str().unwrap().trim_start_matches("category ");
        let (key, ciphertext) = (K::ENCAPSULATION_KEY_SIZE, K::CIPHERTEXT_SIZE);
        format!("| `{type_name}` | `{}` | {level} | {key} | {ciphertext} |\n", curve.to_lowercase())
    }
    macro_rules! rows {
        ($($set:ident),+) => { [$(row::<frodo::hybrid::$set>(stringify!($set))),+].concat() };
    }
    let rows = rows!(
        FrodoKem976AesX25519,
        FrodoKem976ShakeX25519,
        FrodoKem976AesP384,
        FrodoKem976ShakeP384,
        FrodoKem1344AesX448,
        FrodoKem1344ShakeX448
    );
    let headings = "Type in `frodo::hybrid` | Feature | NIST category | Public key | Ciphertext";
    format!("| {headings} |\n|---|---|--:|--:|--:|\n{rows}")
}

/// Classical core-SVP bits for the primal and the dual hybrid attack, from
/// github.com/malb/lattice-estimator, commit 27a581b.
const LATTICE_ESTIMATOR: [(&str, f64, f64); 8] = [
    ("--set FrodoKEM-640-AES", 141.9, 146.6),
    ("--set FrodoKEM-976-AES", 206.4, 210.2),
    ("--set FrodoKEM-1344-AES", 271.6, 261.0),
    ("--set NewHope", 282.7, 288.6),
    ("--set NewHope-512-CCA", 112.4, 116.8),
    ("--set NewHope-1024-CCA", 259.0, 262.7),
    ("--set Cyclotomic631", 136.9, 142.8),
    ("-n 512 -q 251 --noise binomial:1", 148.9, 140.5),
];

fn comparison() -> String {
    let rows = LATTICE_ESTIMATOR.map(|(flags, primal, hybrid)| {
        let ours = parsed(flags)["cost"]["classical"].as_f64().unwrap();
        let (bold, ours) = (if hybrid < ours { "**" } else { "" }, ours.floor());
        format!("| `{flags}` | {ours} | {primal:.1} | {bold}{hybrid:.1}{bold} |\n")
    });
    let headings = "Set | Ours, rounded down | Its primal | Its dual hybrid";
    format!("| {headings} |\n|---|--:|--:|--:|\n{}", rows.concat())
}

/// One test for all, so that no two threads rewrite a page.
#[test]
fn the_tables_in_the_docs_are_current() {
    let output = printed("");
    let parts: Vec<&str> = output.split("\n\n").collect();
    let [deployable, _heading, research, legend] = parts[..] else { panic!("{output}") };
    keep_current("choosing.md", "hybrids", &hybrids());
    keep_current("choosing.md", "deployable", &format!("{deployable}\n\n{legend}"));
    keep_current("estimator.md", "research", research);
    keep_current("estimator.md", "comparison", &comparison());
}

#[test]
fn the_primal_attack_agrees_with_lattice_estimator() {
    for (flags, primal, _) in LATTICE_ESTIMATOR {
        let ours = parsed(flags)["primal"]["cost"]["classical"].as_f64().unwrap();
        assert_near(ours, primal, 0.5, flags);
    }
}

#[test]
fn flags_describe_the_same_sets_as_the_scheme_crates() {
    for (name, flags) in [
        (
            "newhope",
            "-n 1024 -q 12289 --noise binomial:16 --structure ring --reconciliation newhope:4",
        ),
        (
            "NewHope-512-CPA",
            "-n 512 -q 12289 --noise binomial:8 --structure ring --reconciliation repetition:2,3",
        ),
        (
            "Cyclotomic337",
            "-n 336 -q 32353 --noise uniform:5 --structure prime-ring --reconciliation hint:1",
        ),
        (
            "Frodo-Classical",
            "--n 592 --q 2^12 --noise table:1570,990,248,24,1 --sigma 1 --renyi-order 5 \
             --structure matrix:8 --reconciliation hint:2",
        ),
    ] {
        let (shipped, custom) = (parsed(&format!("--set {name}")), parsed(flags));
        for key in ["n", "q", "samples", "primal", "dual", "failure", "renyi", "message_bytes"] {
            assert_eq!(shipped[key], custom[key], "{name}: {key}");
        }
        assert!(custom["failure"]["log2"].is_number() && custom["name"].is_null());
    }
}

#[test]
fn json_has_the_figures() {
    let ntru = parsed("-n 743 -q 2048 --noise uniform:1 --samples 743 --convention newhope-table");
    assert_eq!([&ntru["primal"]["block_size"], &ntru["dual"]["block_size"]], [603, 600]);
    assert_eq!(ntru["cost"]["quantum"].as_f64().unwrap().floor(), 159.0);
    assert_eq!([&ntru["failure"], &ntru["message_bytes"]], [&Value::Null, &json!([])]);

    let forgery = &parsed("--set BLISS-B-128")["forgery"];
    assert_near(forgery["lattice"]["cost"]["classical"].as_f64().unwrap(), 104.0, 0.5, "BLISS");
    assert_near(forgery["quantum_search"].as_f64().unwrap(), 66.0, 0.5, "BLISS");

    let flags = "-n 512 -q 255111169 --noise gaussian:3.2 --structure ring --reconciliation";
    let zzdsd = parsed(&format!("{flags} zzdsd:1,31457.28,3.192"));
    assert_near(zzdsd["failure"]["log2"].as_f64().unwrap(), -69.9, 0.1, "ZZDSD");
    for how in ["signal", "decoding:1"] {
        assert_eq!(parsed(&format!("{flags} {how}"))["failure"]["never"], true);
    }
}

#[test]
fn text_states_assumptions_and_warns_of_weak_sets() {
    let nist = printed("--set NewHope-1024-CCA");
    assert!(nist.contains("257.0 classical, 233.1 quantum"), "{nist}");
    assert!(nist.contains("assumes that coefficients have independent errors"), "{nist}");
    assert!(!nist.contains("unsafe"), "{nist}");
    let bliss = printed("--set BLISS-B-128");
    assert!(bliss.contains("104.1 classical") && bliss.contains("65.9 quantum bits"), "{bliss}");
    let weak = printed("--set DXL-512");
    assert!(["do not deploy", "unsafe", "never"].iter().all(|word| weak.contains(word)), "{weak}");
}

#[test]
fn a_secret_that_is_nearly_always_zero_gets_a_warning_and_no_lattice_figure() {
    // Each of +1 and -1 has the chance e^-12.5, which makes 0.000145 bits an entry.
    let flags = "-n 8192 -q 12289 --noise gaussian:0.2";
    let (text, json) = (printed(flags), parsed(flags));
    assert!(text.contains("Guessing  1.2 classical, 0.6 quantum"), "{text}");
    // In 94% of the keys, every entry is zero.
    assert!(text.contains("guess all 8192: 0.1 classical"), "{text}");
    assert!(text.contains("Cheapest  0.1 classical"), "{text}");
    assert!(text.contains("unsafe") && !text.contains("block size"), "{text}");
    assert_near(json["guessing"]["classical"].as_f64().unwrap(), 1.189, 0.001, flags);
    for cost in [&json["primal"]["cost"], &json["dual"]["cost"]] {
        assert_eq!(*cost, json["cost"]);
    }
    assert!(text.contains(json["warnings"][0].as_str().unwrap()), "{json}");
    assert_eq!(parsed("--set NewHope-1024-CCA")["warnings"].to_string(), "[]");
}

#[test]
fn a_sparse_secret_gets_the_cost_of_guessing_its_zeros() {
    let flags = "-n 1024 -q 12289 --noise table:30,1";
    let (text, json) = (printed(flags), parsed(flags));
    assert!(json["cost"]["classical"].as_f64().unwrap() <= 112.0, "{json}");
    for attacker in ["classical", "quantum", "plausible"] {
        let guess = &json["zero_guessing"][attacker];
        for cost in [&json["cost"], &json["primal"]["cost"], &json["dual"]["cost"]] {
            assert_eq!(cost[attacker], guess["bits"], "{json}");
        }
        let figure = format!("{:.1} {attacker}", guess["bits"].as_f64().unwrap());
        let (zeros, block_size) = (&guess["zeros"], &guess["block_size"]);
        assert!(text.contains(&format!("guess {zeros}, then block size {block_size}: {figure}")));
        assert!(text.lines().any(|line| line.starts_with("Core-SVP") && line.contains(&figure)));
    }
    assert!(text.contains(json["warnings"][0].as_str().unwrap()), "{json}");
    assert!(text.contains("the model is rough"), "{text}");
    // The sparsest secret that is shipped.
    assert!(!printed("--set BLISS-B-128").contains("Zeros"));
}

#[test]
fn nonsense_is_refused_with_its_cause() {
    let noise = |noise| format!("-n 512 -q 97 --noise {noise}");
    let with = |flags| noise("binomial:2 ") + flags;
    for (arguments, cause) in [
        ("-n 0 -q 97 --noise binomial:2".into(), "n must be from 1 to 65536, got 0"),
        ("-n 65537 -q 97 --noise binomial:2".into(), "n must be from 1 to 65536, got 65537"),
        ("-n -1 -q 97 --noise binomial:2".into(), "invalid value '-1'"),
        ("-n 512 -q 1 --noise binomial:2".into(), "q must be at least 2"),
        ("-n 512 -q 2^64 --noise binomial:2".into(), "q must be below 2^64"),
        ("-n 512".into(), "--noise"),
        ("--samples 5".into(), "--n"),
        ("--set Kyber".into(), "no set is named Kyber"),
        ("--convention mine".into(), "expected standard"),
        (noise("uniform:49"), "wider than q = 97"),
        (noise("binomial:18446744073709551615"), "wider than q = 97"),
        (noise("gaussian:1e308"), "wider than q = 97"),
        (noise("gaussian:nan"), "sigma must be a positive number"),
        (noise("gaussian:0.1"), "almost always zero"),
        (noise("binomial:0"), "at least 1"),
        (noise("table:1,0"), "always zero"),
        (noise("table:1,-1"), "at least 0"),
        (noise("table:1,inf"), "finite"),
        (noise("poisson:3"), "expected binomial:K"),
        (with("--set NewHope"), "cannot be used with"),
        (with("--samples 0"), "at least 1 sample"),
        (with("--sigma 9"), "does not approximate"),
        (with("--sigma 1 --renyi-order 1"), "above 1"),
        (with("--structure ring"), "--reconciliation"),
        (with("--structure prime-ring --reconciliation signal"), "odd prime, got 513"),
        (with("--structure matrix:0 --reconciliation signal"), "columns"),
        (with("--structure matrix:8 --reconciliation newhope:4"), "needs the ring"),
        (with("--structure ring --reconciliation newhope:3"), "2 or 4"),
        (with("--structure ring --reconciliation hint:4294967295"), "too small"),
        (with("--structure ring --reconciliation repetition:4,8"), "under 8 bits"),
        (with("--structure ring --reconciliation zzdsd:2,1000,3"), "wider than q"),
    ] {
        let output = run(&arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{arguments}: {message}");
        assert!(message.contains(cause) && output.stdout.is_empty(), "{arguments}: {message}");
    }
}
