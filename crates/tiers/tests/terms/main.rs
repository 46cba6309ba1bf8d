//! Programs that mix calendar periods, holds, reviews, delays, grace and backdated refunds.

mod examples;
mod files;
mod standing;
mod twin;
