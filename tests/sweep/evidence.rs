//! Every bundled ruleset is true to its claims, and says what it rests on.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{assert_none, checks, every_game, name, swept};
use crate::bundle::{CLAIMED, RECORDS};
use crate::check::{Check, Label, Library, Listed, Verdict};
use crate::rules::{Basis, Game, Setting, Standing, leaves};

#[test]
fn no_claim_is_contradicted_or_silently_untested_under_the_defaults() {
    let library = Library::bundled();
    let faults = |listed: &Listed| {
        let mut checks = checks(&library, &listed.game().unwrap());
        checks.retain(|check| match check.verdict {
            Verdict::Contradicted => true,
            Verdict::Untestable => check.claim.has_tests(),
            _ => false,
        });
        let fault =
            |Check {
                 claim,
                 ruleset,
                 detail,
                 ..
             }| format!("{ruleset}: {} {}: {detail:?}", claim.record, claim.id);
        Vec::from_iter(checks.into_iter().map(fault))
    };
    assert_none(swept(&library).into_par_iter().flat_map(faults).collect());
}

#[test]
fn no_rule_is_unsupported_and_nineteen_in_twenty_are_fully_pinned() {
    let library = Library::bundled();
    let labels = |listed: &Listed| {
        let rules = library.profile(listed).unwrap().rules.into_iter();
        let citing = rules.filter(|(_, label)| label.cites_claims());
        Vec::from_iter(citing.map(|(rule, label)| (format!("{}: {rule}", listed.header.id), label)))
    };
    let all: Vec<(String, Label)> = swept(&library).into_par_iter().flat_map(labels).collect();
    let with = |wanted| {
        Vec::from_iter(
            all.iter()
                .filter(|one| one.1 == wanted)
                .map(|one| one.0.clone()),
        )
    };
    assert_none(with(Label::Unsupported));
    let partly = with(Label::PartlyAttested);
    assert!(
        partly.len() * 20 <= all.len(),
        "of {}: {partly:#?}",
        all.len()
    );
}

#[test]
fn what_is_given_up_or_unplayed_does_not_hold() {
    let library = Library::bundled();
    let faults = |game: &Game| {
        let changed = game.changed_choices();
        // Another option may go against the source, and so against its rules.
        let own = game.rules().filter(|one| {
            changed
                .iter()
                .all(|choice| one.name() == choice.to_string())
        });
        let given_up = own.flat_map(|one| {
            let departs = one
                .rule
                .departs
                .keys()
                .map(|claim| (claim, Verdict::Departs));
            departs.chain(
                one.rule
                    .unplayed
                    .keys()
                    .map(|claim| (claim, Verdict::Unplayed)),
            )
        });
        let kept = given_up.filter(|&(reference, verdict)| {
            !checks(&library, game).iter().any(|check| {
                check.verdict == verdict
                    && game
                        .ruleset
                        .refers(reference, &check.claim.record, &check.claim.id)
            })
        });
        Vec::from_iter(
            kept.map(|(reference, _)| format!("{}: {reference} is kept after all", name(game))),
        )
    };
    assert_none(every_game(&library).par_iter().flat_map(faults).collect());
}

#[test]
fn every_ruleset_is_admitted_and_every_rule_is_tied_to_declared_settings() {
    let library = Library::bundled();
    let faults = |listed: &Listed| {
        let (id, family) = (&listed.header.id, listed.header.family);
        let ruleset = match Library::admit(id, &listed.ruleset().unwrap().text) {
            Ok(ruleset) => ruleset,
            Err(error) => return vec![error.to_string()],
        };
        let loose = ruleset
            .rules
            .iter()
            .filter(|rule| rule.set.is_empty() && rule.qualifies.is_empty());
        let loose =
            loose.map(|rule| format!("{id}: {} sets nothing and qualifies nothing", rule.id));
        let paths = ruleset.every_rule().flat_map(|rule| leaves(&rule.set));
        let undeclared = paths.filter(|(path, _)| Setting::find(family, path).is_none());
        Vec::from_iter(
            loose.chain(undeclared.map(|(path, _)| format!("{id}: {path} is not declared"))),
        )
    };
    assert_none(swept(&library).into_par_iter().flat_map(faults).collect());
}

#[test]
fn every_record_that_is_relied_on_is_bundled_once() {
    let bundled = BTreeSet::from_iter(RECORDS.iter().map(|&(id, _)| id));
    let library = Library::bundled();
    let built_from = library
        .rulesets()
        .iter()
        .flat_map(|listed| &listed.header.records);
    let relied_on = built_from
        .map(String::as_str)
        .chain(CLAIMED.iter().map(|&(id, _)| id));
    let absent = BTreeSet::from_iter(relied_on.filter(|id| !bundled.contains(id)));
    assert_none(
        absent
            .into_iter()
            .map(|id| format!("{id} has no [[record]]"))
            .collect(),
    );
    let twice = bundled
        .iter()
        .filter(|&id| RECORDS.iter().filter(|(other, _)| other == id).count() > 1);
    assert_none(twice.map(|id| format!("{id} has two")).collect());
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
        let attests = ruleset
            .every_rule()
            .any(|rule| matches!(rule.basis, Basis::Attested(_)));
        assert!(
            header.standing != Standing::Standard || !attests,
            "{}",
            header.id
        );
        assert!(
            matches!(
                header.standing,
                Standing::Reconstruction | Standing::Standard
            ) || header.caveat.is_some(),
            "{}",
            header.id
        );
    }
}
