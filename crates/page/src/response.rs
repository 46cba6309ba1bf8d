//! What a request gets.

use maud::Markup;

pub enum Response {
    /// With its HTTP status.
    Html(u16, Markup),
    Redirect(String),
}

pub enum Reply {
    Now(Response),
    /// Work that is too slow for a tap to wait behind.
    AfterSolve(Box<dyn FnOnce() -> Response + Send>),
}
