//! The page's routes.

pub const SETUP: &str = "/";
pub const LEG: &str = "/darts";
pub const AIM: &str = "/darts/aim";
pub const CHART: &str = "/darts/chart";
pub const TIERS: &str = "/tiers";
