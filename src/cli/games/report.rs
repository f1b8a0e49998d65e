//! The report of `check`: what each witness says of play, then equipment, then
//! how firmly the rules are pinned down.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use super::narrate;
use super::verdicts::{label_style, tally, write_check, write_key, write_open};
use crate::check::{
    About, Assessment, Check, Counts, Explanation, Label, Library, Verdict, Witness,
};
use crate::cli::Outcome;
use crate::cli::catalogue::terminal::{FAINT, STRONG, counted, safe, write_wrapped};
use crate::rules::Standing;

/// Which claims are listed, besides being counted.
#[derive(Clone, Copy, PartialEq)]
pub enum Listing {
    All,
    /// Those that someone wrote, and any other that does not fit.
    Written,
    /// Those that the ruleset does not keep.
    Broken,
}

pub struct Report<'a> {
    assessments: &'a [Assessment<'a>],
    /// For each assessment, its rules that cite claims.
    rules: Vec<Vec<CitingRule>>,
    listing: Listing,
    /// Of every ruleset, so that one with nothing amiss gets a single line.
    is_survey: bool,
}

struct CitingRule {
    name: String,
    basis: Label,
    open: Vec<String>,
    uncaught: Vec<String>,
}

impl<'a> Report<'a> {
    pub fn new(
        library: &Library,
        assessments: &'a [Assessment],
        listing: Listing,
        is_survey: bool,
    ) -> Outcome<Report<'a>> {
        let rules = assessments
            .iter()
            .map(|assessment| citing_rules(library, assessment, is_survey));
        Ok(Report {
            rules: rules.collect::<Outcome<_>>()?,
            assessments,
            listing,
            is_survey,
        })
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        for (assessment, rules) in self.assessments.iter().zip(&self.rules) {
            let is_sound = rules.iter().all(|rule| rule.basis == Label::Attested)
                && !assessment
                    .checks
                    .iter()
                    .any(|check| self.lists(assessment, check));
            if self.is_survey && is_sound {
                write_line(out, assessment)?;
                continue;
            }
            write!(out, "{}", if self.is_survey { "\n" } else { "" })?;
            narrate::write_heading(out, &assessment.game)?;
            self.write_play(out, assessment)?;
            self.write_equipment(out, assessment)?;
            write_rules(out, rules)?;
            writeln!(out)?;
        }
        let checks = || {
            self.assessments
                .iter()
                .flat_map(|assessment| &assessment.checks)
        };
        let counts = Counts::from_iter(checks());
        if self.assessments.len() > 1 {
            write_wrapped(
                out,
                "",
                &format!("In all, {}: {counts}.", counted(checks().count(), "claim")),
            )?;
        }
        if self.listing != Listing::All {
            writeln!(out, "{FAINT}--all lists every claim.{FAINT:#}")?;
        }
        write_key(
            out,
            counts.verdicts(),
            self.rules.iter().flatten().map(|rule| rule.basis),
        )
    }

    fn lists(&self, assessment: &Assessment, check: &Check) -> bool {
        match (self.listing, check.verdict) {
            (Listing::All, _) | (Listing::Written, Verdict::Differs) => true,
            (Listing::Written, _) => check.claim.extracted_from.is_none(),
            (Listing::Broken, Verdict::Holds | Verdict::Differs) => false,
            (Listing::Broken, Verdict::Contradicted) => true,
            (Listing::Broken, verdict) => {
                assessment
                    .game
                    .ruleset
                    .header
                    .is_built_from(&check.claim.record)
                    && (verdict != Verdict::Untestable || check.claim.has_tests())
            }
        }
    }

    fn write_listed(
        &self,
        out: &mut dyn Write,
        assessment: &Assessment,
        witness: &Witness,
    ) -> io::Result<()> {
        let mut listed = witness
            .checks
            .iter()
            .filter(|check| self.lists(assessment, check));
        listed.try_for_each(|check| write_check(out, check))
    }

    fn write_play(&self, out: &mut dyn Write, assessment: &Assessment) -> io::Result<()> {
        let witnesses = assessment.witnesses(About::Play);
        let count = match witnesses.len() {
            0 => "no witness".to_owned(),
            1 => "1 witness".to_owned(),
            many => format!("{many} witnesses"),
        };
        writeln!(out, "{STRONG}Play{STRONG:#}: {count}")?;
        let standing = assessment.game.ruleset.header.standing;
        if standing != Standing::Reconstruction && !witnesses.is_empty() {
            let kind = standing.words().trim_start_matches("its ");
            write_wrapped(
                out,
                "",
                &format!("A claim that holds is no evidence for {kind}."),
            )?;
        }
        for witness in &witnesses {
            write_wrapped(
                out,
                "",
                &format!(
                    "{}. {}",
                    name(witness),
                    tally(witness.checks.iter().copied())
                ),
            )?;
            self.write_listed(out, assessment, witness)?;
        }
        if !assessment.unread.is_empty() {
            let records = safe(&assessment.unread.join(", ")).into_owned();
            write_wrapped(
                out,
                "",
                &format!("Rules that nobody has read yet: {records}."),
            )?;
        }
        Ok(())
    }

    fn write_equipment(&self, out: &mut dyn Write, assessment: &Assessment) -> io::Result<()> {
        let witnesses = assessment.witnesses(About::Equipment);
        if witnesses.is_empty() {
            return Ok(());
        }
        let checks = witnesses
            .iter()
            .flat_map(|witness| witness.checks.iter().copied());
        let counts = Counts::from_iter(checks);
        write_wrapped(
            out,
            "",
            &format!(
                "{STRONG}Equipment{STRONG:#}, which is no evidence for how the game was played: {counts}."
            ),
        )?;
        for witness in &witnesses {
            if witness
                .checks
                .iter()
                .any(|check| self.lists(assessment, check))
            {
                write_wrapped(out, "", &name(witness))?;
                self.write_listed(out, assessment, witness)?;
            }
        }
        Ok(())
    }
}

fn name(witness: &Witness) -> String {
    let also = match witness.repeated_in.join(", ") {
        none if none.is_empty() => none,
        others => format!(" (one witness with {})", safe(&others)),
    };
    format!("{STRONG}{}{STRONG:#}{also}", safe(witness.record))
}

fn write_line(out: &mut dyn Write, assessment: &Assessment) -> io::Result<()> {
    let header = &assessment.game.ruleset.header;
    let counts = |about| {
        Counts::from_iter(
            assessment
                .witnesses(about)
                .into_iter()
                .flat_map(|witness| witness.checks),
        )
    };
    let standing = match header.standing {
        Standing::Reconstruction => String::new(),
        other => format!(" ({})", other.name()),
    };
    let (play, equipment) = (counts(About::Play), counts(About::Equipment));
    write_wrapped(
        out,
        "",
        &format!(
            "{STRONG}{}{STRONG:#}{standing}. Play: {play}. Equipment: {equipment}.",
            header.id
        ),
    )
}

/// A survey takes each ruleset's profile, which has no list of neighbours.
fn citing_rules(
    library: &Library,
    assessment: &Assessment,
    is_survey: bool,
) -> Outcome<Vec<CitingRule>> {
    let game = &assessment.game;
    let listed = library
        .find(game.id())
        .filter(|_| is_survey && game.changed_choices().is_empty());
    let mut all: Vec<CitingRule> = match listed {
        Some(listed) => {
            let mut profile = library.profile(listed)?;
            let rule = |(name, basis)| CitingRule {
                open: profile.open.remove(&name).unwrap_or_default(),
                name,
                basis,
                uncaught: Vec::new(),
            };
            std::mem::take(&mut profile.rules)
                .into_iter()
                .map(rule)
                .collect()
        }
        None => (Explanation::new(library, game)?.named())
            .map(|(name, one)| CitingRule {
                name,
                basis: one.support.basis,
                open: one.support.open.clone(),
                uncaught: one
                    .support
                    .uncaught
                    .iter()
                    .map(|other| other.spelt())
                    .collect(),
            })
            .collect(),
    };
    all.retain(|rule| rule.basis.cites_claims());
    Ok(all)
}

fn write_rules(out: &mut dyn Write, rules: &[CitingRule]) -> io::Result<()> {
    let mut counts = BTreeMap::new();
    for rule in rules {
        *counts.entry(rule.basis).or_insert(0) += 1;
    }
    let counts = Vec::from_iter(
        counts
            .iter()
            .map(|(basis, count)| format!("{count} {}", basis.name())),
    );
    if !counts.is_empty() {
        writeln!(
            out,
            "{STRONG}Rules and options that cite claims{STRONG:#}: {}.",
            counts.join(", ")
        )?;
    }
    for rule in rules.iter().filter(|rule| rule.basis != Label::Attested) {
        let style = label_style(rule.basis);
        writeln!(
            out,
            "  {style}{}{style:#}: {}",
            rule.basis.name(),
            rule.name
        )?;
        let uncaught = BTreeSet::from_iter(rule.uncaught.iter().cloned());
        write_open(out, "    ", &rule.open, uncaught)?;
    }
    Ok(())
}
