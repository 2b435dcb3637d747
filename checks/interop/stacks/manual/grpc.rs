use rustls_pq::{GroupPreference, TlsListener};
use tokio::net::TcpListener;
use tonic::service::Routes;

async fn serve(routes: Routes, socket: TcpListener, tls: GroupPreference) -> std::io::Result<()> {
    let mut config = rustls::ServerConfig::from(tls);
    config.alpn_protocols = vec![b"h2".into()];
    axum::serve(TlsListener::new(socket, config), routes.into_axum_router()).await
}
