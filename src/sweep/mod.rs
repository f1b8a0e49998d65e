//! Tests that sweep every bundled ruleset, so that a new one needs none of its own.

mod conformance;
mod mutation;

use rayon::prelude::*;

use crate::check::{Check, Library, Listed, Verdict};
use crate::rules::{Basis, Game, Reading, Standing};

/// Each ruleset under its defaults, and under every other single option.
fn every_game(library: &Library) -> Vec<Game> {
    let games = |listed: &Listed| {
        let default = Game::new(listed.ruleset().unwrap(), &[]).unwrap();
        let others = default
            .ruleset
            .readings
            .iter()
            .flat_map(Reading::choices)
            .filter(|choice| !default.choices().contains(choice));
        let mut games: Vec<Game> = others
            .map(|choice| default.with(&choice).unwrap())
            .collect();
        games.insert(0, default);
        games
    };
    library.rulesets().par_iter().flat_map(games).collect()
}

fn name(game: &Game) -> String {
    format!("{} {:?}", game.id(), game.changed_choices())
}

fn checks(library: &Library, game: &Game) -> Vec<Check> {
    let claims = library.evidence_for(&game.ruleset.header, None).unwrap();
    claims
        .into_iter()
        .map(|claim| Check::run(game, claim))
        .collect()
}

#[test]
fn no_claim_is_contradicted_or_silently_untested_under_the_defaults() {
    let library = Library::bundled();
    for listed in library.rulesets() {
        for check in checks(&library, &listed.game().unwrap()) {
            assert_ne!(check.verdict, Verdict::Contradicted, "{check:#?}");
            assert_eq!(
                check.is_tested(),
                check.claim.untestable.is_none(),
                "{check:#?}"
            );
        }
    }
}

#[test]
fn what_is_attested_is_borne_out_and_what_is_given_up_does_fail() {
    let library = Library::bundled();
    every_game(&library).par_iter().for_each(|game| {
        let changed = game.changed_choices();
        // Another option may go against the source, and so against its rules.
        let own = game.rules().filter(|in_force| {
            changed
                .iter()
                .all(|choice| in_force.name() == choice.to_string())
        });
        let checks = checks(&library, game);
        for rule in own.map(|in_force| in_force.rule) {
            assert_eq!(
                library.support(game, rule).basis,
                rule.basis.name(),
                "{}: {}",
                name(game),
                rule.id
            );
            for reference in rule.departs.keys() {
                let given_up = |check: &Check| {
                    check.verdict == Verdict::Departs
                        && game
                            .ruleset
                            .refers(reference, &check.claim.record, &check.claim.id)
                };
                assert!(
                    checks.iter().any(given_up),
                    "{}: {reference} is kept after all",
                    name(game)
                );
            }
        }
    });
}

#[test]
fn a_scholars_rules_are_never_called_a_reconstruction() {
    for listed in Library::bundled().rulesets() {
        let ruleset = listed.ruleset().unwrap();
        let header = &ruleset.header;
        let proposed = ruleset
            .rules
            .iter()
            .any(|rule| matches!(rule.basis, Basis::Proposed(_)));
        assert_eq!(
            proposed,
            header.standing == Standing::Proposal,
            "{}",
            header.id
        );
        assert!(
            header.standing == Standing::Reconstruction || header.caveat.is_some(),
            "{}",
            header.id
        );
    }
}
