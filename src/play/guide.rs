//! How to play a game, in the sentences that its settings make.

use crate::rules::{Game, Scene, paragraph};

/// Tables of settings that every family has. The drawing shows the one, and
/// the others are no rules of the game.
const UNTOLD: [&str; 3] = ["board", "limits", "terms"];
/// An ending is part of the aim if its clauses have one of these words. The
/// others only say when play stops.
const DECISIVE: [&str; 6] = ["win", "wins", "won", "winner", "loses", "lost"];

pub struct Guide {
    /// How the game is won.
    pub aim: String,
    /// Each kind of piece as the board shows it, with what it does.
    pub pieces: Vec<(String, String)>,
    /// The rest, in a paragraph for each table of settings.
    pub play: Vec<String>,
}

/// Clauses that belong together, under the start of their settings' paths.
type Groups = Vec<(String, Vec<String>)>;

impl Guide {
    /// `start` gives the kinds of piece.
    pub fn of(game: &Game, start: &Scene) -> Guide {
        let endings = &game.components().endings;
        let kinds = Vec::from_iter(start.pieces.iter().filter_map(|piece| piece.kind.as_ref()));
        let (mut ends, mut pieces, mut play) = (Groups::new(), Groups::new(), Groups::new());
        for (path, clause) in game.clauses() {
            let (table, part) = (head(&path, 1), head(&path, 2));
            let name = part.rsplit('.').next().unwrap_or_default();
            let is_ending = |ending| [table, part].contains(&head(endings.setting(ending), 2));
            let kind = kinds
                .iter()
                .find(|(letter, kind)| name == letter.to_string() || name == kind);
            if endings.all().any(is_ending) {
                add(&mut ends, part, clause);
            } else if let Some((letter, name)) = kind {
                add(&mut pieces, &format!("{letter} {name}"), clause);
            } else if !UNTOLD.contains(&table) {
                add(&mut play, table, clause);
            }
        }
        let is_decisive = |(_, clauses): &(String, Vec<String>)| {
            let mut words = clauses.iter().flat_map(|clause| clause.split([' ', ',']));
            words.any(|word| DECISIVE.contains(&word))
        };
        let (aim, others): (Groups, Groups) = ends.into_iter().partition(is_decisive);
        let mut aim = Vec::from_iter(aim.into_iter().flat_map(|(_, clauses)| clauses));
        if aim.is_empty() {
            // The ruleset leaves it to its family's usual ending, which comes first.
            aim.extend(
                endings
                    .all()
                    .next()
                    .map(|ending| format!("the game is won by {}", endings.words(ending))),
            );
        }
        let play = play
            .iter()
            .chain(&others)
            .map(|(_, clauses)| paragraph(clauses));
        Guide {
            aim: paragraph(&aim),
            pieces: pieces
                .into_iter()
                .map(|(name, clauses)| (name, paragraph(&clauses)))
                .collect(),
            play: play.collect(),
        }
    }
}

/// The first `keys` of a dotted path. Two name a part, such as `end.blocked`.
fn head(path: &str, keys: usize) -> &str {
    path.match_indices('.')
        .nth(keys - 1)
        .map_or(path, |(end, _)| &path[..end])
}

fn add(groups: &mut Groups, name: &str, clause: String) {
    match groups.iter_mut().find(|(known, _)| known == name) {
        Some((_, clauses)) if clauses.contains(&clause) => {}
        Some((_, clauses)) => clauses.push(clause),
        None => groups.push((name.to_owned(), vec![clause])),
    }
}
