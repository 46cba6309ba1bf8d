//! The fewest packs that meet every demand, each bought as late as it can be.
//!
//! Demands are met in order of their ends, and what one lacks is bought in its latest periods with
//! room. That is cheapest: in any plan, a pack that this demand needs can move to a later period of
//! it, where it serves every demand still to come that it served before. Takes linear time.

use std::ops::Range;

/// These periods need so much between them, in whole packs.
pub(super) struct Demand {
    pub periods: Range<usize>,
    pub amount: i128,
}

/// What to pay in each period, given the room in each, unless a demand does not fit. Neither end of
/// a demand may come before that of the one before it.
pub(super) fn latest_cover(
    rooms: &[i128],
    demands: impl Iterator<Item = Demand>,
) -> Option<Vec<i128>> {
    let mut paid = vec![0; rooms.len()];
    let mut with_room: Vec<usize> = Vec::new();
    let (mut counted, mut held) = (0..0, 0);
    for demand in demands {
        held -= paid[counted.start..demand.periods.start]
            .iter()
            .sum::<i128>();
        with_room.extend(counted.end..demand.periods.end);
        counted = demand.periods;
        while held < demand.amount {
            let period = with_room.pop().filter(|period| counted.contains(period))?;
            let bought = (demand.amount - held).min(rooms[period] - paid[period]);
            paid[period] += bought;
            held += bought;
            if paid[period] < rooms[period] {
                with_room.push(period);
            }
        }
    }
    Some(paid)
}
