//! Editing a game, and renaming it.

use super::{Edit, Job, field_named};
use crate::catalogue::target::written;
use crate::catalogue::wording::shell_word;
use crate::catalogue::{Error, Result};
use crate::evidence::contribution::Signature;
use crate::evidence::field::distinct;
use crate::evidence::game::Game;
use crate::evidence::text::{one_line, prose, split_outside_brackets};
use crate::store::{Kind, Provenance, Stored};

const FIELDS: [&str; 14] = [
    "name",
    "native_name",
    "description",
    "aliases",
    "categories",
    "periods",
    "regions",
    "origin",
    "origin_point",
    "author",
    "publisher",
    "date",
    "reference",
    "sources",
];

fn list<'a>(game: &'a mut Game, field: &str) -> Option<&'a mut Vec<String>> {
    Some(match field {
        "aliases" => &mut game.aliases,
        "categories" => &mut game.categories,
        "periods" => &mut game.periods,
        "regions" => &mut game.regions,
        "sources" => &mut game.sources,
        _ => return None,
    })
}

fn set(game: &mut Game, field: &str, text: &str, appends: bool) {
    if let Some(list) = list(game, field) {
        // A reference may hold semicolons, so sources stand one to a line.
        let separators: &[char] = if field == "sources" {
            &['\n']
        } else {
            &[';', '\n']
        };
        let given = split_outside_brackets(text, separators).map(one_line);
        let kept = std::mem::take(list).into_iter().filter(|_| appends);
        *list = distinct(kept.chain(given).filter(|member| !member.is_empty()));
        return;
    }
    let line = Some(one_line(text)).filter(|line| !line.is_empty());
    match field {
        "name" => game.name = line.unwrap_or_default(),
        "description" => {
            let kept = game
                .description
                .take()
                .filter(|_| appends)
                .unwrap_or_default();
            let text = prose(format!("{kept}\n{text}").trim());
            game.description = Some(text).filter(|text| !text.is_empty());
        }
        "native_name" => game.native_name = line,
        "origin" => game.origin = line,
        "origin_point" => game.origin_point = line,
        "author" => game.author = line,
        "publisher" => game.publisher = line,
        "date" => game.date = line,
        _ => game.reference = line,
    }
}

impl Job<'_> {
    pub(super) fn edit_game(&mut self, old: &Game, edit: &Edit) -> Result {
        let field = |name: &str| {
            field_named(
                name.replace("category", "categories").as_str(),
                "game",
                &FIELDS,
            )
        };
        let grows =
            |field: &&str| *field == "description" || list(&mut Game::default(), field).is_some();
        let mut new = old.clone();
        for assignment in edit.assignments(field, grows)? {
            set(
                &mut new,
                assignment.field,
                assignment.text,
                assignment.appends,
            );
        }
        let gazetteer = self.catalogue.gazetteer()?;
        for region in new
            .regions
            .iter()
            .filter(|r| !old.regions.contains(r) && !gazetteer.knows(r))
        {
            self.done
                .warnings
                .push(format!("the gazetteer has no region {region}"));
        }
        if new.name == old.name {
            return Ok(self.change.put(Some(old), &new, Provenance::default())?);
        }
        self.check_name(old, &new.name)?;
        let note = self.catalogue.change(self.change.number)?;
        let fields = old.differences(&new).into_iter().map(|d| d.field);
        let signature = Signature {
            fields: fields.filter(|field| field != "name").collect(),
            author: note.author,
            reason: note.reason,
            at: note.at,
            token: note.token,
            ..Signature::default()
        };
        self.merger
            .rename_game(old, new, signature, Provenance::default())
    }

    fn check_name(&self, old: &Game, name: &str) -> Result {
        let other = self.change.store.game_named(name)?;
        let cause = match other.filter(|other| *other != old.name) {
            _ if name.is_empty() => "a game needs a name".to_owned(),
            Some(other) => {
                let [from, into] =
                    [&old.name, &other].map(|name| shell_word(&written(Kind::Game, name)));
                format!(
                    "there is a game {other} already; `ludarium merge {from} {into}` makes them one"
                )
            }
            None => return Ok(()),
        };
        Err(Error::Refused(cause))
    }
}
