//! The band against Floyd–Warshall on the whole graph.

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use super::{Band, HEAVIEST_PATH, Limit, Link};

/// All distances, or `None` where there is a negative cycle.
fn all_pairs(periods: usize, cap: Option<i64>, limits: &[Limit]) -> Option<Vec<Vec<Option<i128>>>> {
    let mut distance = vec![vec![None; periods + 1]; periods + 1];
    let lower = |cell: &mut Option<i128>, weight: Option<i128>| {
        *cell = cell.iter().copied().chain(weight).min();
    };
    let background = (0..periods).map(|start| Limit {
        start,
        end: start + 1,
        least: 0,
        most: cap,
    });
    for limit in background.chain(limits.iter().copied()) {
        lower(
            &mut distance[limit.start][limit.end],
            limit.most.map(i128::from),
        );
        lower(
            &mut distance[limit.end][limit.start],
            Some(-i128::from(limit.least)),
        );
    }
    for via in 0..=periods {
        lower(&mut distance[via][via], Some(0));
        for from in 0..=periods {
            for to in 0..=periods {
                let through = distance[from][via].zip(distance[via][to]);
                lower(&mut distance[from][to], through.map(|(a, b)| a + b));
            }
        }
        if (0..=periods).any(|vertex| distance[vertex][vertex].is_some_and(|round| round < 0)) {
            return None;
        }
    }
    Some(distance)
}

/// Limits around a true spend, a few of them nudged off it, so that conflicts are long and narrow.
fn random_band(rng: &mut SmallRng) -> Band {
    let periods = rng.random_range(1..=26);
    let window = rng.random_range(1..=7);
    let cap = rng.random_bool(0.6).then(|| rng.random_range(0..=9));
    let spend: Vec<i64> = (0..periods)
        .map(|_| rng.random_range(0..=cap.unwrap_or(9)))
        .collect();
    let slack = rng.random_range(0..=3);
    let nudges = [0.0, 0.05, 0.2][rng.random_range(0..3)];
    let shares = [
        (1, rng.random_range(0.0..0.5)),
        (window, rng.random_range(0.4..1.0)),
        (window, 0.05),
    ];
    // The largest scale brings the heaviest bands close to the limit.
    let scale = [1, HEAVIEST_PATH / 5000][rng.random_range(0..2)];
    let mut limits = Vec::new();
    for end in 1..=periods {
        for (length, share) in shares {
            if !rng.random_bool(share) {
                continue;
            }
            let start = usize::saturating_sub(end, length);
            let mut sum: i64 = spend[start..end].iter().sum();
            if rng.random_bool(nudges) {
                sum += rng.random_range(-6..=6);
            }
            limits.push(Limit {
                start,
                end,
                least: scale * (sum - rng.random_range(0..=slack)),
                most: rng
                    .random_bool(0.9)
                    .then(|| scale * (sum + rng.random_range(0..=slack))),
            });
        }
    }
    Band::new(periods, cap.map(|cap| cap * scale), limits).unwrap()
}

fn assert_meets(band: &Band, sums: &[i64]) {
    assert_eq!(sums.len(), band.periods + 1);
    for pair in sums.windows(2) {
        assert!((0..=band.cap.unwrap_or(i64::MAX)).contains(&(pair[1] - pair[0])));
    }
    for limit in &band.limits {
        let spend = sums[limit.end] - sums[limit.start];
        assert!((limit.least..=limit.most.unwrap_or(i64::MAX)).contains(&spend));
    }
}

fn assert_irreducible_negative_cycle(band: &Band, links: &[Link]) {
    let mut weight = 0;
    let mut cover = vec![0; band.periods];
    for &link in links {
        let (periods, sign, amount) = match link {
            Link::Least(i) => (
                band.limits[i].start..band.limits[i].end,
                -1,
                band.limits[i].least,
            ),
            Link::Most(i) => (
                band.limits[i].start..band.limits[i].end,
                1,
                band.limits[i].most.unwrap(),
            ),
            Link::Cap(period) => (period..period + 1, 1, band.cap.unwrap()),
            Link::NotNegative(period) => (period..period + 1, -1, 0),
        };
        weight += sign * amount;
        cover[periods].iter_mut().for_each(|times| *times += sign);
    }
    assert!(
        weight < 0 && cover.iter().all(|&times| times == 0),
        "{band:?} {links:?}"
    );

    let limits: Vec<Limit> = links
        .iter()
        .filter_map(Link::limit)
        .map(|i| band.limits[i])
        .collect();
    for dropped in 0..limits.len() {
        let mut rest = limits.clone();
        rest.remove(dropped);
        assert!(
            all_pairs(band.periods, band.cap, &rest).is_some(),
            "{band:?} {links:?}"
        );
    }
    let crosses_cap = links.iter().any(|link| matches!(link, Link::Cap(_)));
    assert_eq!(
        crosses_cap,
        all_pairs(band.periods, None, &limits).is_some()
    );
}

#[test]
fn bounds_spends_and_conflicts_agree_with_floyd_warshall() {
    let mut rng = SmallRng::seed_from_u64(20413);
    let (mut possible, mut long_conflicts) = (0, 0);
    for _ in 0..12_000 {
        let band = random_band(&mut rng);
        let expected = all_pairs(band.periods, band.cap, &band.limits);
        assert_eq!(band.is_possible(), expected.is_some(), "{band:?}");
        let solved = match band.solve() {
            Ok(solved) => solved,
            Err(contradiction) => {
                let links = band.explain(contradiction);
                assert_irreducible_negative_cycle(&band, &links);
                let clash = band.solve_sparsely().err().unwrap();
                assert_irreducible_negative_cycle(&band, &clash.explain());
                long_conflicts += usize::from(links.iter().filter_map(Link::limit).count() > 5);
                continue;
            }
        };
        possible += 1;
        let expected = expected.unwrap();
        let distance =
            |from: usize, to: usize| expected[from][to].map(|d| i64::try_from(d).unwrap());
        let ranges = (0..band.periods).map(|t| (-distance(t + 1, t).unwrap(), distance(t, t + 1)));
        assert_eq!(solved.ranges(), ranges.collect::<Vec<_>>(), "{band:?}");

        let first = rng.random_range(0..band.periods);
        let cheapest = solved.cheapest();
        assert_meets(&band, &cheapest);
        assert_eq!(Some(cheapest[first]), distance(band.periods, first));
        let dearest = solved.dearest_from(first);
        let sparse = band.solve_sparsely().ok().unwrap();
        assert_eq!(sparse.ranges(), solved.ranges(), "{band:?}");
        assert_eq!(
            (&sparse.cheapest(), &sparse.dearest_from(first)),
            (&cheapest, &dearest)
        );
        dearest.iter().for_each(|sums| assert_meets(&band, sums));
        assert_eq!(
            dearest.map(|sums| -sums[first]),
            distance(first, band.periods)
        );
    }
    assert!(
        possible > 1000 && long_conflicts > 50,
        "{possible} {long_conflicts}"
    );
}
