//! Every route, and the headers that every response has.

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::map_response;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use chalker_page::darts::{self, Tables};
use chalker_page::{Fields, Reply, assets, paths, tiers};

use super::duels::Background;
use super::lane::{Failure, Lane};
use super::{limits, upload};
use crate::clock::now;
use crate::duels::CacheArg;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; \
    frame-ancestors 'none'";

struct Server {
    tables: Arc<Tables>,
    taps: Lane,
    solves: Lane,
    uploads: Lane,
}

type Shared = State<Arc<Server>>;

pub fn all(cache: CacheArg) -> Router {
    let mut router = Router::new().route(paths::TIERS, get(tiers_query).post(tiers_form));
    for path in [paths::SETUP, paths::LEG, paths::AIM, paths::CHART] {
        router = router.route(path, get(darts_view));
    }
    for &(name, kind, text) in assets::ALL {
        let asset = get(([(header::CONTENT_TYPE, kind)], text));
        router = router.route(&format!("/assets/{name}"), asset);
    }
    let server = Server {
        tables: Arc::new(Tables::new(Background::new(cache))),
        taps: Lane::new(limits::TAPS),
        solves: Lane::new(limits::SOLVES),
        uploads: Lane::new(limits::UPLOADS),
    };
    router
        .fallback(async || over_http(chalker_page::not_found()))
        .layer(DefaultBodyLimit::max(chalker_page::limits::BODY_MIB << 20))
        .layer(map_response(guard))
        .with_state(Arc::new(server))
}

async fn darts_view(State(server): Shared, uri: Uri) -> Result<Response, Failure> {
    let tables = Arc::clone(&server.tables);
    let reply = move || darts::reply(&tables, uri.path(), &query(&uri));
    Ok(over_http(match server.taps.run(reply).await? {
        Reply::Now(response) => response,
        Reply::AfterSolve(solve) => server.solves.run(solve).await?,
    }))
}

async fn tiers_query(State(server): Shared, uri: Uri) -> Result<Response, Failure> {
    let fields = query(&uri);
    if fields.given("ask").is_none() {
        return Ok(over_http(tiers::unasked(fields, &now())));
    }
    let answer = || tiers::answered(fields, None, &now());
    server.uploads.run(answer).await.map(over_http)
}

async fn tiers_form(State(server): Shared, request: Request) -> Result<Response, Failure> {
    upload::check_length(request.headers())?;
    let (fields, file) = upload::receive(request).await?;
    let answer = move || tiers::answered(fields, file.as_deref(), &now());
    server.uploads.run(answer).await.map(over_http)
}

fn query(uri: &Uri) -> Fields {
    Fields::from_query(uri.query().unwrap_or_default())
}

fn over_http(response: chalker_page::Response) -> Response {
    match response {
        chalker_page::Response::Redirect(to) => Redirect::to(&to).into_response(),
        chalker_page::Response::Html(status, page) => {
            let status = StatusCode::from_u16(status).unwrap_or_default();
            (status, Html(page.into_string())).into_response()
        }
    }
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
