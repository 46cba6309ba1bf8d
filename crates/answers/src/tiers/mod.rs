//! The answers about tiers, a module for each command, and what they share.

pub mod bounds;
pub mod columns;
pub mod days;
pub mod exports;
pub mod ledger;
pub mod max;
pub mod plan;
pub mod programs;
pub mod replay;
pub mod status;
pub mod summary;
