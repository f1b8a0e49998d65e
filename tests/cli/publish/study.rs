//! The worked study of the manual, run as it is written there.

use super::consumers::other;
use crate::support::Desk;

const STUDY: &str = include_str!("../../../docs/study.md");

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    let fenced = STUDY.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| block.strip_prefix(language))
}

/// Every command, with what it printed.
fn run(desk: &Desk) -> Vec<(&'static str, String)> {
    let lines = blocks("sh")
        .flat_map(str::lines)
        .filter(|line| !line.is_empty());
    lines
        .map(|line| (line, desk.ok(&Vec::from_iter(line.split(' ').skip(1)))))
        .collect()
}

#[test]
fn the_study_leads_to_a_table_figures_and_a_bibliography() {
    let desk = Desk::new();
    let printed = run(&desk);
    for (command, words) in [
        ("mechanisms", "bare-king"),
        ("list", "1983"),
        ("--by region", "Asia"),
        ("--csv", "9th century"),
        ("--style apa", "Murray"),
    ] {
        let (_, out) = printed
            .iter()
            .find(|(line, _)| line.contains(command))
            .unwrap();
        assert!(out.contains(words), "{command}: {out}");
    }
    assert!(
        desk.read("bare-king-map.svg")
            .contains("that attest bare-king, by century")
    );
    assert!(desk.read("chess-timeline.svg").contains("Southern Asia ("));
    assert!(desk.read("bare-king.bib").contains("Murray"));
}

#[test]
#[ignore = "needs pandas"]
fn pandas_counts_by_region_as_summary_does() {
    let desk = Desk::new();
    run(&desk);
    desk.write("study.py", blocks("python").next().unwrap());
    let counted = other(&desk, "python3 study.py");
    let groups = desk.json(&["summary", "--category", "chess", "--by", "region"]);
    assert!(groups.as_array().unwrap().len() > 2);
    for group in groups.as_array().unwrap() {
        let row = format!("\n{},{},", group["key"].as_str().unwrap(), group["records"]);
        assert!(counted.contains(&row), "{row}: {counted}");
    }
}
