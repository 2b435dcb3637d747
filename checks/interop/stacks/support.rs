//! Child processes, certificate files, and TLS configurations.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Once;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use frodo_examples::Identity;
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::pki_types::CertificateDer;
use rustls_pq::GroupPreference;
use tempfile::TempDir;

pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

/// `program` with the words of `arguments`, to run in `folder`.
pub(crate) fn command(program: impl AsRef<Path>, folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    command.current_dir(folder).args(arguments.split_whitespace()).env_remove("FRODO_PASSWORD");
    command
}

/// What the command prints if it succeeds, or its complaint.
pub(crate) fn outcome(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[track_caller]
pub(crate) fn assert_fails(outcome: Result<String, String>, cause: &str) {
    let complaint = outcome.unwrap_err();
    assert!(complaint.contains(cause), "{complaint}");
}

/// A running child, ended on drop.
pub(crate) struct Process {
    pub(crate) child: Child,
    lines: Receiver<String>,
}

impl Process {
    pub(crate) fn start(command: &mut Command) -> Self {
        Self::reading(command, Stdio::piped())
    }

    pub(crate) fn reading(command: &mut Command, input: impl Into<Stdio>) -> Self {
        let mut child = command.stdin(input).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Self { child, lines }
    }

    /// Skips to the line that starts with `prefix`, and returns the rest of it.
    #[track_caller]
    pub(crate) fn line_after(&self, prefix: &str) -> String {
        let mut skipped = Vec::new();
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            match line.strip_prefix(prefix) {
                Some(rest) => return rest.to_owned(),
                None => skipped.push(line),
            }
        }
        panic!("no line starts with {prefix:?} in {skipped:#?}");
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Starts one of the example servers on a free port, and returns the option that reaches it.
pub(crate) fn listen(command: &mut Command) -> (Process, String) {
    let server = Process::start(command.args(["--address", "127.0.0.1:0"]));
    let address = server.line_after("Listening on ");
    (server, format!("--address {address}"))
}

/// Makes the fallback provider the default of the process.
pub(crate) fn install_fallback() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| rustls_pq::provider_with_fallback().install_default().unwrap());
}

/// The page that reqwest gets from `server`, whose certificate is for localhost.
pub(crate) async fn fetch(
    tls: rustls::ClientConfig,
    server: SocketAddr,
) -> reqwest::Result<String> {
    let client = reqwest::Client::builder().tls_backend_preconfigured(tls);
    let client = client.resolve("localhost", server).no_proxy().timeout(PATIENCE).build()?;
    client.get(format!("https://localhost:{}/", server.port())).send().await?.text().await
}

/// A server for any client, TLS 1.2 included.
pub(crate) fn preference(identity: &Identity) -> GroupPreference {
    let preference = GroupPreference::build(|provider| {
        rustls::ServerConfig::builder_with_provider(provider.into())
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(identity.chain.clone(), identity.key.clone_key())
    });
    preference.unwrap()
}

/// Writes `trusted/ca.pem`, and `server.pem` and `server.key` for localhost, signed by it.
pub(crate) fn write_certificates(folder: &TempDir) -> (Identity, CertificateDer<'static>) {
    write_certificates_for(folder, &rcgen::PKCS_ECDSA_P256_SHA256)
}

/// The same, with a server key of this kind.
pub(crate) fn write_certificates_for(
    folder: &TempDir,
    algorithm: &'static rcgen::SignatureAlgorithm,
) -> (Identity, CertificateDer<'static>) {
    let mut ca = CertificateParams::default();
    ca.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    ca.key_usages = vec![rcgen::KeyUsagePurpose::KeyCertSign];
    ca.distinguished_name.push(DnType::CommonName, "Test CA");
    let ca = CertifiedIssuer::self_signed(ca, KeyPair::generate().unwrap()).unwrap();

    let key = KeyPair::generate_for(algorithm).unwrap();
    let server = CertificateParams::new(["localhost".to_owned(), "127.0.0.1".to_owned()]).unwrap();
    let server = server.signed_by(&key, &ca).unwrap();

    fs::create_dir(folder.path().join("trusted")).unwrap();
    for (file, label, der) in [
        ("trusted/ca.pem", "CERTIFICATE", &ca.der()[..]),
        ("server.pem", "CERTIFICATE", server.der()),
        ("server.key", "PRIVATE KEY", key.serialized_der()),
    ] {
        fs::write(folder.path().join(file), pem::encode(&pem::Pem::new(label, der))).unwrap();
    }
    let key = key.serialize_der().try_into().unwrap();
    (Identity { chain: vec![server.der().clone()], key }, ca.der().clone())
}
