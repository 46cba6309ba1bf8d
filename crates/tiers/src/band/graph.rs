//! A band as a plain graph, searched by Dijkstra's method.
//!
//! Edges can weigh less than zero. But against any sums that meet them all, each has some slack,
//! which cannot, and the path with the least slack is the shortest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cycle::Link;
use super::limits::Band;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    pub weight: i64,
    pub link: Link,
}

/// Whether a search follows edges, or goes against them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Along,
    Against,
}

pub(super) struct Graph {
    edges: Vec<Edge>,
    /// For each way and vertex: the vertex at the other end, the weight, and the edge's index.
    exits: [Vec<Vec<(u32, i64, u32)>>; 2],
    /// They meet every edge. They are `i128` because fitting them to one edge after another drifts.
    pub sums: Vec<i128>,
}

impl Band {
    /// The edges that keep a period's spend from zero to the cap.
    pub(super) fn edges_of_period(&self, period: usize) -> impl Iterator<Item = Edge> {
        let (from, to) = (period, period + 1);
        let cap = self.cap.filter(|_| period >= self.uncapped);
        let cap = cap.map(|weight| Edge {
            from,
            to,
            weight,
            link: Link::Cap(period),
        });
        let link = Link::NotNegative(period);
        cap.into_iter().chain([Edge {
            from: to,
            to: from,
            weight: 0,
            link,
        }])
    }

    pub(super) fn edges_of_limit(&self, index: usize) -> impl Iterator<Item = Edge> {
        let limit = self.limits[index];
        let (from, to) = (limit.start, limit.end);
        let most = limit.most.map(|weight| Edge {
            from,
            to,
            weight,
            link: Link::Most(index),
        });
        let link = Link::Least(index);
        most.into_iter().chain([Edge {
            from: to,
            to: from,
            weight: -limit.least,
            link,
        }])
    }
}

impl Graph {
    pub fn new(vertices: usize) -> Self {
        Self {
            edges: Vec::new(),
            exits: [vec![Vec::new(); vertices], vec![Vec::new(); vertices]],
            sums: vec![0; vertices],
        }
    }

    /// The sums must already meet the edge.
    pub fn add(&mut self, edge: Edge) {
        let index = self.edges.len() as u32;
        self.exits[Way::Along as usize][edge.from].push((edge.to as u32, edge.weight, index));
        self.exits[Way::Against as usize][edge.to].push((edge.from as u32, edge.weight, index));
        self.edges.push(edge);
    }

    pub fn slack(&self, edge: &Edge) -> i128 {
        self.sums[edge.from] + i128::from(edge.weight) - self.sums[edge.to]
    }

    /// Each neighbour of a vertex, with the slack of the edge between them and its index.
    #[inline]
    pub fn neighbours(&self, vertex: usize, way: Way) -> impl Iterator<Item = (usize, i128, u32)> {
        let own = self.sums[vertex];
        self.exits[way as usize][vertex]
            .iter()
            .map(move |&(other, weight, index)| {
                let gap = own - self.sums[other as usize];
                let gap = if way == Way::Along { gap } else { -gap };
                (other as usize, gap + i128::from(weight), index)
            })
    }
}

/// One search, and memory that the next can use again.
pub(super) struct Search {
    /// The least slack of a path to each vertex, or `i128::MAX` if none was found.
    pub slacks: Vec<i128>,
    pub reached: Vec<usize>,
    entered_by: Vec<u32>,
    queue: BinaryHeap<Reverse<(i128, u32)>>,
    /// Those as near as the vertex last taken from the queue. Most edges have no slack.
    level: Vec<usize>,
}

/// How far a search goes.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub way: Way,
    /// Paths with this much slack are not followed.
    pub within: i128,
    /// It stops once it knows the best path to this vertex.
    pub target: Option<usize>,
}

impl Search {
    pub fn new(graph: &Graph) -> Self {
        Self {
            slacks: vec![i128::MAX; graph.sums.len()],
            reached: Vec::new(),
            entered_by: vec![0; graph.sums.len()],
            queue: BinaryHeap::new(),
            level: Vec::new(),
        }
    }

    /// Searches from each source, which starts with some slack, over the edges that are `open`.
    /// Gives the slack of the best path to the target, if there is one within reach.
    pub fn run(
        &mut self,
        graph: &Graph,
        sources: impl IntoIterator<Item = (usize, i128)>,
        Reach {
            way,
            mut within,
            target,
        }: Reach,
        open: impl Fn(&Edge) -> bool,
    ) -> Option<i128> {
        self.reached
            .drain(..)
            .for_each(|vertex| self.slacks[vertex] = i128::MAX);
        self.queue.clear();
        self.level.clear();
        for (vertex, slack) in sources {
            self.slacks[vertex] = slack;
            self.reached.push(vertex);
            self.queue.push(Reverse((slack, vertex as u32)));
        }
        while let Some(Reverse((slack, nearest))) = self.queue.pop() {
            self.level
                .extend((self.slacks[nearest as usize] == slack).then_some(nearest as usize));
            while let Some(vertex) = self.level.pop().filter(|_| slack < within) {
                for (next, more, edge) in graph.neighbours(vertex, way) {
                    let total = slack + more;
                    if total >= within.min(self.slacks[next]) || !open(&graph.edges[edge as usize])
                    {
                        continue;
                    } else if self.slacks[next] == i128::MAX {
                        self.reached.push(next);
                    }
                    (self.slacks[next], self.entered_by[next]) = (total, edge);
                    match more {
                        _ if Some(next) == target => within = total,
                        0 => self.level.push(next),
                        _ => self.queue.push(Reverse((total, next as u32))),
                    }
                }
            }
            if slack >= within {
                break;
            }
        }
        Some(self.slacks[target?]).filter(|&slack| slack < i128::MAX)
    }

    /// The links of the path that the last search found, along the edges.
    pub fn path(&self, graph: &Graph, source: usize, mut vertex: usize) -> Vec<Link> {
        let mut links = Vec::new();
        while vertex != source {
            let edge = graph.edges[self.entered_by[vertex] as usize];
            links.push(edge.link);
            vertex = edge.from;
        }
        links
    }
}
