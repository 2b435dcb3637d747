//! Bursts of password logins through reqwest, with every limit at its default.

use std::convert::Infallible;
use std::sync::mpsc;

use frodo_stacks::{Result, SERVER_ID};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use rustls_pq::pake::{
    Credentials, MemoryStore, Outcome, PakeAcceptor, PakeConnector, Parties, PasswordKey, Record,
    Stretching, Verifier,
};
use tokio::net::TcpListener;
use tokio::task::JoinSet;

async fn serve(listener: TcpListener, acceptor: PakeAcceptor) {
    while let Ok((socket, peer)) = listener.accept().await {
        let acceptor = acceptor.clone();
        tokio::spawn(async move {
            let (stream, user) = acceptor.accept(socket, peer).await.unwrap();
            let greet = |_| async { Ok::<_, Infallible>(hyper::Response::new(user.to_string())) };
            // Each request then needs a login of its own.
            let mut http = http1::Builder::new();
            http.keep_alive(false).serve_connection(TokioIo::new(stream), service_fn(greet)).await
        });
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn all_of_five_bursts_of_64_requests_succeed() -> Result {
    let parties = Parties::new(b"alice", SERVER_ID.as_bytes());
    let record = Record::new(PasswordKey::from_bytes(&[7; 32]), &parties, &Stretching::new())?;
    let connector = PakeConnector::v2(SERVER_ID);
    let (store, (log, outcomes)) = (MemoryStore::new(), mpsc::channel());
    store.insert_account("alice", Verifier::new(&record)?)?;
    let acceptor = PakeAcceptor::v2(SERVER_ID, store);
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let url = format!("https://{}/", listener.local_addr()?);
    tokio::spawn(serve(listener, acceptor.on_attempt(move |it| _ = log.send(it.outcome()))));

    let alice = Credentials::new("alice", record.key().clone())?;
    let http = reqwest::Client::builder().no_proxy();
    let http = http.tls_backend_preconfigured(connector.client_config(&alice)).build()?;
    for _ in 0..5 {
        let requests = (0..64).map(|_| http.get(&url).send());
        let pages = requests.map(|request| async { request.await?.text().await });
        for page in JoinSet::from_iter(pages).join_all().await {
            assert_eq!(page?, "alice");
        }
    }
    assert_eq!(Vec::from_iter(outcomes.try_iter()), [Outcome::LoggedIn; 320]);
    assert_eq!(alice.failures_left(), 10);
    Ok(())
}
