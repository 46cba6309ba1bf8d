//! This computer's clock.

use chalker_answers::tiers::days::Now;
use jiff::Timestamp;
use jiff::tz::TimeZone;

pub fn now() -> Now {
    Now {
        time: Timestamp::now(),
        zone: TimeZone::system(),
    }
}
