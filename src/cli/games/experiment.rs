//! What `simulate` and `compare` share: their flags, and their rows of figures.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::narrate;
use crate::cli::Outcome;
use crate::cli::catalogue::terminal::{self, counted, write_wrapped};
use crate::cli::failure::Failure;
use crate::play::agent::Agent;
use crate::play::experiment::{Estimate, Plan, Tally};
use crate::rules::{Choice, MOST_SEATS, Match};

#[derive(Args)]
pub struct Experiment {
    /// How many games
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    games: u64,
    /// The same seed gives the same result, whatever the number of threads
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// random, weak, medium, strong or search:NODES, for every seat or as SEAT=AGENT; repeatable [default: random]
    #[arg(long = "agent", value_name = "A", value_parser = seated)]
    agents: Vec<(Option<String>, Agent)>,
    /// How many threads play [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print CSV, headed by lines that start with #
    #[arg(long)]
    pub csv: bool,
}

fn seated(text: &str) -> Result<(Option<String>, Agent), String> {
    let (seat, agent) = text.split_once('=').map_or((None, text), |(seat, agent)| {
        (Some(seat.to_lowercase()), agent)
    });
    Ok((seat, agent.parse()?))
}

/// Short enough to type in again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

impl Experiment {
    pub fn plan(&self, start: &Match) -> Outcome<Plan> {
        let everywhere = self.agents.iter().rfind(|(seat, _)| seat.is_none());
        let mut agents = [everywhere.map_or(Agent::Random, |&(_, agent)| agent); MOST_SEATS];
        for (seat, agent) in self
            .agents
            .iter()
            .filter_map(|(seat, agent)| Some((seat.as_ref()?, agent)))
        {
            agents[usize::from(start.seat(seat).map_err(Failure::Refused)?)] = *agent;
        }
        Ok(Plan {
            games: self.games,
            seed: self.seed.unwrap_or_else(fresh_seed),
            agents,
        })
    }

    /// Runs `work` on the chosen threads, under a bar that counts `games`.
    pub fn run<T: Send>(
        &self,
        games: u64,
        work: impl FnOnce(&(dyn Fn() + Sync)) -> T + Send,
    ) -> Outcome<T> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0).into())
            .build()?;
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games, {eta} left")?;
        let (bar, done) = (ProgressBar::new(games).with_style(style), AtomicU64::new(0));
        // Random games take microseconds, so the bar is not told of every one.
        let stride = (games / 500).max(1);
        let count = || {
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            if done.is_multiple_of(stride) {
                bar.set_position(done);
            }
        };
        let result = pool.install(|| work(&count));
        bar.finish_and_clear();
        Ok(result)
    }
}

fn agents(start: &Match, plan: &Plan) -> Vec<(String, String)> {
    let agent = |seat: u8| {
        (
            start.seat_name(seat).to_owned(),
            plan.agents[usize::from(seat)].to_string(),
        )
    };
    start.seats().into_iter().map(agent).collect()
}

pub fn write_heading(out: &mut dyn Write, start: &Match, plan: &Plan) -> io::Result<()> {
    narrate::write_heading(out, start.game)?;
    let agents: Vec<String> = agents(start, plan)
        .iter()
        .map(|(seat, agent)| format!("{seat} {agent}"))
        .collect();
    write_wrapped(
        out,
        "",
        &format!(
            "{}, seed {}; {}.",
            counted(plan.games as usize, "game"),
            plan.seed,
            agents.join(", ")
        ),
    )
}

pub fn heading_json(start: &Match, plan: &Plan) -> Map<String, Value> {
    let mut all = narrate::game_json(start.game);
    all.insert("seed".to_owned(), plan.seed.into());
    all.insert(
        "agents".to_owned(),
        agents(start, plan).into_iter().collect(),
    );
    all.insert("start".to_owned(), start.position().into());
    all
}

pub fn print_csv(start: &Match, plan: &Plan, rows: impl IntoIterator<Item = Row>) -> Outcome {
    let game = start.game;
    let readings: Vec<String> = game.choices().iter().map(Choice::to_string).collect();
    let agents: Vec<String> = agents(start, plan)
        .iter()
        .map(|(seat, agent)| format!("{seat}={agent}"))
        .collect();
    let settings = [
        format!("ruleset: {}", game.id()),
        format!("hash: {}", game.ruleset.hash()),
        format!("readings: {}", readings.join(" ")),
        format!("seed: {}", plan.seed),
        format!("games: {}", plan.games),
        format!("agents: {}", agents.join(" ")),
        format!("start: {}", start.position()),
    ];
    let notes = Vec::from_iter(game.ruleset.header.warning().into_iter().chain(settings));
    terminal::print_data(&crate::escape::table(&notes, rows)?)
}

/// One figure: a share of the games, or a mean.
#[derive(Clone, Serialize)]
pub struct Row {
    /// In a comparison, the option that was played.
    pub option: Option<String>,
    pub measure: &'static str,
    pub name: String,
    pub games: Option<u64>,
    pub value: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub rule: Option<String>,
}

impl Row {
    pub fn new(
        measure: &'static str,
        name: &str,
        games: Option<u64>,
        Estimate { value, low, high }: Estimate,
    ) -> Row {
        let [low, high] = [low, high].map(|end| end.is_finite().then_some(end));
        Row {
            option: None,
            measure,
            name: name.to_owned(),
            games,
            value,
            low,
            high,
            rule: None,
        }
    }

    /// `41.2%` or `118.4`, and its interval.
    pub fn figures(&self) -> [String; 2] {
        let (scale, unit) = if self.games.is_some() {
            (100.0, "%")
        } else {
            (1.0, "")
        };
        let interval = self
            .low
            .zip(self.high)
            .map(|(low, high)| format!("{:.1} to {:.1}{unit}", scale * low, scale * high));
        let value = self
            .value
            .is_finite()
            .then(|| format!("{:.1}{unit}", scale * self.value));
        [value.unwrap_or_default(), interval.unwrap_or_default()]
    }

    pub fn label(&self) -> String {
        match self.measure {
            "wins" => format!("Wins of {}", self.name),
            "draws" => "Draws".to_owned(),
            "limits" => "Stopped at a limit".to_owned(),
            "length" => "Moves in a game".to_owned(),
            "branching" => "Legal moves at a turn".to_owned(),
            "ending" => format!("Ended by {}", self.name),
            _ => crate::play::words::capital(&self.name),
        }
    }
}

/// Results, lengths, endings, and then the rules that came into play.
pub fn rows(start: &Match, tally: &Tally) -> Vec<Row> {
    let game = start.game;
    let share =
        |measure, name: &str, games| Row::new(measure, name, Some(games), tally.share(games));
    let with_rule = |row: Row, setting: &str| Row {
        rule: game.rule_of(setting).map(|in_force| in_force.name()),
        ..row
    };
    let mut rows: Vec<Row> = start
        .seats()
        .into_iter()
        .map(|seat| share("wins", start.seat_name(seat), tally.wins[usize::from(seat)]))
        .collect();
    rows.extend([
        share("draws", "", tally.draws),
        share("limits", "", tally.limits()),
        Row::new("length", "", None, tally.length()),
        Row::new("branching", "", None, tally.branching()),
    ]);
    let components = game.components();
    // Several parts of a ruleset may end a game for one and the same reason.
    let mut endings: Vec<(&str, &str, u64)> = Vec::new();
    for (&ending, &games) in &tally.endings {
        let reason = components.reason(ending);
        match endings.iter_mut().find(|listed| listed.0 == reason) {
            Some(listed) => listed.2 += games,
            None => endings.push((reason, components.endings.setting(ending), games)),
        }
    }
    for (reason, setting, games) in endings {
        rows.push(with_rule(share("ending", reason, games), setting));
    }
    rows.extend(components.events.iter().map(|(event, happening)| {
        with_rule(
            share("rule", &happening.what, tally.games_with(event)),
            &happening.setting,
        )
    }));
    rows
}

pub fn tally_json(start: &Match, tally: &Tally) -> Map<String, Value> {
    let rows = rows(start, tally);
    let counts = |measure| -> Map<String, Value> {
        rows.iter()
            .filter(|row| row.measure == measure)
            .map(|row| (row.name.clone(), json!(row.games)))
            .collect()
    };
    let figures = rows.iter().map(|row| {
        json!({"measure": row.measure, "name": row.name, "games": row.games, "value": row.value, "low": row.low, "high": row.high, "rule": row.rule})
    });
    let keys = [
        ("games", json!(tally.games)),
        ("moves", json!(tally.moves())),
        ("wins", counts("wins").into()),
        ("draws", json!(tally.draws)),
        ("limits", json!(tally.limits())),
        ("endings", counts("ending").into()),
        ("median_length", json!(tally.median_length())),
        ("histogram", json!(tally.histogram())),
        ("figures", figures.collect()),
    ];
    keys.into_iter()
        .map(|(key, value)| (key.to_owned(), value))
        .collect()
}
