//! How to play a game, in the sentences that its settings make.

use crate::rules::{Game, Scene};

/// Tables of settings that every family has. The drawing shows the one, and
/// the others are no rules of the game.
const UNTOLD: [&str; 3] = ["board", "limits", "terms"];

#[derive(Default)]
pub struct Guide {
    /// How the game is won.
    pub aim: Vec<String>,
    /// Each kind of piece as the board shows it, with what it does.
    pub pieces: Vec<(String, Vec<String>)>,
    /// The rest, in a paragraph for each table of settings.
    pub play: Vec<Vec<String>>,
}

impl Guide {
    /// `start` gives the kinds of piece.
    pub fn of(game: &Game, start: &Scene) -> Guide {
        let endings = &game.components().endings;
        let mut kinds = Vec::from_iter(start.pieces.iter().filter_map(|piece| piece.kind.as_ref()));
        kinds.sort();
        kinds.dedup();
        let mut guide = Guide::default();
        let (mut tables, mut pieces) = (Vec::new(), vec![Vec::new(); kinds.len()]);
        for (path, sentence) in game.sentences() {
            let mut keys = path.split('.');
            let (table, name) = (
                keys.next().unwrap_or_default(),
                keys.next().unwrap_or_default(),
            );
            let is_named =
                |(letter, kind): &&(char, String)| name == letter.to_string() || name == kind;
            let told = if endings
                .all()
                .any(|ending| is_part(&path, endings.setting(ending)))
            {
                &mut guide.aim
            } else if UNTOLD.contains(&table) {
                continue;
            } else if let Some(kind) = kinds.iter().position(is_named) {
                &mut pieces[kind]
            } else {
                let known = tables.iter().position(|known| known == table);
                let paragraph = known.unwrap_or_else(|| {
                    tables.push(table.to_owned());
                    guide.play.push(Vec::new());
                    tables.len() - 1
                });
                &mut guide.play[paragraph]
            };
            if !told.contains(&sentence) {
                told.push(sentence);
            }
        }
        let names = kinds
            .iter()
            .map(|(letter, name)| format!("{letter} {name}"));
        guide.pieces = names
            .zip(pieces)
            .filter(|(_, told)| !told.is_empty())
            .collect();
        guide
    }
}

/// Whether the setting at `path` is `setting`, lies below it, or stands beside it
/// in one named part, as `end.blocked.side` does beside `end.blocked.kind`.
fn is_part(path: &str, setting: &str) -> bool {
    let keys = || setting.split('.').take(2);
    path.split('.').take(keys().count()).eq(keys())
}
