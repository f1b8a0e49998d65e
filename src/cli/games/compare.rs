//! `compare`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::choose::{Holdings, Start};
use super::experiment::{self, Experiment, Row};
use super::saving::SaveFile;
use crate::cli::catalogue::terminal::{self, STRONG, counted, safe, write_wrapped};
use crate::cli::failure::Failure;
use crate::cli::{Context, Outcome};
use crate::play::experiment::{Comparison, Decided, Difference, Measure, Plan, compare};
use crate::play::words;
use crate::rules::{Choice, Game, Match, Reading};

#[derive(Args)]
pub struct Compare {
    /// A ruleset's id, the path of a TOML file, or the id of a record linked to one
    ruleset: String,
    /// The reading to compare; give others as NAME=OPTION to fix them
    #[arg(long = "reading", value_name = "NAME", required = true)]
    readings: Vec<String>,
    #[command(flatten)]
    experiment: Experiment,
    #[command(flatten)]
    start: Start,
    /// Save a game whose winner the reading changed
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

struct Findings<'a> {
    reading: &'a Reading,
    starts: &'a [Match<'a>],
    plan: Plan,
    comparison: Comparison,
}

impl Compare {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let (fixed, compared): (Vec<&String>, Vec<&String>) =
            self.readings.iter().partition(|text| text.contains('='));
        let [name] = compared[..] else {
            return Err(Failure::Usage(
                "name just one reading without an option, as in --reading stalemate".to_owned(),
            ));
        };
        let fixed: Vec<Choice> = fixed
            .iter()
            .map(|text| text.parse())
            .collect::<Result<_, _>>()
            .map_err(Failure::Usage)?;
        let holdings = Holdings::open(context)?;
        let base = Game::new(holdings.ruleset(context, &self.ruleset)?, &fixed)?;
        let reading = &base.ruleset.readings[base.ruleset.reading(name)?];
        let games: Vec<Game> = reading
            .choices()
            .map(|choice| base.with(&choice))
            .collect::<Result<_, _>>()?;
        let starts: Vec<Match> = games
            .iter()
            .map(|game| self.start.begin(&holdings.library, game))
            .collect::<Outcome<_>>()?;
        let plan = self.experiment.plan(&starts[0])?;
        let file = self.save.as_deref().map(SaveFile::claim).transpose()?;

        let (comparison, decided) =
            self.experiment
                .run(plan.games * starts.len() as u64, |progress| {
                    let comparison = compare(&starts, &plan, progress);
                    let decided = file
                        .as_ref()
                        .and_then(|_| comparison.decided(&starts, &plan));
                    (comparison, decided)
                })?;
        let findings = Findings {
            reading,
            starts: &starts,
            plan,
            comparison,
        };
        if let Some(file) = file {
            findings.save(&file, decided)?;
        }
        match (context.json, self.experiment.csv) {
            (true, _) => terminal::print_json(&findings.json()),
            (false, true) => experiment::print_csv(&starts[0], &plan, findings.rows()),
            (false, false) => terminal::print(|out| findings.write(out)),
        }
    }
}

impl Findings<'_> {
    fn option(&self, index: usize) -> &str {
        &self.reading.options[index].id
    }

    fn save(&self, file: &SaveFile, decided: Option<Decided>) -> Outcome {
        let Some(Decided {
            option,
            tables,
            shared,
        }) = decided
        else {
            terminal::note("the reading changed the winner of no game, so none was saved");
            return Ok(());
        };
        let told = |option: usize, current: &Match| {
            let result = current
                .outcome()
                .map(|outcome| words::result(current, outcome))
                .unwrap_or_default();
            format!(
                "With {}={}: {result}, after {}.",
                self.reading.name,
                self.option(option),
                counted(current.moves_made(), "move")
            )
        };
        let notes = [
            told(0, &tables[0]),
            told(option, &tables[1]),
            format!(
                "The two games have their first {} in common.",
                counted(shared, "move")
            ),
        ];
        file.write(&tables[0], &notes)?;
        terminal::note(format_args!(
            "saved {}. {}",
            file.path().display(),
            notes.join(" ")
        ));
        Ok(())
    }

    /// The figure that a difference is of, and the row of its change.
    fn change(&self, difference: &Difference) -> Row {
        let (measure, name) = match difference.measure {
            Measure::Wins(seat) => ("wins", self.starts[0].seat_name(seat)),
            Measure::Draws => ("draws", ""),
            Measure::Limits => ("limits", ""),
            Measure::Length => ("length", ""),
        };
        Row {
            option: Some(self.option(difference.option).to_owned()),
            ..Row::new(measure, name, None, difference.change)
        }
    }

    fn rows_of(&self, option: usize) -> Vec<Row> {
        let rows =
            experiment::rows(&self.starts[option], &self.comparison.tallies[option]).into_iter();
        rows.map(|row| Row {
            option: Some(self.option(option).to_owned()),
            ..row
        })
        .collect()
    }

    fn rows(&self) -> impl Iterator<Item = Row> {
        let changes = self.comparison.differences.iter().map(|difference| {
            let row = self.change(difference);
            let measure = if difference.beyond_noise {
                "change"
            } else {
                "change-within-noise"
            };
            Row {
                name: format!("{} {}", row.measure, row.name).trim().to_owned(),
                measure,
                ..row
            }
        });
        (0..self.starts.len())
            .flat_map(|option| self.rows_of(option))
            .chain(changes)
    }

    fn json(&self) -> Value {
        let option = |index: usize| {
            let mut all =
                serde_json::Map::from_iter([("option".to_owned(), self.option(index).into())]);
            all.extend(experiment::tally_json(
                &self.starts[index],
                &self.comparison.tallies[index],
            ));
            all.insert(
                "winners_changed".to_owned(),
                self.comparison.changed[index].len().into(),
            );
            Value::from(all)
        };
        let difference = |difference: &Difference| {
            let Row {
                option,
                measure,
                name,
                value,
                low,
                high,
                ..
            } = self.change(difference);
            json!({"option": option, "measure": measure, "name": name, "change": value, "low": low, "high": high,
                "p": difference.chance, "beyond_noise": difference.beyond_noise})
        };
        let differences = &self.comparison.differences;
        let mut all = Value::from(experiment::heading_json(&self.starts[0], &self.plan));
        all["reading"] = self.reading.name.clone().into();
        all["games"] = self.plan.games.into();
        all["options"] = (0..self.starts.len()).map(option).collect();
        all["differences"] = differences.iter().map(difference).collect();
        all["differs"] = differences
            .iter()
            .any(|difference| difference.beyond_noise)
            .into();
        all["conclusions"] = (1..self.starts.len())
            .map(|option| self.conclusion(option))
            .collect();
        all
    }

    fn conclusion(&self, option: usize) -> String {
        let real = self
            .comparison
            .differences
            .iter()
            .filter(|difference| difference.option == option && difference.beyond_noise);
        let tell = |difference: &Difference| {
            let change = difference.change;
            let (scale, unit) = if difference.measure == Measure::Length {
                (1.0, "")
            } else {
                (100.0, " points")
            };
            let (way, [low, high]) = if change.value > 0.0 {
                ("up", [change.low, change.high])
            } else {
                ("down", [-change.high, -change.low])
            };
            let what = self.change(difference).label().to_lowercase();
            format!(
                "{what} {way} by {:.1}{unit} ({:.1} to {:.1})",
                scale * change.value.abs(),
                scale * low,
                scale * high
            )
        };
        let real: Vec<String> = real.map(tell).collect();
        let (name, first, games) = (self.option(option), self.option(0), self.plan.games);
        let changed = format!(
            "The winner changed in {} of {games} paired games.",
            self.comparison.changed[option].len()
        );
        match real.is_empty() {
            true => format!(
                "{name} does not differ from {first} beyond noise, though more games might show a small effect. {changed}"
            ),
            false => format!(
                "{name} differs from {first} beyond noise: {}. {changed}",
                real.join("; ")
            ),
        }
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        experiment::write_heading(out, &self.starts[0], &self.plan)?;
        write_wrapped(
            out,
            "",
            &format!(
                "\n{STRONG}{}{STRONG:#}: {}\n",
                self.reading.name,
                safe(&self.reading.question)
            ),
        )?;
        let columns: Vec<Vec<Row>> = (0..self.starts.len())
            .map(|option| self.rows_of(option))
            .collect();
        let mut labels: Vec<String> = Vec::new();
        for measure in ["wins", "draws", "limits", "length", "branching", "ending"] {
            for row in columns
                .iter()
                .flatten()
                .filter(|row| row.measure == measure)
            {
                if !labels.contains(&row.label()) && row.label() != "Ended by limit" {
                    labels.push(row.label());
                }
            }
        }
        let width = labels.iter().map(String::len).max().unwrap_or(0);
        let line = |label: &str, cell: &dyn Fn(usize) -> String| {
            let cells = (0..columns.len())
                .map(|option| format!("  {:>1$}", cell(option), self.option(option).len().max(7)));
            format!("{:width$}{}", safe(label), cells.collect::<String>())
        };
        writeln!(
            out,
            "{STRONG}{}{STRONG:#}",
            line("", &|option| self.option(option).to_owned())
        )?;
        for label in &labels {
            let figure = |option: usize| {
                columns[option]
                    .iter()
                    .find(|row| row.label() == *label)
                    .map_or("0.0%".to_owned(), |row| row.figures()[0].clone())
            };
            writeln!(out, "{}", line(label, &figure))?;
        }
        (1..self.starts.len()).try_for_each(|option| {
            write_wrapped(out, "", &format!("\n{}", self.conclusion(option)))
        })
    }
}
