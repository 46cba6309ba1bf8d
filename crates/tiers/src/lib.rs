//! Loyalty tiers set by spend over a rolling window.
