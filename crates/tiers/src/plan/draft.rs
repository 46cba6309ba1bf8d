//! The least payments that keep some window totals above floors and below ceilings.
//!
//! Let `paid(x)` be the further payments before period `x`. A floor, a ceiling and a period's room
//! each bound a difference of two such sums, so one solution is least at every `x`. A draft is that
//! solution, kept as the few points at which it had to be raised. Drafts share their older points,
//! so copying one costs nothing.

use std::ops::Range;

use super::course::Course;
use super::horizon::Sums;

/// The newest item of a list in a [`Pool`], or none.
type List = Option<u32>;

/// Lists that share their tails.
struct Pool<T>(Vec<(T, List)>);

impl<T: Copy> Pool<T> {
    fn push(&mut self, older: List, item: T) -> List {
        self.0.push((item, older));
        Some(self.0.len() as u32 - 1)
    }

    fn split(&self, list: List) -> Option<(T, List)> {
        list.map(|newest| self.0[newest as usize])
    }

    fn newest_first(&self, list: List) -> impl Iterator<Item = T> {
        std::iter::successors(self.split(list), |&(_, older)| self.split(older))
            .map(|(item, _)| item)
    }
}

/// `paid(at)` is at least `paid`. Along a list, both fall.
#[derive(Clone, Copy)]
struct Point {
    at: usize,
    paid: i128,
}

/// `paid(to)` is at least `paid(from) + by`.
#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    to: usize,
    by: i128,
}

/// From this period until the next ceiling, the window total is below `limit`, if there is one.
#[derive(Clone, Copy)]
struct Ceiling {
    period: usize,
    limit: Option<i64>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Draft {
    /// All its payments together.
    pub cost: i128,
    points: List,
    floors: List,
    ceilings: List,
}

pub(super) struct Drafts<'a> {
    course: &'a Course<'a>,
    /// For each period, those whose payments count in its window, and its total without them.
    pub windows: Vec<(Range<usize>, i128)>,
    room: Sums,
    points: Pool<Point>,
    floors: Pool<Edge>,
    ceilings: Pool<Ceiling>,
    /// Whether a limit is met once and then forgotten. Such a draft may break its limits, but costs
    /// no more than one that keeps them.
    forgets: bool,
    /// About how many points have been visited.
    pub work: u64,
}

impl<'a> Drafts<'a> {
    pub fn new(course: &'a Course<'a>, forgets: bool) -> Self {
        let windows = course.horizon.periods().map(|period| {
            let window = course.horizon.window(period);
            (course.payable(&window), course.fixed.over(&window))
        });
        Self {
            course,
            windows: windows.collect(),
            room: Sums::of(course.rooms.iter().copied()),
            points: Pool(Vec::new()),
            floors: Pool(Vec::new()),
            ceilings: Pool(Vec::new()),
            forgets,
            work: 0,
        }
    }

    /// The payments before a period. What a later point needs spills back as far as room forces it.
    pub fn paid(&mut self, draft: &Draft, at: usize) -> i128 {
        let mut paid = 0;
        for point in self.points.newest_first(draft.points) {
            self.work += 1;
            if point.at <= at {
                return paid.max(point.paid);
            }
            paid = paid.max(point.paid - self.room.over(&(at..point.at)));
        }
        paid
    }

    /// Whether `draft` has paid no more than `other` at any time from `since` on.
    pub fn is_no_dearer(&mut self, draft: &Draft, other: &Draft, since: usize) -> bool {
        self.work += 1;
        let mut rest = draft.points.filter(|_| draft.cost <= other.cost);
        while let Some((point, older)) = self.points.split(rest) {
            if point.paid > self.paid(other, point.at.max(since)) {
                return false;
            }
            rest = older.filter(|_| point.at > since);
        }
        draft.cost <= other.cost
    }

    /// The draft with the window total of `period` below `limit`, and of later periods once they
    /// [pass](Self::passing) it. Where paying more does no harm, there is no need.
    pub fn below(&mut self, mut draft: Draft, period: usize, limit: Option<i64>) -> Draft {
        if !self.course.horizon.can_overpay() {
            return draft;
        }
        let older = draft.ceilings.filter(|_| !self.forgets);
        draft.ceilings = self.ceilings.push(older, Ceiling { period, limit });
        draft
    }

    /// The draft with the window total of `period` under its newest ceiling, if that can be.
    pub fn passing(&mut self, draft: Draft, period: usize) -> Option<Draft> {
        match self
            .ceilings
            .split(draft.ceilings)
            .and_then(|(ceiling, _)| ceiling.limit)
        {
            Some(limit) => self.meeting(draft, self.under(period, limit)?, period),
            None => Some(draft),
        }
    }

    /// The draft with a total of `least` or more over `window`, if that can be.
    pub fn reaching(&mut self, draft: Draft, window: &Range<usize>, least: i64) -> Option<Draft> {
        let short = i128::from(least) - self.course.fixed.over(window);
        if short <= 0 {
            return Some(draft);
        }
        let Range {
            start: from,
            end: to,
        } = self.course.payable(window);
        let edge = Edge {
            from,
            to,
            by: self.course.horizon.up_to_step(short),
        };
        let mut draft = self.meeting(draft, edge, window.end)?;
        if !self.forgets {
            draft.floors = self.floors.push(draft.floors, edge);
        }
        Some(draft)
    }

    /// What keeps a period's window total below `limit`, unless the fixed spend alone reaches it.
    fn under(&self, period: usize, limit: i64) -> Option<Edge> {
        let (payable, fixed) = &self.windows[period];
        let by = self
            .course
            .horizon
            .up_to_step(fixed + 1 - i128::from(limit));
        (by <= 0).then_some(Edge {
            from: payable.end,
            to: payable.start,
            by,
        })
    }

    /// Meets a new edge, and then again every floor, and every ceiling of the periods before `end`,
    /// that this disturbs. If that comes round to the new edge's start, they contradict each other.
    fn meeting(&mut self, mut draft: Draft, edge: Edge, end: usize) -> Option<Draft> {
        let start = self.paid(&draft, edge.from);
        let mut disturbed = self.raise(&mut draft, edge)?;
        while disturbed < usize::MAX {
            if self.paid(&draft, edge.from) > start {
                return None;
            } else if self.forgets {
                break;
            }
            let (mut ceilings, mut later) = (draft.ceilings, end);
            while let Some((ceiling, older)) =
                self.ceilings.split(ceilings).filter(|_| later >= disturbed)
            {
                while later > ceiling.period && later >= disturbed {
                    later -= 1;
                    if let Some(limit) = ceiling.limit {
                        let lowest = self.raise(&mut draft, self.under(later, limit)?)?;
                        disturbed = disturbed.min(lowest);
                    }
                }
                ceilings = older;
            }
            let floors = self.floors.newest_first(draft.floors);
            let floors: Vec<Edge> = floors.take_while(|floor| floor.to >= disturbed).collect();
            disturbed = usize::MAX;
            for floor in floors.into_iter().rev() {
                disturbed = disturbed.min(self.raise(&mut draft, floor)?);
            }
        }
        (self.paid(&draft, edge.from) == start).then_some(draft)
    }

    /// Meets one edge. Gives the first `x` at which that raised `paid(x)`, or else `usize::MAX`.
    fn raise(&mut self, draft: &mut Draft, edge: Edge) -> Option<usize> {
        let (at, paid) = (edge.to, self.paid(draft, edge.from) + edge.by);
        if paid <= self.paid(draft, at) {
            return Some(usize::MAX);
        } else if paid > self.room.over(&(0..at)) {
            return None;
        }
        let mut lowest = at;
        while paid - self.room.over(&(lowest - 1..at)) > self.paid(draft, lowest - 1) {
            lowest -= 1;
        }
        let (mut newer, mut list) = (Vec::new(), draft.points);
        while let Some((point, older)) = self.points.split(list).filter(|(point, _)| point.at >= at)
        {
            newer.extend((point.paid > paid).then_some(point));
            list = older;
        }
        let points = [Point { at, paid }]
            .into_iter()
            .chain(newer.into_iter().rev());
        draft.points = points.fold(list, |list, point| self.points.push(list, point));
        draft.cost = draft.cost.max(paid);
        Some(lowest)
    }

    /// The payment in each period.
    pub fn payments(&self, draft: &Draft) -> Vec<i128> {
        let rooms = &self.course.rooms;
        let mut points = self.points.newest_first(draft.points).peekable();
        let (mut payments, mut by_end) = (vec![0; rooms.len()], draft.cost);
        for period in (0..rooms.len()).rev() {
            while points.next_if(|point| point.at > period).is_some() {}
            let before = points
                .peek()
                .map_or(0, |point| point.paid)
                .max(by_end - rooms[period]);
            (payments[period], by_end) = (by_end - before, before);
        }
        payments
    }
}
