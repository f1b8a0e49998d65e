//! Every claim that bears on a ruleset, checked under the readings in force.

use maud::{Markup, html};

use crate::check::{Check, Counts, Verdict};
use crate::evidence::claim::Claim;
use crate::rules::{Game, Reading};
use crate::web::grounds::{Grounds, badge, remarks};
use crate::web::layout::counted;
use crate::web::problem::Answer;

pub struct Verdicts<'g> {
    game: &'g Game,
    /// Record by record.
    checks: Vec<Check>,
    /// For each reading that is off its default, the checks if it alone were put back.
    otherwise: Vec<(String, Vec<Check>)>,
}

impl<'g> Verdicts<'g> {
    pub fn new(game: &'g Game, claims: &[Claim]) -> Answer<Verdicts<'g>> {
        let run = |game: &Game| {
            Vec::from_iter(claims.iter().map(|claim| Check::run(game, claim.clone())))
        };
        let in_force = game.choices();
        let defaults = game
            .ruleset
            .readings
            .iter()
            .filter_map(|reading| reading.choices().next());
        let mut otherwise = Vec::new();
        for default in defaults.filter(|default| !in_force.contains(default)) {
            let checks = run(&game.with(&default)?);
            otherwise.push((default.reading, checks));
        }
        Ok(Verdicts {
            game,
            checks: run(game),
            otherwise,
        })
    }

    /// What leaving this reading's default has done. Nothing, if it has not been left.
    pub fn changed_by(&self, reading: &Reading, grounds: &Grounds) -> Markup {
        let Some((_, before)) = self
            .otherwise
            .iter()
            .find(|(name, _)| *name == reading.name)
        else {
            return html! {};
        };
        let pairs = self.checks.iter().zip(before);
        let changed =
            Vec::from_iter(pairs.filter(|(check, before)| check.verdict != before.verdict));
        html! {
            .effect {
                p.status { @match changed.len() {
                    0 => "No verdict changes: no claim decides between this option and the default.",
                    1 => "This option changes 1 verdict.",
                    many => { "This option changes " (many) " verdicts." },
                } }
                ul { @for (Check { claim, verdict, .. }, before) in changed {
                    li {
                        (badge(before.verdict.name())) " → " (badge(verdict.name())) " " (claim.statement) " "
                        span.cited { (grounds.claim(claim)) }
                    }
                } }
            }
        }
    }

    pub fn draw(&self, grounds: &Grounds) -> Markup {
        let records = self
            .checks
            .chunk_by(|a, b| a.claim.record == b.claim.record);
        let foundations = &self.game.ruleset.header.records;
        let (own, others): (Vec<_>, Vec<_>) =
            records.partition(|checks| foundations.contains(&checks[0].claim.record));
        let is_quiet =
            |check: &Check| matches!(check.verdict, Verdict::Holds | Verdict::Untestable);
        let (quiet, at_odds): (Vec<_>, Vec<_>) = others
            .into_iter()
            .partition(|checks| checks.iter().all(is_quiet));
        let extracted = self
            .checks
            .iter()
            .filter(|check| check.claim.extracted_from.is_some())
            .count();
        html! {
            section #verdicts .part {
                h2 { "Verdicts" }
                p {
                    "Under the readings in force: " strong { (Counts::from_iter(&self.checks).to_string()) } "."
                }
                @if extracted > 0 {
                    p.note {
                        "That includes " (counted(extracted, "machine-extracted claim")) ". Equipment that fits is no evidence for the rules."
                    }
                }
                @for (heading, records) in [("The records that it is built from", own), ("Other records that do not fit it", at_odds)] {
                    @if !records.is_empty() { h3.label { (heading) } }
                    @for checks in records { (record(checks, grounds)) }
                }
                @if !quiet.is_empty() {
                    h3.label { "Other records of the game" }
                    details.hearing #quiet {
                        summary { (counted(quiet.len(), "record")) " with nothing against it" }
                        ul.roll { @for checks in quiet {
                            li {
                                (grounds.record(&checks[0].claim.record)) " " span.note {
                                    (Counts::from_iter(checks).to_string())
                                }
                            }
                        } }
                    }
                }
            }
        }
    }
}

/// Folded, unless one of its claims is contradicted.
fn record(checks: &[Check], grounds: &Grounds) -> Markup {
    html! {
        details.hearing open[checks.iter().any(|check| check.verdict == Verdict::Contradicted)] {
            summary { (checks[0].claim.record) " " span.note { (Counts::from_iter(checks).to_string()) } }
            ol.claims { @for check in checks {
                li {
                    p { (badge(check.verdict.name())) }
                    div {
                        p { (check.claim.statement) " " span.cited { (grounds.claim(&check.claim)) } }
                        (remarks(check))
                    }
                }
            } }
        }
    }
}
