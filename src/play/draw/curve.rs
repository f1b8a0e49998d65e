//! The course of a line that is not straight.

use std::f64::consts::TAU;

use crate::rules::{Board, Line, distance};

type Point = (f64, f64);

/// An arc is drawn as straight pieces, each turning by about this much.
const SMOOTH: f64 = TAU / 96.0;

/// The positions that a line passes through, close together where it curves.
pub fn course(board: &Board, line: &Line) -> Vec<Point> {
    let (places, count) = (&line.places, line.places.len());
    let xy = |index: usize| board.xy(places[index % count]);
    if !line.curved {
        return (0..count).map(xy).collect();
    }
    let mut points = vec![xy(0)];
    for index in 0..count - usize::from(!line.closed) {
        let is_last = !line.closed && index + 2 == count;
        let first = index - usize::from(is_last);
        points.extend(arc(
            xy(index),
            xy(index + 1),
            [0, 1, 2].map(|n| xy(first + n)),
        ));
    }
    points
}

/// The lowest and the highest position of a place or a curve, each way.
pub fn bounds(board: &Board) -> [Point; 2] {
    let curves = board.lines().iter().filter(|line| line.curved);
    let widen = |[low, high]: [Point; 2], (x, y): Point| {
        [(low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y))]
    };
    curves
        .flat_map(|line| course(board, line))
        .fold(board.extent(), widen)
}

/// The way from one point to another, round the circle that passes through three.
fn arc(from: Point, to: Point, [a, b, c]: [Point; 3]) -> Vec<Point> {
    let (b, c) = ((b.0 - a.0, b.1 - a.1), (c.0 - a.0, c.1 - a.1));
    let turn = 2.0 * (b.0 * c.1 - b.1 * c.0);
    if turn.abs() < 1e-3 {
        return vec![to];
    }
    let (to_b, to_c) = (b.0 * b.0 + b.1 * b.1, c.0 * c.0 + c.1 * c.1);
    let centre = (
        a.0 + (c.1 * to_b - b.1 * to_c) / turn,
        a.1 + (b.0 * to_c - c.0 * to_b) / turn,
    );
    let angle = |(x, y): Point| (y - centre.1).atan2(x - centre.0);
    let sweep = turn.signum() * (turn.signum() * (angle(to) - angle(from))).rem_euclid(TAU);
    let (radius, pieces) = (distance(centre, from), (sweep.abs() / SMOOTH).ceil());
    let point = |piece: u8| {
        let (sin, cos) = (angle(from) + sweep * f64::from(piece) / pieces).sin_cos();
        (centre.0 + radius * cos, centre.1 + radius * sin)
    };
    (1..=pieces as u8).map(point).collect()
}
