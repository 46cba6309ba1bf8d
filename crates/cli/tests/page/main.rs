//! `chalker serve`, over HTTP and in a browser. Only the browser's tests are ignored by default.

mod aim;
mod browser;
mod darts;
mod limits;
mod server;
mod shop;
mod tiers;
