//! `moves`, `board` and `perft`: questions about one position.

use std::io::Write;

use clap::Args;
use serde_json::json;

use super::choose::{Chosen, Start};
use super::narrate;
use crate::cli::catalogue::terminal;
use crate::cli::{Context, Outcome};
use crate::play::{draw, words};
use crate::rules::{Game, Piece, Turn, by_family};

#[derive(Args)]
pub struct Moves {
    #[command(flatten)]
    chosen: Chosen,
    #[command(flatten)]
    start: Start,
}

#[derive(Args)]
pub struct Board {
    #[command(flatten)]
    chosen: Chosen,
    #[command(flatten)]
    start: Start,
    /// Print an SVG figure
    #[arg(long)]
    svg: bool,
}

#[derive(Args)]
pub struct Perft {
    #[command(flatten)]
    chosen: Chosen,
    /// How many moves; every throw is followed, and is not counted
    #[arg(value_parser = clap::value_parser!(u8).range(..=64))]
    depth: u8,
    #[command(flatten)]
    start: Start,
}

/// Where the output is bare data, the warning goes to standard error.
fn warn(game: &Game) {
    game.ruleset
        .header
        .warning()
        .into_iter()
        .for_each(terminal::note);
}

impl Moves {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let (library, game) = self.chosen.open(context)?;
        let current = self.start.begin(&library, &game)?;
        if context.json {
            return terminal::print_json(&narrate::match_json(&current));
        }
        warn(&game);
        match current.turn() {
            Turn::Move(_) => {}
            Turn::Over(_) => terminal::note(words::status(&current)),
            Turn::Throw(_) => terminal::note(format_args!(
                "{} These are the throws; --throw lists the moves of one.",
                words::status(&current)
            )),
        }
        terminal::print(|out| {
            narrate::choices(&current)
                .iter()
                .try_for_each(|text| writeln!(out, "{text}"))
        })
    }
}

impl Board {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let (library, game) = self.chosen.open(context)?;
        let current = self.start.begin(&library, &game)?;
        if self.svg {
            return terminal::print(|out| writeln!(out, "{}", draw::plate(&current).into_string()));
        }
        if context.json {
            let scene = current.scene();
            let piece = |piece: &Piece| {
                let (letter, name) = piece.kind.clone().unzip();
                let (cell, army) = (
                    scene.board.name(piece.cell),
                    piece.army.map(|army| &scene.armies[army]),
                );
                json!({"cell": cell, "army": army, "letter": letter, "name": name, "count": piece.count, "step": piece.step})
            };
            let mut board = narrate::match_json(&current);
            board["pieces"] = scene.pieces.iter().map(piece).collect();
            let name = |cell| scene.board.name(cell);
            board["places"] = scene.board.all().map(name).collect();
            let links = scene.board.links().into_iter();
            board["links"] = links.map(|(a, b)| json!([name(a), name(b)])).collect();
            return terminal::print_json(&board);
        }
        terminal::print(|out| {
            narrate::write_warning(out, &game)?;
            narrate::write_board(out, &current)?;
            writeln!(out, "{}", current.position())
        })
    }
}

impl Perft {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let (library, game) = self.chosen.open(context)?;
        let current = self.start.begin(&library, &game)?;
        warn(&game);
        let count = by_family!(current.state(), state => state.perft(self.depth.into()));
        terminal::print(|out| writeln!(out, "{count}"))
    }
}
