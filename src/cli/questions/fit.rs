//! `fit`.

use std::sync::Arc;

use clap::Args;
use serde_json::{Map, Value, json};

use crate::catalogue::{Candidate, Filter};
use crate::check::{self, ranks};
use crate::cli::catalogue::terminal::{self, Column, Table, counted, safe, write_wrapped};
use crate::cli::catalogue::{Filters, heed};
use crate::cli::games::{Holdings, write_heading};
use crate::cli::{Context, Outcome};
use crate::rules::{Choice, Game, Ruleset, Standing};

/// How many are listed for a reader, unless told.
const SHOWN: usize = 20;

#[derive(Args)]
pub struct Fit {
    /// A record's id; or a ruleset, to fit its readings to its evidence
    #[arg(value_name = "RECORD-OR-RULESET")]
    subject: String,
    /// List only the best so many [default: 20, or all in JSON]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    #[command(flatten)]
    filters: Filters,
}

impl Fit {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let holdings = Holdings::open_for(context, [&self.subject])?;
        let limit = self
            .limit
            .unwrap_or(if context.json { usize::MAX } else { SHOWN });
        let filter = self.filters.into();
        match holdings.ruleset_if_any(&self.subject)? {
            Some(ruleset) => fit_readings(context, &holdings, ruleset, &filter, limit),
            None => fit_record(context, &holdings, &self.subject, &filter, limit),
        }
    }
}

fn fit_record(
    context: &Context,
    holdings: &Holdings,
    name: &str,
    filter: &Filter,
    limit: usize,
) -> Outcome {
    let id = holdings.claimant(context, name)?.id;
    let catalogue = context.catalogue()?;
    let record = catalogue.entry(&id)?.record;
    let (claims, found) = catalogue.fit(&holdings.library, &record, filter)?;
    let all = heed(found);
    if claims.is_empty() {
        terminal::note(format_args!(
            "nothing matched: {id} has no claims, and no statement of equipment was found in its rules"
        ));
    } else if all.is_empty() {
        terminal::note(format_args!(
            "nothing matched: no claim of {id} holds in any ruleset"
        ));
    }
    if context.json {
        terminal::note(check::FIT_CAVEAT);
        return terminal::print_json(&Vec::from_iter(all.iter().take(limit).map(json)));
    }
    if all.is_empty() {
        return Ok(());
    }
    terminal::print(|out| {
        let said =
            Vec::from_iter(claims.iter().take(3).map(|claim| claim.statement.as_str())).join(" ");
        let more = if claims.len() > 3 { " …" } else { "" };
        write_wrapped(
            out,
            "",
            &format!(
                "{}, {}: {}{more}\n",
                safe(&id),
                counted(claims.len(), "claim"),
                safe(&said)
            ),
        )?;
        table(&all, limit).write(out)?;
        write_wrapped(
            out,
            "",
            &format!(
                "\n{} Ties (=) are ordered by nearness in place and time. {}",
                listed(&all, limit),
                check::FIT_CAVEAT
            ),
        )
    })
}

fn fit_readings(
    context: &Context,
    holdings: &Holdings,
    ruleset: Arc<Ruleset>,
    filter: &Filter,
    limit: usize,
) -> Outcome {
    let game = Arc::new(Game::new(ruleset, &[])?);
    let claims = match (&holdings.catalogue, filter.is_empty()) {
        (None, true) => holdings.library.evidence_once(&game.ruleset.header, &[]),
        _ => heed(context.catalogue()?.evidence(
            &holdings.library,
            &game.ruleset.header,
            filter,
        )?),
    };
    if claims.is_empty() {
        terminal::note(format_args!(
            "nothing matched: no claim bears on {}",
            game.id()
        ));
        return if context.json {
            terminal::print_json(&json!([]))
        } else {
            Ok(())
        };
    }
    let found = holdings.library.combinations(game.clone(), &claims)?;
    if found.is_partial {
        terminal::note(
            "there are too many combinations to try, so this is the best that changing one reading at a time found",
        );
    }
    let ranks = ranks(&found.fits);
    let candidate = |(fit, rank)| Candidate {
        fit,
        rank,
        km: None,
        years: None,
    };
    let all = Vec::from_iter(found.fits.into_iter().zip(ranks).map(candidate));
    if context.json {
        return terminal::print_json(&Vec::from_iter(all.iter().take(limit).map(json)));
    }
    let mut table = Table::new([
        Column::Number("Rank"),
        Column::Number("Holds"),
        Column::Number("Fails"),
        Column::Number("Untested"),
        Column::Whole("Readings"),
    ]);
    for one in all.iter().take(limit) {
        let [holds, fails, untested] = counts(&one.fit);
        let readings = Some(changed(&one.fit)).filter(|changed| !changed.is_empty());
        table.push([
            rank(one, &all),
            holds,
            fails,
            untested,
            readings.unwrap_or("the defaults".to_owned()),
        ]);
    }
    terminal::print(|out| {
        write_heading(out, &game)?;
        table.write(out)?;
        let undecided = match found.undecided.join(", ") {
            none if none.is_empty() => none,
            names => format!(" No claim decides {names}."),
        };
        write_wrapped(
            out,
            "",
            &format!("\n{}{undecided} {}", listed(&all, limit), check::FIT_CAVEAT),
        )
    })
}

fn listed(all: &[Candidate], limit: usize) -> String {
    let first = all.iter().filter(|one| one.rank == 1).count();
    let tie = if first > 1 {
        format!(", and {first} tie for first")
    } else {
        String::new()
    };
    format!("{} of {} are listed{tie}.", all.len().min(limit), all.len())
}

fn rank(one: &Candidate, all: &[Candidate]) -> String {
    let is_tied = all.iter().filter(|other| other.rank == one.rank).count() > 1;
    format!("{}{}", if is_tied { "=" } else { "" }, one.rank)
}

fn counts(fit: &check::Fit) -> [String; 3] {
    [fit.holds(), fit.fails(), fit.untested()].map(|count| count.to_string())
}

fn changed(fit: &check::Fit) -> String {
    Vec::from_iter(fit.game.changed_choices().iter().map(Choice::to_string)).join(" ")
}

fn table(all: &[Candidate], limit: usize) -> Table<8> {
    let mut table = Table::new([
        Column::Number("Rank"),
        Column::Whole("Ruleset"),
        Column::Number("Holds"),
        Column::Number("Fails"),
        Column::Number("Untested"),
        Column::Number("Km"),
        Column::Number("Years"),
        Column::Text("Readings"),
    ]);
    for one in all.iter().take(limit) {
        let ([holds, fails, untested], header) = (counts(&one.fit), &one.fit.game.ruleset.header);
        let ruleset = match header.standing {
            Standing::Reconstruction => header.id.clone(),
            other => format!("{} ({})", header.id, other.name()),
        };
        let km = one.km.map(|km| format!("{km:.0}")).unwrap_or_default();
        let years = one.years.map(|years| years.to_string()).unwrap_or_default();
        table.push([
            rank(one, all),
            ruleset,
            holds,
            fails,
            untested,
            km,
            years,
            changed(&one.fit),
        ]);
    }
    table
}

fn json(
    Candidate {
        fit,
        rank,
        km,
        years,
    }: &Candidate,
) -> Value {
    let readings = fit
        .game
        .choices()
        .into_iter()
        .map(|choice| (choice.reading, choice.option.into()));
    json!({
        "ruleset": fit.game.id(),
        "readings": Map::from_iter(readings),
        "holds": fit.holds(),
        "fails": fit.fails(),
        "untested": fit.untested(),
        "km": km.map(|km| km.round() as u32),
        "years": years,
        "rank": rank,
        "warning": fit.game.ruleset.header.warning(),
    })
}
