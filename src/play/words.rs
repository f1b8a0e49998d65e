//! What is happening at a match, in words, the same for every view.

use crate::rules::{Entry, EntryKind, InForce, Limit, Match, Outcome, Turn};

/// `White` for `white`.
pub fn capital(text: &str) -> String {
    let mut chars = text.chars();
    let first = chars.next().into_iter().flat_map(char::to_uppercase);
    first.chain(chars).collect()
}

/// `red, green and black`
pub fn listed(items: &[impl AsRef<str>]) -> String {
    let items = Vec::from_iter(items.iter().map(AsRef::as_ref));
    match items.split_last() {
        Some((last, first @ [_, ..])) => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}

/// `Red to throw.`, `Red to play 5.`, `White wins by checkmate.`
pub fn status(current: &Match) -> String {
    let name = |seat| capital(current.seat_name(seat));
    let mut status = match (current.turn(), current.throw()) {
        (Turn::Over(outcome), _) => format!("{}.", capital(&result(current, outcome))),
        (Turn::Throw(seat), _) => format!("{} to throw.", name(seat)),
        (Turn::Move(seat), Some(throw)) => format!("{} to play the throw {throw}.", name(seat)),
        (Turn::Move(seat), None) => format!("{} to move.", name(seat)),
    };
    let scores = (0..).zip(current.scores().unwrap_or_default());
    let scores: Vec<String> = scores
        .filter(|&(_, score)| score > 0)
        .map(|(seat, score)| format!("{} {score}", current.seat_name(seat)))
        .collect();
    if !scores.is_empty() {
        status += &format!(" Score: {}.", scores.join(", "));
    }
    status
}

/// `Red and Yellow are allies`, for each team of the seats that are playing.
pub fn allies(current: &Match) -> Vec<String> {
    let (components, seats) = (current.game.components(), current.seats());
    let team = |&seat: &u8| {
        let partners = seats
            .iter()
            .filter(|&&other| components.are_partners(seat, other));
        let partners = Vec::from_iter(partners.copied());
        let names = Vec::from_iter(
            partners
                .iter()
                .map(|&seat| capital(current.seat_name(seat))),
        );
        (partners.len() > 1 && partners[0] == seat)
            .then(|| format!("{} are allies", listed(&names)))
    };
    seats.iter().filter_map(team).collect()
}

/// `white wins by checkmate`
pub fn result(current: &Match, outcome: Outcome) -> String {
    let components = current.game.components();
    let reason = components.endings.words(outcome.ending);
    let Some(winner) = outcome.winner else {
        return match current.limit() {
            Some(limit) => stopped(limit),
            None => format!("drawn by {reason}"),
        };
    };
    let team =
        (0..components.seats.len() as u8).filter(|&seat| components.are_partners(winner, seat));
    match &team.map(|seat| current.seat_name(seat)).collect::<Vec<_>>()[..] {
        [alone] => format!("{alone} wins by {reason}"),
        team => format!("{} win by {reason}", team.join(" and ")),
    }
}

fn stopped(limit: Limit) -> String {
    let limit = match limit {
        Limit::Repetitions(times) => format!("{times} times the same position"),
        Limit::QuietMoves(moves) => format!("{moves} moves without a capture or other progress"),
        Limit::Moves(moves) => format!("{moves} moves"),
    };
    format!("stopped at the ruleset's limit of {limit}, which is no rule of the game")
}

/// `Ashva c1 to d3`, `throws 6,5,1`, `passes`.
pub fn deed(entry: &Entry) -> String {
    let labels: Vec<&str> = entry
        .gestures
        .iter()
        .map(|gesture| gesture.label.as_str())
        .collect();
    match entry.kind {
        EntryKind::Throw => format!("throws {}", entry.text),
        EntryKind::Pass | EntryKind::ForcedPass => "passes".to_owned(),
        EntryKind::Move => labels.join("; "),
    }
}

/// The rules that the last move used, and that which ended the game, each with
/// what it did.
pub fn rules_used<'g>(current: &Match<'g>) -> Vec<(String, InForce<'g>)> {
    let last = current.entries().iter().rfind(|entry| !entry.is_throw());
    let components = current.game.components();
    let events = components.events.iter();
    let used = events.filter(|&(event, _)| last.is_some_and(|last| last.events.has(event)));
    let ending = current.outcome().map(|outcome| {
        let setting = components.endings.setting(outcome.ending);
        let setting = current.limit().map_or(setting, |limit| limit.setting());
        (result(current, outcome), setting)
    });
    let used = used
        .map(|(_, happening)| (happening.what.clone(), happening.setting.as_str()))
        .chain(ending);
    let rules = |(what, setting): (String, &str)| {
        let under = current.game.rules_under(setting).into_iter();
        under.map(move |in_force| (what.clone(), in_force))
    };
    used.flat_map(rules).collect()
}
