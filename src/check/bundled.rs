//! The rulesets and claims that are compiled into the program.

use std::sync::OnceLock;

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};
use toml::de::{DeTable, Deserializer};

use crate::bundle::{self, CLAIMED, CLAIMS};
use crate::evidence::claim::{Claim, apply_defaults};
use crate::rules::Header;

pub fn header(ruleset: &bundle::Ruleset) -> Header {
    let word = StrDeserializer::<Error>::new;
    let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    let owned = |texts: &[&str]| texts.iter().map(|&text| text.to_owned()).collect();
    Header {
        id: ruleset.id.to_owned(),
        game: ruleset.game.to_owned(),
        aliases: owned(ruleset.aliases),
        title: ruleset.title.to_owned(),
        family: Deserialize::deserialize(word(ruleset.family)).expect("the sweep reads every head"),
        standing: Deserialize::deserialize(word(ruleset.standing)).unwrap_or_default(),
        caveat: given(ruleset.caveat),
        summary: given(ruleset.summary),
        author: given(ruleset.author),
        records: owned(ruleset.records),
    }
}

/// The index of each file that has claims of a record.
fn numbers_of(record: &str) -> impl Iterator<Item = usize> {
    let first = CLAIMED.partition_point(|&(claimed, _)| claimed < record);
    let its = CLAIMED[first..]
        .iter()
        .take_while(move |&&(claimed, _)| claimed == record);
    its.map(|&(_, file)| file)
}

pub fn files_of(record: &str) -> impl Iterator<Item = &'static bundle::File> {
    numbers_of(record).map(|file| &CLAIMS[file])
}

/// A file is parsed only when a record that it has claims for is asked for.
pub fn claims_of(record: &str) -> impl Iterator<Item = &'static Claim> {
    static PARSED: OnceLock<Vec<OnceLock<Vec<Claim>>>> = OnceLock::new();
    let parsed = PARSED.get_or_init(|| CLAIMS.iter().map(|_| OnceLock::new()).collect());
    numbers_of(record)
        .flat_map(|file| parsed[file].get_or_init(|| parse(&CLAIMS[file])))
        .filter(move |claim| claim.record == record)
}

fn parse(file: &bundle::File) -> Vec<Claim> {
    #[derive(Deserialize)]
    struct Claims {
        #[serde(default)]
        claim: Vec<Claim>,
    }
    let read = DeTable::parse(file.text).and_then(|mut table| {
        apply_defaults(table.get_mut());
        Claims::deserialize(Deserializer::from(table))
    });
    let claims = read.unwrap_or_else(|error| panic!("{}: {error}", file.name));
    let signed = |claim| Claim {
        author: Some("Ludarium (model-written)".to_owned()),
        ..claim
    };
    claims
        .claim
        .into_iter()
        .map(signed)
        .flat_map(Claim::per_record)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Ruleset;

    #[test]
    fn every_bundled_claim_is_sound_and_is_found_under_its_record() {
        for claim in CLAIMS.iter().flat_map(parse) {
            assert_eq!(claim.faults(), [""; 0], "{} {}", claim.record, claim.id);
            let namesakes = claims_of(&claim.record).filter(|other| other.id == claim.id);
            assert_eq!(namesakes.count(), 1, "{} {}", claim.record, claim.id);
        }
    }

    #[test]
    fn the_index_has_each_rulesets_head_as_its_file_does() {
        for ruleset in bundle::RULESETS {
            let read = Ruleset::parse(ruleset.file.name, ruleset.file.text).unwrap();
            assert_eq!(header(ruleset), read.header);
        }
    }
}
