//! Every route, and the headers that every response has.

use axum::Router;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::map_response;
use axum::response::Response;
use axum::routing::{MethodRouter, get};
use maud::{Markup, html};

use super::{darts, shell, tiers};
use crate::darts::duel::CacheArg;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; \
    frame-ancestors 'none'";

const STYLES: &str = concat!(
    include_str!("assets/base.css"),
    include_str!("assets/darts.css"),
    include_str!("assets/tiers.css"),
);

pub fn all(cache: CacheArg) -> Router {
    let script = |text| asset("text/javascript; charset=utf-8", text);
    Router::new()
        .merge(darts::routes(cache))
        .merge(tiers::routes())
        .route("/assets/page.css", asset("text/css; charset=utf-8", STYLES))
        .route("/assets/page.js", script(include_str!("assets/page.js")))
        .route("/assets/aim.js", script(include_str!("assets/aim.js")))
        .route("/assets/leg.js", script(include_str!("assets/leg.js")))
        .route("/assets/tiers.js", script(include_str!("assets/tiers.js")))
        .route("/assets/swap.js", script(include_str!("assets/swap.js")))
        .route(
            "/assets/icon.svg",
            asset("image/svg+xml", include_str!("assets/icon.svg")),
        )
        .fallback(not_found)
        .layer(map_response(guard))
}

fn asset(kind: &'static str, text: &'static str) -> MethodRouter {
    get(([(header::CONTENT_TYPE, kind)], text))
}

async fn not_found() -> (StatusCode, Markup) {
    let view = html! { h1 { "There is nothing at this address" } };
    let page = shell::page("Not found", &shell::halves(), view);
    (StatusCode::NOT_FOUND, page)
}

async fn guard(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        (response.headers_mut()).insert(name, HeaderValue::from_static(value));
    }
    response
}
