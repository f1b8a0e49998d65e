//! Which ruleset, readings and position a command means.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use clap::Args;
use rayon::prelude::*;

use super::narrate;
use crate::catalogue::{self, Catalogue, Entry};
use crate::check::Library;
use crate::cli::failure::Failure;
use crate::cli::{Context, Outcome};
use crate::evidence::claim::Claim;
use crate::evidence::text::nearest;
use crate::import;
use crate::mistake::unknown;
use crate::rules::{Choice, Game, Match, Ruleset, Turn};

/// Rulesets and saved games are far smaller; this only bounds what is read.
const LARGEST_FILE: u64 = 16 << 20;

#[derive(Args)]
pub struct Readings {
    /// Choose an option of a reading; repeatable
    #[arg(long = "reading", value_name = "NAME=OPTION")]
    pub choices: Vec<Choice>,
}

#[derive(Args)]
pub struct Chosen {
    /// A ruleset's id, the path of a TOML file, or the id of a record linked to one
    pub ruleset: String,
    #[command(flatten)]
    pub readings: Readings,
}

#[derive(Args)]
pub struct Start {
    /// Start from this position
    #[arg(long, value_name = "P")]
    position: Option<String>,
    /// How many play, where that can vary
    #[arg(long, value_name = "N", conflicts_with = "position")]
    players: Option<usize>,
    /// Make these moves first, parted by spaces, each after its throw
    #[arg(long, value_name = "M…")]
    moves: Option<String>,
    /// Then make this throw
    #[arg(long, value_name = "T")]
    throw: Option<String>,
}

/// The rulesets and claims to hand, and the catalogue if there is one.
pub struct Holdings {
    pub catalogue: Option<Catalogue>,
    pub library: Library,
}

/// A record's claims, and the rulesets that they bear on.
pub struct Claimant {
    pub id: String,
    pub claims: Vec<Claim>,
    pub rulesets: Vec<String>,
    /// It states rules of play, of which nobody has written a claim.
    pub is_unread: bool,
}

impl Holdings {
    /// It creates no catalogue, for bundled games need none.
    pub fn open(context: &Context) -> Outcome<Holdings> {
        let catalogue = context.catalogue_if_there()?;
        let library = catalogue
            .as_ref()
            .map_or_else(|| Ok(Library::bundled()), Catalogue::library)?;
        Ok(Holdings { catalogue, library })
    }

    /// The same, and if one of `names` is a file `X.toml` with `X.claims.toml`
    /// beside it, with those claims in place of any others of their records.
    pub fn open_for<'n>(
        context: &Context,
        names: impl IntoIterator<Item = &'n String>,
    ) -> Outcome<Holdings> {
        let mut holdings = Holdings::open(context)?;
        for stem in names
            .into_iter()
            .filter_map(|name| name.strip_suffix(".toml"))
        {
            let name = format!("{stem}.claims.toml");
            if Path::new(&name).is_file() {
                let claims = import::claims_in(&name, &read_text(Path::new(&name))?);
                holdings
                    .library
                    .replace_claims(claims.map_err(|error| Failure::Refused(error.to_string()))?);
            }
        }
        Ok(holdings)
    }

    /// The ruleset with this id, or in this file.
    pub fn ruleset_if_any(&self, name: &str) -> Outcome<Option<Arc<Ruleset>>> {
        if let Some(listed) = self.library.find(name) {
            return Ok(Some(listed.ruleset()?));
        }
        let path = Path::new(name);
        if !(name.ends_with(".toml") || name.contains(std::path::is_separator) || path.is_file()) {
            return Ok(None);
        }
        Ok(Some(Arc::new(Library::admit(name, &read_text(path)?)?)))
    }

    /// By id, by path, or by a record that describes just one or is linked to
    /// just one.
    pub fn ruleset(&self, context: &Context, name: &str) -> Outcome<Arc<Ruleset>> {
        if let Some(ruleset) = self.ruleset_if_any(name)? {
            return Ok(ruleset);
        }
        let Claimant { id, rulesets, .. } = self.claimant(context, name)?;
        let own = Vec::from_iter(
            self.library
                .built_from(&id)
                .map(|listed| listed.header.id.clone()),
        );
        match if own.is_empty() {
            &rulesets[..]
        } else {
            &own[..]
        } {
            [only] => self.ruleset(context, only),
            [] => Err(unplayable(&id)),
            several => Err(Failure::Refused(format!(
                "{id} has several rulesets: name one of {}",
                several.join(", ")
            ))),
        }
    }

    /// A record in the catalogue, or one that a ruleset is built from.
    pub fn claimant(&self, context: &Context, name: &str) -> Outcome<Claimant> {
        let missing = match self
            .catalogue
            .as_ref()
            .map(|catalogue| catalogue.entry(name))
        {
            Some(Ok(entry)) => return Ok(self.catalogued(entry)),
            Some(Err(
                error @ (catalogue::Error::Unknown { .. } | catalogue::Error::Removed { .. }),
            )) => Some(error),
            Some(Err(error)) => return Err(error.into()),
            None => None,
        };
        let headers = || self.library.rulesets().iter().map(|listed| &listed.header);
        let is_meant = |id: &&String| *id == name || id.strip_prefix("DLP.Evidence.") == Some(name);
        if let Some(id) = headers().flat_map(|header| &header.records).find(is_meant) {
            let rulesets = headers()
                .filter(|header| header.records.contains(id))
                .map(|header| header.id.clone());
            return Ok(Claimant {
                id: id.clone(),
                claims: self.library.written_claims(id),
                rulesets: rulesets.collect(),
                is_unread: false,
            });
        }
        let ids = || headers().map(|header| header.id.as_str());
        if !name.contains(['.', '/']) && !name.starts_with(|c: char| c.is_ascii_digit()) {
            let prefixed = ids()
                .filter(|id| id.starts_with(&name.to_lowercase()))
                .collect::<Vec<_>>();
            let near = if prefixed.len() > 1 {
                format!(
                    "unknown ruleset `{name}`: did you mean {}?",
                    prefixed.join(" or ")
                )
            } else if nearest(name, ids()).is_none() {
                format!("unknown ruleset `{name}`: `ludarium rules` lists those there are")
            } else {
                unknown("ruleset", name, ids())
            };
            return Err(Failure::Refused(near));
        }
        match missing {
            Some(error) => Err(error.into()),
            None => Ok(self.catalogued(context.catalogue()?.entry(name)?)),
        }
    }

    fn catalogued(
        &self,
        Entry {
            record, rulesets, ..
        }: Entry,
    ) -> Claimant {
        Claimant {
            claims: self.library.claims(&record),
            is_unread: self.library.is_unread(&record),
            id: record.id,
            rulesets,
        }
    }

    /// The games that a record's claims are to be run against.
    pub fn games_for(
        &self,
        context: &Context,
        claimant: &Claimant,
        ruleset: Option<&String>,
        choices: &[Choice],
    ) -> Outcome<Vec<Game>> {
        // A record that describes a ruleset stands for it, whatever else its game has.
        let own = self
            .library
            .built_from(&claimant.id)
            .map(|listed| listed.header.id.clone());
        let own = Some(Vec::from_iter(own)).filter(|own| !own.is_empty());
        let linked = own.as_ref().unwrap_or(&claimant.rulesets);
        let names = ruleset.map_or(&linked[..], std::slice::from_ref);
        let rulesets: Outcome<Vec<_>> = names
            .iter()
            .map(|name| self.ruleset(context, name))
            .collect();
        games(rulesets?, choices)
    }
}

/// Each ruleset with those of the choices that are its own. A choice that is
/// no ruleset's is an error.
pub fn games(rulesets: Vec<Arc<Ruleset>>, choices: &[Choice]) -> Outcome<Vec<Game>> {
    let has = |ruleset: &Ruleset, choice: &Choice| ruleset.reading(&choice.reading).is_ok();
    let stray = choices
        .iter()
        .find(|choice| !rulesets.iter().any(|ruleset| has(ruleset, choice)));
    if let Some(Choice { reading, .. }) = stray {
        if let [only] = &rulesets[..] {
            only.reading(reading)?;
        }
        let known = rulesets
            .iter()
            .flat_map(|ruleset| &ruleset.readings)
            .map(|reading| reading.name.as_str());
        return Err(Failure::Refused(unknown("reading", reading, known)));
    }
    let game = |ruleset: Arc<Ruleset>| {
        let own: Vec<Choice> = choices
            .iter()
            .filter(|choice| has(&ruleset, choice))
            .cloned()
            .collect();
        Game::new(ruleset, &own)
    };
    Ok(rulesets
        .into_par_iter()
        .with_min_len(8)
        .map(game)
        .collect::<Result<_, _>>()?)
}

pub fn unplayable(record: &str) -> Failure {
    Failure::Refused(format!(
        "no ruleset plays the game of {record}; `ludarium rules` lists those there are"
    ))
}

pub fn read_text(path: &Path) -> Outcome<String> {
    let refuse =
        |why: &dyn std::fmt::Display| Failure::Refused(format!("{}: {why}", path.display()));
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(&error))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(refuse(&"this is too large to be a ruleset or a saved game"));
    }
    // Windows editors may save as UTF-16, which a byte-order mark announces.
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        Err(refuse(&"this is not text in UTF-8"))
    } else {
        Ok(text.into_owned())
    }
}

impl Chosen {
    pub fn open(&self, context: &Context) -> Outcome<(Library, Game)> {
        let holdings = Holdings::open_for(context, [&self.ruleset])?;
        let game = Game::new(
            holdings.ruleset(context, &self.ruleset)?,
            &self.readings.choices,
        )?;
        Ok((holdings.library, game))
    }
}

impl Start {
    pub fn is_given(&self) -> bool {
        self.position.is_some()
            || self.players.is_some()
            || self.moves.is_some()
            || self.throw.is_some()
    }

    pub fn begin<'g>(&self, library: &Library, game: &'g Game) -> Outcome<Match<'g>> {
        let mut current =
            Match::new(game, self.position.as_deref(), self.players).map_err(Failure::Refused)?;
        let refuse = |illegal| Failure::Refused(narrate::illegal(library, game, &illegal));
        current
            .enter_all(self.moves.as_deref().unwrap_or_default())
            .map_err(refuse)?;
        match (&self.throw, current.turn()) {
            (None, _) => {}
            (Some(throw), Turn::Throw(_)) => current
                .enter(throw)
                .map_err(|illegal| Failure::Refused(format!("--throw: {}", illegal.refusal.why)))?,
            (Some(_), _) if game.components().dice.is_none() => {
                return Err(Failure::Refused(format!(
                    "--throw: {} is played without dice",
                    game.id()
                )));
            }
            (Some(_), _) => {
                return Err(Failure::Refused(
                    "--throw: no throw is due in this position".to_owned(),
                ));
            }
        }
        Ok(current)
    }
}
