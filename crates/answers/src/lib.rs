//! Chalker's answers: a typed question gives a typed [`Answer`], with its JSON, words and pictures.
//!
//! This crate is internal to Chalker, and may change in any release. The commands, the page and the
//! npm package all ask it, and bring the files, the time and the solved tables themselves.
#![allow(
    missing_docs,
    reason = "internal, so only what a name cannot say is documented"
)]

mod answer;
pub mod choice;
pub mod darts;
pub mod format;
pub mod input;
mod notes;
mod parallel;
mod recent;
pub mod tiers;

pub use answer::{Answer, NoSolution};
pub use notes::{Note, Notes};
pub use recent::Recent;
