//! Checkout routes, worked out from the rules and the throw model.

mod advice;
mod chooser;
mod convention;
mod hand;
mod hits;
mod odds;
mod router;
#[cfg(test)]
mod tests;

pub use advice::{Fallback, Route, RouteAdvice};
pub use router::{RouteError, Router};
