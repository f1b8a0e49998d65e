//! Games, positions and moves as the commands print them.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use crate::check::Library;
use crate::cli::catalogue::terminal::{FAINT, HIGHLIGHT, STRONG, safe, write_wrapped};
use crate::play::{draw, words};
use crate::rules::{Choice, Game, Illegal, InForce, Match, Turn};

/// The warning of a conjecture or a proposal, which comes before all else.
pub fn write_warning(out: &mut dyn Write, game: &Game) -> io::Result<()> {
    let warning = game.ruleset.header.warning();
    warning.map_or(Ok(()), |warning| {
        write_wrapped(
            out,
            "",
            &format!("{HIGHLIGHT}{}{HIGHLIGHT:#}", safe(&warning)),
        )
    })
}

/// The warning, and then which rules these are.
pub fn write_heading(out: &mut dyn Write, game: &Game) -> io::Result<()> {
    write_warning(out, game)?;
    let title = safe(&game.ruleset.header.title);
    write_wrapped(
        out,
        "",
        &format!(
            "{STRONG}{title}{STRONG:#} {FAINT}({}){FAINT:#}",
            identity(game)
        ),
    )
}

/// `shikaar 0123456789abcdef, freeze-range=adjacent`
pub fn identity(game: &Game) -> String {
    let changed: String = game
        .changed_choices()
        .iter()
        .map(|choice| format!(", {choice}"))
        .collect();
    format!("{} {}{changed}", game.id(), game.ruleset.hash())
}

pub fn write_board(out: &mut dyn Write, current: &Match) -> io::Result<()> {
    write!(out, "{}", draw::text(&current.scene()))?;
    writeln!(out, "{}", safe(&words::status(current)))
}

/// The last move: `3. Red throws 5: e7e6, Pawn e7 to e6`.
pub fn last_move(current: &Match) -> String {
    let (throw, entry) = match current.entries() {
        [] => return String::new(),
        [.., entry] if entry.is_throw() => {
            return format!(
                "{} {}",
                words::capital(current.seat_name(entry.seat)),
                words::deed(entry)
            );
        }
        [.., throw, entry] if throw.is_throw() => (format!(" {}", words::deed(throw)), entry),
        [.., entry] => (String::new(), entry),
    };
    let seat = words::capital(current.seat_name(entry.seat));
    let deed = if entry.is_pass() {
        String::new()
    } else {
        format!("  {FAINT}{}{FAINT:#}", safe(&words::deed(entry)))
    };
    format!(
        "{}. {seat}{throw}: {STRONG}{}{STRONG:#}{deed}",
        current.moves_made(),
        entry.text
    )
}

/// A rule with its basis, and its source or its reason.
pub fn rule_with_source(library: &Library, game: &Game, in_force: InForce) -> String {
    let support = library.support(game, in_force);
    let source = in_force
        .rule
        .basis
        .reason()
        .map_or_else(|| support.sources(), str::to_owned);
    let basis = words::capital(support.basis.name());
    let mut text = format!(
        "Rule {}: {}\n{basis}: {source}",
        in_force.name(),
        in_force.rule.text
    );
    text.extend(support.open.iter().map(|open| format!("\nOpen: {open}")));
    safe(&text).into_owned()
}

/// Why a move was refused, with the rule that it breaks if one can be named.
pub fn illegal(library: &Library, game: &Game, illegal: &Illegal) -> String {
    let broken = (illegal.refusal.setting.iter()).flat_map(|setting| game.rules_under(setting));
    let rules = broken.map(|in_force| format!("\n{}", rule_with_source(library, game, in_force)));
    format!("{}{}", safe(&illegal.to_string()), String::from_iter(rules))
}

/// The keys that say which rules were played.
pub fn game_json(game: &Game) -> Map<String, Value> {
    let readings = game
        .choices()
        .into_iter()
        .map(|Choice { reading, option }| (reading, option.into()));
    let keys = [
        ("ruleset", json!(game.id())),
        ("hash", json!(game.ruleset.hash())),
        ("readings", Value::Object(readings.collect())),
        ("warning", json!(game.ruleset.header.warning())),
    ];
    keys.into_iter()
        .map(|(key, value)| (key.to_owned(), value))
        .collect()
}

/// The legal moves; or when a throw is due, the throws, which `--moves` takes
/// in the same way.
pub fn choices(current: &Match) -> Vec<String> {
    match (current.turn(), &current.game.components().dice) {
        (Turn::Throw(_), Some(dice)) => {
            dice.throws.iter().map(|throw| throw.text.clone()).collect()
        }
        _ => current.moves(),
    }
}

pub fn match_json(current: &Match) -> Value {
    let components = current.game.components();
    let (turn, awaiting) = match current.turn() {
        Turn::Throw(seat) => (Some(seat), Some("throw")),
        Turn::Move(seat) => (Some(seat), Some("move")),
        Turn::Over(_) => (None, None),
    };
    let dice = components.dice.iter().filter(|_| awaiting == Some("throw"));
    let chances = dice.flat_map(|dice| {
        dice.throws.iter().map(|throw| {
            (
                throw.text.clone(),
                json!(f64::from(throw.weight) / f64::from(dice.total())),
            )
        })
    });
    let scores = current.scores().map(|scores| {
        components
            .seats
            .iter()
            .cloned()
            .zip(scores.map(Value::from))
            .collect::<Map<_, _>>()
    });
    let name = |seat| current.seat_name(seat);
    let mut all = json!({
        "position": current.position(),
        "moves": choices(current),
        "result": current.outcome().map(|outcome| json!({"winner": outcome.winner.map(name), "reason": components.reason(outcome.ending)})),
        "turn": turn.map(name),
        "awaiting": awaiting,
        "chances": chances.collect::<Map<_, _>>(),
        "scores": scores,
        "warning": current.game.ruleset.header.warning(),
    });
    for (key, value) in current.details() {
        all[key] = value;
    }
    all
}
