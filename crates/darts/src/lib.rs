//! Exact answers for x01 darts.
