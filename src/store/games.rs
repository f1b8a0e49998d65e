//! Games, and the rulesets that compilers describe for them.

use rusqlite::{Row, params};

use super::sql::{Json, json};
use super::{Kind, Result, Store, Stored};
use crate::evidence::game::{DescribedRuleset, Game};

const GAMES: &str = "SELECT name, native_name, aliases, categories, periods, regions";

fn labels(row: &Row) -> rusqlite::Result<Game> {
    Ok(Game {
        name: row.get(0)?,
        native_name: row.get(1)?,
        aliases: json(row, 2)?,
        categories: json(row, 3)?,
        periods: json(row, 4)?,
        regions: json(row, 5)?,
        ..Game::default()
    })
}

fn game(row: &Row) -> rusqlite::Result<Game> {
    Ok(Game {
        origin: row.get("origin")?,
        origin_point: row.get("origin_point")?,
        author: row.get("author")?,
        publisher: row.get("publisher")?,
        date: row.get("date")?,
        reference: row.get("reference")?,
        description: row.get("description")?,
        sources: row.get::<_, Json<_>>("sources")?.0,
        ..labels(row)?
    })
}

fn described_ruleset(row: &Row) -> rusqlite::Result<DescribedRuleset> {
    Ok(DescribedRuleset {
        name: row.get("name")?,
        native_name: row.get("native_name")?,
        kind: row.get("kind")?,
        summary: row.get("summary")?,
        description: row.get("description")?,
        rules: row.get("rules")?,
        reference: row.get("reference")?,
        origin: row.get("origin")?,
        origin_point: row.get("origin_point")?,
        author: row.get("author")?,
        publisher: row.get("publisher")?,
        date: row.get("date")?,
        periods: row.get::<_, Json<_>>("periods")?.0,
        regions: row.get::<_, Json<_>>("regions")?.0,
    })
}

impl Store {
    /// Every game by name, with only its labels: its names, categories, periods
    /// and regions. The rest is long, and seldom needed.
    pub fn game_labels(&self) -> Result<Vec<Game>> {
        self.rows(&format!("{GAMES} FROM games ORDER BY name"), [], labels)
    }

    pub fn labels_of_game(&self, name: &str) -> Result<Option<Game>> {
        self.row(
            &format!("{GAMES} FROM games WHERE name = ?"),
            [name],
            labels,
        )
    }

    /// Of the games with these names, those of which more is known than that
    /// some record names them, with their aliases.
    pub fn described_games(&self, names: &[&String]) -> Result<Vec<(String, Vec<String>)>> {
        self.rows(
            "SELECT name, aliases FROM json_each(?) CROSS JOIN games ON name = value
             WHERE aliases <> '[]' OR categories <> '[]' OR regions <> '[]'",
            [Json(names)],
            |row| Ok((row.get(0)?, json(row, 1)?)),
        )
    }

    /// The stored name that is this one, or else differs only in case.
    pub fn game_named(&self, name: &str) -> Result<Option<String>> {
        self.row(
            "SELECT name FROM games WHERE name = ?1 COLLATE NOCASE ORDER BY name <> ?1, name",
            [name],
            |row| row.get(0),
        )
    }
}

impl Stored for Game {
    const KIND: Kind = Kind::Game;

    fn name(&self) -> &str {
        &self.name
    }

    fn load(store: &Store, name: &str) -> Result<Option<Game>> {
        let Some(mut game) = store.row("SELECT * FROM games WHERE name = ?", [name], game)? else {
            return Ok(None);
        };
        game.described_rulesets = store.rows(
            "SELECT * FROM described_rulesets WHERE game = ? ORDER BY position",
            [name],
            described_ruleset,
        )?;
        Ok(Some(game))
    }

    fn insert(&self, store: &Store) -> Result {
        store.run(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                self.name,
                self.native_name,
                Json(&self.aliases),
                Json(&self.categories),
                Json(&self.periods),
                Json(&self.regions),
                self.origin,
                self.origin_point,
                self.author,
                self.publisher,
                self.date,
                self.reference,
                self.description,
                Json(&self.sources),
            ],
        )?;
        for (position, ruleset) in (0..).zip(&self.described_rulesets) {
            store.run(
                "INSERT INTO described_rulesets
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                params![
                    self.name,
                    position,
                    ruleset.name,
                    ruleset.native_name,
                    ruleset.kind,
                    ruleset.summary,
                    ruleset.description,
                    ruleset.rules,
                    ruleset.reference,
                    ruleset.origin,
                    ruleset.origin_point,
                    ruleset.author,
                    ruleset.publisher,
                    ruleset.date,
                    Json(&ruleset.periods),
                    Json(&ruleset.regions),
                ],
            )?;
        }
        Ok(())
    }

    fn delete(store: &Store, name: &str) -> Result {
        store.run("DELETE FROM games WHERE name = ?", [name])
    }

    fn is_in_use(store: &Store, name: &str) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM records WHERE game = ?)";
        Ok(store.value(sql, [name])? || !store.select_possibly(&[name])?.is_empty())
    }
}
