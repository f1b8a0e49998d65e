//! Marks on a map that merge as it is zoomed out, so that none hides another.
//!
//! A level stands for a scale. Level 0 is the nearest, and each further one
//! keeps marks √2 times as far apart.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

/// How far apart marks are kept at level 0, in the map's units: some 600 m.
pub const FINEST: f64 = 0.25;
/// At which the whole world is in view on a small screen.
pub const LAST_LEVEL: u8 = 24;

pub struct Cluster {
    /// Indices of the points. It stands on the first.
    pub members: Vec<usize>,
    /// Those at which it is drawn.
    pub levels: RangeInclusive<u8>,
}

/// The first level at which marks are this far apart.
pub fn level(distance: f64) -> u8 {
    let level = (2.0 * (distance / FINEST).log2()).ceil();
    level.clamp(0.0, LAST_LEVEL.into()) as u8
}

/// Every cluster of every level. The nearest levels are merged further where
/// they would have more than `most`.
pub fn clusters(points: &[(f64, f64)], most: usize) -> Vec<Cluster> {
    let mut past = Vec::new();
    let mut current = Vec::from_iter((0..points.len()).map(|point| (vec![point], 0)));
    for level in 0..=LAST_LEVEL {
        // Until there are few enough, no level has been drawn.
        let is_drawn = level > 0 && current.len() <= most;
        current.sort_by_key(|(members, _)| Reverse(members.len()));
        let groups = group(points, current, FINEST * 2f64.powf(f64::from(level) / 2.0));
        let merge = |mut group: Vec<(Vec<usize>, u8)>| {
            if group.len() == 1 {
                return group.remove(0);
            }
            let members = Vec::from_iter(group.iter().flat_map(|(members, _)| members).copied());
            if !is_drawn {
                return (members, 0);
            }
            past.extend(group.into_iter().map(|(members, since)| Cluster {
                members,
                levels: since..=level - 1,
            }));
            (members, level)
        };
        current = groups.into_iter().map(merge).collect();
    }
    past.extend(current.into_iter().map(|(members, since)| Cluster {
        members,
        levels: since..=LAST_LEVEL,
    }));
    past
}

/// Each joins a group whose first is nearer than `apart`, or else starts one.
fn group<T>(
    points: &[(f64, f64)],
    clusters: Vec<(Vec<usize>, T)>,
    apart: f64,
) -> Vec<Vec<(Vec<usize>, T)>> {
    let mut groups: Vec<Vec<(Vec<usize>, T)>> = Vec::new();
    let mut grid: FxHashMap<(i64, i64), Vec<usize>> = FxHashMap::default();
    for cluster in clusters {
        let (x, y) = points[cluster.0[0]];
        let (column, row) = ((x / apart).floor() as i64, (y / apart).floor() as i64);
        let around =
            (-1..=1).flat_map(|across| (-1..=1).map(move |up| (column + across, row + up)));
        let mut near = around
            .filter_map(|square| grid.get(&square))
            .flatten()
            .copied();
        let host = near.find(|&group| {
            let first = points[groups[group][0].0[0]];
            (first.0 - x).hypot(first.1 - y) < apart
        });
        match host {
            Some(group) => groups[group].push(cluster),
            None => {
                grid.entry((column, row)).or_default().push(groups.len());
                groups.push(vec![cluster]);
            }
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scattered(count: u32) -> Vec<(f64, f64)> {
        let point = |n: u32| (f64::from(n * n % 977) * 0.7, f64::from(n * 31 % 113) * 0.3);
        (0..count).map(point).collect()
    }

    #[test]
    fn at_every_level_each_point_is_in_one_cluster_and_none_is_too_near_another() {
        let points = scattered(300);
        let all = clusters(&points, 1000);
        assert!(all.len() < 2 * points.len());
        for level in 0..=LAST_LEVEL {
            let drawn = Vec::from_iter(all.iter().filter(|one| one.levels.contains(&level)));
            let mut members = Vec::from_iter(drawn.iter().flat_map(|one| one.members.clone()));
            members.sort_unstable();
            assert_eq!(members, Vec::from_iter(0..points.len()));
            for (index, one) in drawn.iter().enumerate() {
                for other in &drawn[..index] {
                    let (a, b) = (points[one.members[0]], points[other.members[0]]);
                    let apart = FINEST * 2f64.powf(f64::from(level) / 2.0);
                    assert!((a.0 - b.0).hypot(a.1 - b.1) >= apart);
                }
            }
        }
    }

    #[test]
    fn a_crowd_is_merged_even_at_the_nearest_level() {
        let all = clusters(&scattered(3000), 200);
        let nearest = Vec::from_iter(all.iter().filter(|one| one.levels.contains(&0)));
        assert!((2..=200).contains(&nearest.len()));
        assert_eq!(
            nearest.iter().map(|one| one.members.len()).sum::<usize>(),
            3000
        );
    }
}
