//! An HTTPS client on reqwest.

use std::net::IpAddr;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use frodo_stacks::{ClientOptions, Login, Result, SERVER_ID, exit};
use rustls_pq::pake::{Credentials, PakeConnector};

/// Fetches a page over post-quantum TLS and prints it.
#[derive(Parser)]
struct Options {
    #[command(flatten)]
    client: ClientOptions,
    #[command(flatten)]
    login: Login,
}

#[tokio::main]
async fn main() -> ExitCode {
    exit(fetch(Options::parse()).await)
}

async fn fetch(Options { client, login }: Options) -> Result {
    let tls = match login.user_and_password()? {
        Some((user, password)) => {
            let credentials = Credentials::from_password(user, &password, SERVER_ID)?;
            PakeConnector::v2(SERVER_ID).client_config(&credentials)
        }
        None => client.config()?,
    };
    let http = reqwest::Client::builder()
        .tls_backend_preconfigured(tls)
        .resolve(&client.name, client.address)
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none())
        .timeout(Duration::from_secs(30))
        .build()?;
    // reqwest does not resolve a name that is an IP address, so that must be the one given.
    let url = match client.name.parse::<IpAddr>() {
        Ok(ip) if ip == client.address.ip() => format!("https://{}/", client.address),
        Ok(_) => return Err("an IP address in --name must be the one in --address".into()),
        Err(_) => format!("https://{}:{}/", client.name, client.address.port()),
    };
    print!("{}", http.get(url).send().await?.error_for_status()?.text().await?);
    Ok(())
}
