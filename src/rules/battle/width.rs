//! Chooses the narrowest sets of cells that hold a game's board.

use super::Battle;
use super::cells::{Cells, Wide};
use super::settings::{SETTINGS, Settings};
use crate::rules::board::Board;
use crate::rules::family::Compile;
use crate::rules::faults::Faults;
use crate::rules::setting::Setting;
use crate::rules::state::GameState;

/// One thing of a battle, by the size of its board.
#[derive(Clone, PartialEq)]
pub enum ByWidth<S, M, L> {
    Small(S),
    Medium(M),
    Large(L),
}

pub type AnyBattle = ByWidth<Box<Battle<u64>>, Box<Battle<u128>>, Box<Battle<Wide>>>;
pub type AnyBattleState<'g> =
    ByWidth<GameState<'g, Battle<u64>>, GameState<'g, Battle<u128>>, GameState<'g, Battle<Wide>>>;

impl Compile for AnyBattle {
    type Settings = Settings;

    const SETTINGS: &[&[Setting]] = SETTINGS;
    const SEATS: &str = "armies";
    const PIECES: &str = "setup";

    fn compile(settings: Settings, faults: &mut Faults) -> Option<AnyBattle> {
        let board = Board::compile(&settings.board, faults);
        let size = board.as_ref().map_or(0, Board::size);
        Some(if size <= u64::MOST {
            ByWidth::Small(Battle::compile(&settings, board, faults)?)
        } else if size <= u128::MOST {
            ByWidth::Medium(Battle::compile(&settings, board, faults)?)
        } else {
            let board = board.and_then(|board| board.at_most(Wide::MOST, faults));
            ByWidth::Large(Battle::compile(&settings, board, faults)?)
        })
    }
}
