//! The files of `data/` that are compiled in, as `build.rs` indexed them.
//!
//! - `RULESETS`, by id.
//! - `GAMES` and `RECORDS`: the tables of every evidence file, as TOML. Each
//!   record stands with its id, and `EVIDENCE_DIGEST` changes when any does.
//! - `CLAIMS`: the files that have claims.
//! - `CLAIMED`: each record that has claims, in order, with its file's index.
//! - `CONVENTIONS`, by name.
//! - `AREAS`: a line for each of the gazetteer's. Tabs part its name, its aliases
//!   and what it lies within, and bars part the members of those two.

pub struct File {
    /// Its path below `data/`.
    pub name: &'static str,
    pub text: &'static str,
}

/// A ruleset's file, with the keys at its head. One that is absent is empty.
pub struct Ruleset {
    pub file: File,
    pub id: &'static str,
    pub game: &'static str,
    pub title: &'static str,
    pub family: &'static str,
    pub standing: &'static str,
    pub caveat: &'static str,
    pub summary: &'static str,
    pub author: &'static str,
    pub aliases: &'static [&'static str],
    pub records: &'static [&'static str],
}

include!(concat!(env!("OUT_DIR"), "/index.rs"));
