//! The fewest packs that meet every demand, each bought as late as it can be.
//!
//! Demands are met in order of their ends, and what one lacks is bought in its latest periods with
//! room. That is cheapest: in any plan, a pack that this demand needs can move to a later period of
//! it, where it serves every demand still to come that it served before. Takes linear time.

use std::ops::Range;

/// These periods need so many packs between them.
pub(super) struct Demand {
    pub periods: Range<usize>,
    pub packs: i128,
}

/// The packs to buy in each period, given the room in each. Neither end of a demand may come before
/// that of the one before it, and each must fit in the room of its periods.
pub(super) fn latest_cover(rooms: &[i128], demands: impl Iterator<Item = Demand>) -> Vec<i128> {
    let mut packs = vec![0; rooms.len()];
    let mut with_room: Vec<usize> = Vec::new();
    let (mut counted, mut held) = (0..0, 0);
    for demand in demands {
        held -= packs[counted.start..demand.periods.start]
            .iter()
            .sum::<i128>();
        with_room.extend(counted.end..demand.periods.end);
        counted = demand.periods;
        while held < demand.packs {
            let period = with_room.pop().expect("each demand fits in its periods");
            let bought = (demand.packs - held).min(rooms[period] - packs[period]);
            packs[period] += bought;
            held += bought;
            if packs[period] < rooms[period] {
                with_room.push(period);
            }
        }
    }
    packs
}
