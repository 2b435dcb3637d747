//! Other projects' servers and proxies, each on a loopback port of its own.

use std::fs;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::os::fd::OwnedFd;
use std::process::Command;

use rcgen::SignatureAlgorithm;
use rustls::pki_types::CertificateDer;
use tempfile::{TempDir, tempdir};

use crate::support::{Process, command, listen, outcome, write_certificates_for};

/// A running server or proxy.
pub(super) struct Server {
    pub(super) process: Process,
    pub(super) address: SocketAddr,
}

impl Drop for Server {
    /// With SIGTERM, since SIGKILL would leave nginx's worker running.
    fn drop(&mut self) {
        let child = &mut self.process.child;
        let kill = Command::new("sh").arg("-c").arg(format!("kill {}", child.id())).status();
        if kill.is_ok_and(|status| status.success()) {
            let _ = child.wait();
        }
    }
}

/// A folder with a certificate for localhost, in which servers run.
pub(super) struct Site {
    folder: TempDir,
    pub(super) ca: CertificateDer<'static>,
}

/// How much of a hello a proxy can hold.
#[derive(Clone, Copy)]
pub(super) enum Buffer {
    Default,
    /// The setting in the manual.
    Raised,
}

impl Site {
    pub(super) fn new(key: &'static SignatureAlgorithm) -> Self {
        let folder = tempdir().unwrap();
        let (_, ca) = write_certificates_for(&folder, key);
        Self { folder, ca }
    }

    /// The example server, on a `GroupPreference`.
    pub(super) fn frodo(&self) -> Server {
        let program = env!("CARGO_BIN_EXE_https_server");
        let options = "--cert server.pem --key server.key --fallback";
        let (process, option) = listen(&mut command(program, &self.folder, options));
        Server { process, address: option.trim_start_matches("--address ").parse().unwrap() }
    }

    pub(super) fn openssl(&self, options: &str) -> Server {
        let arguments =
            format!("s_server -accept 127.0.0.1:0 -cert server.pem -key server.key -www {options}");
        let process = Process::start(&mut command("/usr/bin/openssl", &self.folder, &arguments));
        Server { address: process.line_after("ACCEPT ").parse().unwrap(), process }
    }

    pub(super) fn boringssl(&self) -> Server {
        let triplet = outcome(&mut command("cc", &self.folder, "-print-multiarch")).unwrap();
        let libraries = format!("/usr/lib/{}/android", triplet.trim());
        self.write("server.c", include_str!("boringssl_server.c"));
        let arguments = format!(
            "-Wall -Wextra -Werror -isystem /usr/include/android server.c -o boringssl_server \
             -L{libraries} -Wl,-rpath,{libraries} -lssl -lcrypto"
        );
        outcome(&mut command("cc", &self.folder, &arguments)).unwrap();
        let program = self.folder.path().join("boringssl_server");
        on_a_socket(|_| command(program, &self.folder, "server.pem server.key"))
    }

    pub(super) fn go(&self, options: &str) -> Server {
        let program = std::env::var("FRODO_GO_SERVER").expect("checks/run tls-peers sets it");
        on_a_socket(|_| command(program, &self.folder, &format!("{options} server.pem server.key")))
    }

    /// Passes connections for localhost to `backend`, and drops any other.
    pub(super) fn nginx(&self, buffer: Buffer, backend: &Server) -> Server {
        let (backend, module) =
            (backend.address, unpacked("usr/lib/nginx/modules/ngx_stream_module.so"));
        let setting = match buffer {
            Buffer::Default => "",
            Buffer::Raised => "preread_buffer_size 32k;",
        };
        on_a_socket(|address| {
            let file = self.write(
                &format!("nginx-{}.conf", address.port()),
                &format!(
                    "load_module {module};
                     daemon off; pid {address}.pid; error_log stderr;
                     events {{}}
                     stream {{
                         map $ssl_preread_server_name $backend {{ localhost {backend}; }}
                         server {{ listen {address}; ssl_preread on; proxy_pass $backend; {setting} }}
                     }}"
                ),
            );
            let mut nginx = command(unpacked("usr/sbin/nginx"), &self.folder, "-e stderr -c");
            // The variable lists the descriptors of inherited sockets.
            nginx.arg(file).arg("-p").arg(self.folder.path()).env("NGINX", "0;");
            nginx
        })
    }

    /// Passes connections for localhost to `backend`, and drops any other.
    pub(super) fn haproxy(&self, buffer: Buffer, backend: &Server) -> Server {
        let backend = backend.address;
        let setting = match buffer {
            Buffer::Default => "",
            Buffer::Raised => "tune.bufsize 32768",
        };
        on_a_socket(|address| {
            let file = self.write(
                &format!("haproxy-{}.cfg", address.port()),
                &format!(
                    "global
                         maxconn 100
                         {setting}
                     defaults
                         mode tcp
                         timeout connect 60s
                         timeout client 60s
                         timeout server 60s
                     frontend by_name
                         bind fd@0
                         tcp-request inspect-delay 60s
                         tcp-request content accept if {{ req.ssl_hello_type 1 }}
                         use_backend site if {{ req.ssl_sni -i localhost }}
                     backend site
                         server only {backend}\n"
                ),
            );
            let mut haproxy = command(unpacked("usr/sbin/haproxy"), &self.folder, "-db -f");
            haproxy.arg(file);
            haproxy
        })
    }

    fn write(&self, name: &str, text: &str) -> std::path::PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, text).unwrap();
        path
    }
}

/// A file of the proxies' packages.
fn unpacked(path: &str) -> String {
    let folder = std::env::var("FRODO_PROXIES").expect("checks/run tls-peers sets FRODO_PROXIES");
    format!("{folder}/{path}")
}

/// Starts a server with a listening socket as its standard input, so that no other test can take
/// the port and no client has to wait for it.
fn on_a_socket(command: impl FnOnce(SocketAddr) -> Command) -> Server {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = listener.local_addr().unwrap();
    Server { process: Process::reading(&mut command(address), OwnedFd::from(listener)), address }
}
