//! The page as people use it, on a phone and on a laptop. Run with `-- --ignored`.
//!
//! They run in Chromium, against `chalker serve`. `CHALKER_BROWSER=firefox` takes the other browser,
//! and `CHALKER_SITE=FOLDER` the static site that `cargo xtask site` wrote there.

mod darts;
mod driver;
mod host;
mod kept;
mod launch;
mod slips;
mod tiers;
mod tiers_shop;
mod tiers_slips;
