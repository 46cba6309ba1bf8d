//! Accepting connections, and turning away those that stall or that ask for another site.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use axum::middleware::map_request_with_state;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

use super::lane::Failure;
use super::limits::PAUSE;

/// Serves for ever. `axum::serve` would do, but it sets no time for a header to arrive in.
pub async fn serve(
    mut listener: TcpListener,
    name: &str,
    mut routes: Router,
) -> anyhow::Result<()> {
    if listener.local_addr()?.ip().is_loopback() {
        routes = routes.layer(map_request_with_state(Arc::<str>::from(name), local_only));
    }
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PAUSE);
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        let service = TowerToHyperService::new(routes.clone());
        tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
    }
}

/// Any site can point its own name at this computer, and so have its scripts read the answers.
async fn local_only(State(name): State<Arc<str>>, request: Request) -> Result<Request, Failure> {
    let is_local = |authority: Authority| {
        let host = authority.host().trim_end_matches('.').to_ascii_lowercase();
        let is_own = |ip: IpAddr| ip.is_loopback() || ip.is_unspecified();
        host.trim_matches(['[', ']']).parse().is_ok_and(is_own)
            || host.rsplit('.').next() == Some("localhost")
            || host.eq_ignore_ascii_case(&name)
    };
    let host = request.headers().get(header::HOST);
    if host.is_none_or(|host| Authority::try_from(host.as_bytes()).is_ok_and(is_local)) {
        return Ok(request);
    }
    let words = "Chalker answers only at localhost. For other names, start it with --host 0.0.0.0.";
    Err(Failure(StatusCode::FORBIDDEN, words.to_owned()))
}
