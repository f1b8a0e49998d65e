//! The commands that play, explain and check games.

mod bundle;
mod checking;
mod counts;
mod experiments;
mod history;
mod own_games;
mod pinning;
mod playing;
mod positions;
mod questions;
mod race;
mod released;
mod sowing;

use crate::support::Desk;

/// The legal moves that `moves` prints for these arguments.
fn moves(desk: &Desk, args: &[&str]) -> Vec<String> {
    let out = desk.ok(&[&["moves"], args].concat());
    out.lines().map(str::to_owned).collect()
}
