//! Every claim that bears on a ruleset, checked under the readings in force.

use maud::{Markup, html};

use crate::check::{About, Assessment, Check, Counts, Verdict, Witness};
use crate::rules::{Reading, Standing};
use crate::web::basis::{self, Bases, badge, remarks};
use crate::web::layout::counted;
use crate::web::problem::Answer;

pub struct Verdicts<'l> {
    assessment: Assessment<'l>,
    /// For each reading that is off its default, the checks if it alone were put back.
    otherwise: Vec<(String, Vec<Check>)>,
}

impl<'l> Verdicts<'l> {
    pub fn new(assessment: Assessment<'l>) -> Answer<Verdicts<'l>> {
        let in_force = assessment.game.choices();
        let readings = assessment.game.ruleset.readings.iter();
        let mut otherwise = Vec::new();
        for default in readings.filter_map(|reading| reading.choices().next()) {
            if !in_force.contains(&default) {
                otherwise.push((default.reading.clone(), assessment.under(&default)?.checks));
            }
        }
        Ok(Verdicts {
            assessment,
            otherwise,
        })
    }

    /// What leaving this reading's default has done. Nothing, if it has not been left.
    pub fn changed_by(&self, reading: &Reading, bases: &Bases) -> Markup {
        let Some((_, before)) = self
            .otherwise
            .iter()
            .find(|(name, _)| *name == reading.name)
        else {
            return html! {};
        };
        let pairs = self.assessment.checks.iter().zip(before);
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
                        span.cited { (bases.claim(claim)) }
                    }
                } }
            }
        }
    }

    pub fn draw(&self, bases: &Bases) -> Markup {
        let Assessment {
            game,
            checks,
            unread,
            ..
        } = &self.assessment;
        let (play, equipment) = (
            self.assessment.witnesses(About::Play),
            self.assessment.witnesses(About::Equipment),
        );
        let of_equipment = Counts::from_iter(
            equipment
                .iter()
                .flat_map(|witness| witness.checks.iter().copied()),
        );
        let is_quiet = |witness: &&Witness| {
            !game.ruleset.header.is_built_from(witness.record)
                && (witness.checks.iter())
                    .all(|check| matches!(check.verdict, Verdict::Holds | Verdict::Untestable))
        };
        let (quiet, telling): (Vec<_>, Vec<_>) = equipment.iter().partition(is_quiet);
        html! {
            section #verdicts .part {
                h2 { "Verdicts" }
                h3.label { "What each witness says of play" }
                @if play.is_empty() { p.note { "No claim about play bears on these rules." } }
                @else if game.ruleset.header.standing != Standing::Reconstruction {
                    p.note { "These rules are modern, so a claim that holds is no evidence for them." }
                }
                @for one in &play { (witness(one, bases)) }
                @if !unread.is_empty() {
                    p.note {
                        "Rules that nobody has read yet: "
                        @for (index, id) in unread.iter().enumerate() { @if index > 0 { ", " } (bases.record(id)) }
                    }
                }
                @if !equipment.is_empty() {
                    h3.label { "Equipment" }
                    p.note { strong { (of_equipment.to_string()) } ". Equipment that fits is no evidence for the rules." }
                }
                @for one in telling { (witness(one, bases)) }
                @if !quiet.is_empty() {
                    details.witness #quiet {
                        summary { (counted(quiet.len(), "other record")) " whose equipment fits or was not compared" }
                        ul.roll { @for one in quiet {
                            li { (bases.record(one.record)) " " span.note { (Counts::from_iter(one.checks.iter().copied()).to_string()) } }
                        } }
                    }
                }
                (basis::key(checks))
            }
        }
    }
}

/// Folded, unless one of its claims is contradicted.
fn witness(
    Witness {
        record,
        repeated_in,
        checks,
    }: &Witness,
    bases: &Bases,
) -> Markup {
    html! {
        details.witness open[checks.iter().any(|check| check.verdict == Verdict::Contradicted)] {
            summary { (record) " " span.note { (Counts::from_iter(checks.iter().copied()).to_string()) } }
            @if !repeated_in.is_empty() { p.note { "One witness with " (repeated_in.join(", ")) ", which repeat its text or point to it." } }
            ol.claims { @for check in checks {
                li {
                    p { (badge(check.verdict.name())) }
                    div {
                        p { (check.claim.statement) " " span.cited { (bases.claim(&check.claim)) } }
                        (remarks(check))
                    }
                }
            } }
        }
    }
}
