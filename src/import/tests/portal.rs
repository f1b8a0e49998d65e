use super::*;

pub const PAGE: &str = "Home Games About

All Evidence

2 pieces of evidence found.

Id DLP.Evidence.9001
Type Rules text
Game Game of Pebbles
Location Sinai
29°30'0.00\"N,  34° 0'0.00\"E
Ruleset Simple Rules
Date 0100-01-01BCE - 0050-12-31
Rules Two rows.
Game ends when a row is empty.
Content A slab, with <<holes>> and an editor's <a>.
Rules are scratched beside it.
Game pieces lay nearby.
Confidence is low, says the digger.
Ages ago it was moved.
Source of the stone unknown.
Id DLP.Evidence.9002 is its twin.
Confidence 75
Ages Adult, Child
Social status Non-Elite
Source Roe, A. 1901. Slabs. London: Hill. , Doe, B. 1902. Holes. Paris: Mont.

Id DLP.Evidence.9002
Type Artifact
Game Pebbles
Date 0900-01-01 -
Content Its twin.
Confidence 100
Genders Female
Source Roe, A. 1901. Slabs. London: Hill.

   Contact Us
   team@example.org
";

const LABELLED: [&str; 15] = [
    "Type R",
    "Type A",
    "Game Game",
    "Game P",
    "Location S",
    "Ruleset S",
    "Date 0",
    "Rules T",
    "Content ",
    "Confidence 7",
    "Confidence 1",
    "Ages A",
    "Social status N",
    "Genders F",
    "Source R",
];

/// The page, with `write(label, value)` for each line that opens a field.
fn relaid(write: impl Fn(&str, &str) -> String) -> String {
    let line = |line: &str| {
        let is_id = line.starts_with("Id ") && line.len() == 20;
        let opening = LABELLED
            .iter()
            .find(|opening| line.starts_with(**opening))
            .or(is_id.then_some(&"Id "));
        match opening.and_then(|opening| opening.rfind(' ')) {
            Some(at) => write(&line[..at], &line[at + 1..]),
            None => format!("\n{line}"),
        }
    };
    PAGE.lines().map(line).collect()
}

pub fn as_html() -> String {
    let rows = relaid(|label, value| {
        format!("</td></tr><tr><td class='a>b'><b>{label}</b></td> <TD>{value}")
    });
    let rows = rows
        .replace("\n\n   Contact Us", "</td></tr></table>Made by us")
        .replace('\n', "<br>\n");
    format!(
        "<!DOCTYPE html><title>Id</title><script>if (a<b) {{}}</script><!-- Id --><table>{}",
        rows.replace('°', "&deg;")
    )
}

#[test]
fn words_in_prose_are_no_labels() {
    let heard = accepted(PAGE);
    assert_eq!(
        heard.column("id"),
        ["DLP.Evidence.9001", "DLP.Evidence.9002"]
    );
    assert_eq!(
        heard.column("rules")[0],
        "Two rows.\nGame ends when a row is empty."
    );
    let content = &heard.column("content")[0];
    assert!(
        content.starts_with("A slab, with <<holes>>") && content.lines().count() == 7,
        "{content}"
    );
    assert_eq!(heard.column("areas"), ["Sinai", "-"]);
    assert_eq!(heard.column("ages"), ["Adult; Child", "-"]);
    assert_eq!(heard.years(), ["100 BCE–50 CE", "from 900"]);
    assert_eq!(
        (
            heard.records[0].points.len(),
            heard.records[0].sources.len()
        ),
        (1, 2)
    );
    assert_eq!(
        heard.column("sources")[1],
        "Roe, A. 1901. Slabs. London: Hill."
    );
    assert_remarks(&heard.warnings, &[]);
}

#[test]
fn every_layout_gives_the_same_records() {
    let plain = accepted(PAGE).records;
    let run_on = |label: &str, value: &str| {
        format!("{}{label} {value}", if label == "Id" { "\n" } else { " " })
    };
    for (layout, page) in [
        ("tabs", relaid(|label, value| format!("\n{label}\t{value}"))),
        (
            "colons",
            relaid(|label, value| {
                format!("\n{label}: {}", value.trim_start_matches("DLP.Evidence."))
            }),
        ),
        (
            "values under labels",
            relaid(|label, value| format!("\n{label}\n{value}")),
        ),
        ("run on", relaid(run_on)),
        ("no heading", PAGE[PAGE.find("Id ").unwrap()..].to_owned()),
        (
            "glued count",
            PAGE.replace("found.\n\n", "found.").replace("BCE", "BC"),
        ),
        ("CRLF", PAGE.replace('\n', "\r\n")),
        ("HTML", as_html()),
    ] {
        let heard = accepted(page);
        assert_eq!(
            (&heard.records, &heard.warnings[..]),
            (&plain, &[][..]),
            "{layout}"
        );
    }
}

#[test]
fn a_heading_gives_what_its_records_leave_out() {
    let page = |heading, id| {
        format!("{heading}\n1 piece of evidence found.\nId {id}\nType Artifact\nConfidence 100\n\n")
    };
    let heard = hear_with(
        page("Evidence for Tab", 1) + &page("Evidence in Sri Lanka", 2),
        &["set game=Other"],
    );
    assert_eq!(heard.column("game"), ["Tab", "Other"]);
    assert_eq!(heard.column("areas"), ["-", "Sri Lanka"]);
    assert_remarks(&heard.warnings, &[]);
}

#[test]
fn a_page_cut_off_anywhere_in_its_last_record_says_so() {
    let last = PAGE.find("Id DLP.Evidence.9002\n").unwrap();
    for end in last..PAGE.rfind("Hill.").unwrap() {
        let page = &PAGE[..end];
        // Behind a full stop in the sources, nothing shows that more was to come.
        if end > PAGE.rfind("Source ").unwrap() && page.trim_end().ends_with('.') {
            continue;
        }
        let heard = accepted(page);
        assert!(
            heard
                .warnings
                .iter()
                .any(|warning| warning.contains("cut off")),
            "{}",
            &page[last..]
        );
    }
}

#[test]
fn a_miscount_a_repeat_and_a_flawed_value_are_warned_of() {
    let flawed = PAGE
        .replace("2 pieces", "1,002 pieces")
        .replace("29°", "99°");
    let heard = accepted(flawed.replace("\nId DLP.Evidence.9002\n", "\nId DLP.Evidence.9001\n"));
    assert_remarks(
        &heard.warnings,
        &[
            "line 7: DLP.Evidence.9001: the latitude 99.5",
            "line 28: DLP.Evidence.9001 stands here again",
            "counts 1002 pieces of evidence, but the page has 2",
        ],
    );
    assert!(heard.column("extra.location")[0].contains("99°30'"));
}

#[test]
fn on_one_line_a_value_may_begin_with_a_labels_word() {
    let heard = accepted("Id 1 Game Patolli Ruleset Type 2 Rules Game for four. Confidence 100\n");
    assert_eq!(
        [heard.column("named_ruleset"), heard.column("rules")],
        [["Type 2"], ["Game for four."]]
    );
}

#[test]
fn an_area_and_its_points_may_each_have_the_label() {
    let heard = accepted(
        "Id DLP.Evidence.1\nGame Senet\nLocation Egypt\nLocation 29°30'N, 31°0'E 25°45'N, 32°30'E\nConfidence 100\n",
    );
    assert_eq!(heard.column("areas"), ["Egypt"]);
    assert_eq!(
        heard.column("location"),
        ["29°30'N, 31°0'E; 25°45'N, 32°30'E"]
    );
}
