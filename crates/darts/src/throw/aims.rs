//! The points that can be aimed at.

use std::ops::RangeInclusive;

/// Aims are the whole-millimetre points within this many millimetres of the centre.
pub const AIM_RADIUS: i32 = 225;

/// An aim's x and y.
pub(crate) type Spot = (i32, i32);

/// The x of the aims at height `y`.
pub(crate) fn aims_at(y: i32) -> RangeInclusive<i32> {
    match (AIM_RADIUS * AIM_RADIUS - y * y).checked_isqrt() {
        Some(reach) => -reach..=reach,
        None => RangeInclusive::new(1, 0),
    }
}
