//! What a fit is worth. Each sowing record is hidden in turn, with the rest of
//! its game, and `fit` is given only its board, place and date.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, from_str};

use crate::bench::{Bench, Result};

/// A ruleset's mechanisms of relay, and of capture.
type Rules = [BTreeSet<String>; 2];

struct Hidden {
    game: Value,
    rules: Rules,
}

pub fn run(bench: &Bench) -> Result {
    let ask = |args: &[&str]| -> Result<Value> {
        Ok(from_str(
            &bench.output("ludarium", &[args, &["--json"]].concat())?,
        )?)
    };
    let all = |args: &[&str]| -> Result<Vec<Value>> { Ok(serde_json::from_value(ask(args)?)?) };
    let mechanisms = all(&["mechanisms"])?;
    let rules_of = |ruleset: &Value| -> Rules {
        let its = mechanisms.iter().filter(|one| {
            one["rulesets"]
                .as_array()
                .is_some_and(|all| all.contains(ruleset))
        });
        let ids = Vec::from_iter(its.map(|one| text(&one["id"])));
        ["relay", "capture"].map(|start| {
            ids.iter()
                .filter(|id| id.starts_with(start))
                .cloned()
                .collect()
        })
    };
    let rulesets = all(&["rules"])?;
    let (mut table, mut hidden) = (csv::Writer::from_path(bench.path("thin.csv"))?, Vec::new());
    table.write_record(["id", "rules", "date", "areas", "location"])?;
    for ruleset in rulesets.iter().filter(|one| one["family"] == "sowing") {
        let holes = ask(&["moves", &text(&ruleset["id"])])?["holes"].take();
        let size = |rows: &Value| rows.as_array().map_or(0, Vec::len);
        let board = format!("{}x{} board.", size(&holes), size(&holes[0]));
        for id in ruleset["records"].as_array().into_iter().flatten() {
            let record = ask(&["show", &text(id)])?;
            let areas = Vec::from_iter(record["areas"].as_array().into_iter().flatten().map(text))
                .join("; ");
            let id = format!("Thin.{}", hidden.len());
            table.write_record([
                id,
                board.clone(),
                text(&record["date"]["text"]),
                areas,
                text(&record["location"]),
            ])?;
            hidden.push(Hidden {
                game: ruleset["game"].clone(),
                rules: rules_of(&ruleset["id"]),
            });
        }
    }
    table.flush()?;
    bench.output("ludarium", &["import", "thin.csv", "--set", "game=Unknown"])?;

    let (mut fitted, mut guessed, mut unanswered) = ([0; 3], [0; 3], 0);
    for (number, one) in hidden.iter().enumerate() {
        let is_shown = |fit: &&Value| {
            !rulesets
                .iter()
                .any(|other| other["id"] == fit["ruleset"] && other["game"] == one.game)
        };
        match all(&["fit", &format!("Thin.{number}")])?
            .iter()
            .find(is_shown)
        {
            Some(first) => score(&mut fitted, &rules_of(&first["ruleset"]), &one.rules),
            None => unanswered += 1,
        }
        let others = || {
            hidden
                .iter()
                .filter(|other| other.game != one.game)
                .map(|other| &other.rules)
        };
        for part in 0..2 {
            guessed[part] += usize::from(
                commonest(others().map(|rules| &rules[part])) == Some(&one.rules[part]),
            );
        }
        guessed[2] += usize::from(commonest(others()) == Some(&one.rules));
    }
    println!(
        "{} records, of which {unanswered} get no answer. Right in relay, in capture, in both:",
        hidden.len()
    );
    println!(
        "the first answer of fit: {fitted:?}\nthe commonest among the other games: {guessed:?}"
    );
    Ok(())
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn score(right: &mut [usize; 3], guess: &Rules, truth: &Rules) {
    let same = [guess[0] == truth[0], guess[1] == truth[1], guess == truth];
    right
        .iter_mut()
        .zip(same)
        .for_each(|(right, same)| *right += usize::from(same));
}

fn commonest<T: Ord>(all: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::new();
    all.for_each(|one| *counts.entry(one).or_insert(0) += 1);
    counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .map(|(one, _)| one)
}
