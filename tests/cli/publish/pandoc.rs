//! Our readers of bibliographies against pandoc's: authors, year and title
//! agree, or [`OURS_IS_RIGHT`] says why not.

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::consumers::other;
use super::{empty, json};
use crate::support::corpus;

const VOLUME: &str =
    "pandoc gives a volume the title of its set, and the set's date over its own year";
const REVIEW: &str = "pandoc does not follow `related` to what is reviewed";
const ORIGINAL: &str = "pandoc gives no title to an edition that has only `origtitle`";

/// An entry's key, how our reading of it begins, and why pandoc reads something else.
const OURS_IS_RIGHT: &[(&str, &str, &str)] = &[
    (
        "run-together",
        "ash, birch, cedar, dale | 1914 | four authors",
        "pandoc takes four names with no `and` for one",
    ),
    (
        "two-years",
        "ash | 1915 | a winter s digging",
        "pandoc finds no year in `1915/16`",
    ),
    (
        "subdot",
        "ash | 1917 | the ḥijaz",
        "pandoc drops an accent that it does not know, with its letter",
    ),
    (
        "greek",
        "ash | 1918 | the letter π",
        "pandoc leaves mathematics as TeX",
    ),
    (
        "older-tags",
        "de brek, ash | 1902 | dice",
        "bibutils makes `Jr.` part of the surname",
    ),
    ("EAOR-01", " | 1988 | roma", VOLUME),
    ("EAOR-02", " | 1989 | regiones italiae vi xi", VOLUME),
    ("EAOR-03", " | 1992 | regiones italiae ii v", VOLUME),
    ("EAOR-04", " | 1992 | regio italiae i latium", VOLUME),
    (
        "EAOR-05",
        " | 2001 | alpes maritimae gallia narbonensis",
        VOLUME,
    ),
    ("EAOR-06", " | 2004 | roma anfiteatri e strutture", VOLUME),
    (
        "EAOR-07",
        " | 2000 | baetica tarraconensis lusitania anfiteatri",
        VOLUME,
    ),
    (
        "MacDonald1986",
        "macdonald | 1986 | an urban appraisal",
        "pandoc gives a volume its `maintitle`",
    ),
    (
        "Taylor2008",
        "taylor | 2008 | review of roman theatres",
        REVIEW,
    ),
    ("Bell2011", "bell | 2011 | review of the roman", REVIEW),
    (
        "Vitr:Krohn",
        "vitruvius | 1912 | vitruvii de architectura",
        ORIGINAL,
    ),
    ("Vitr:Fischer", "vitruvius | 2010 | ", ORIGINAL),
];

/// `surnames | year | title`, without what pandoc restyles: case, markup and punctuation.
fn gist(item: &Value) -> String {
    let words = |value: &Value| {
        let pieces = value.as_str().unwrap_or("").split('<');
        let text: String = pieces
            .map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text))
            .collect();
        let text: String = text.to_lowercase().nfc().collect();
        let words = text.split(|c: char| !c.is_alphanumeric());
        Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
    };
    let surname = |name: &Value| {
        let parts = [
            "dropping-particle",
            "non-dropping-particle",
            "family",
            "literal",
        ];
        let parts = parts.map(|part| words(&name[part])).into_iter();
        Vec::from_iter(parts.filter(|part| !part.is_empty())).join(" ")
    };
    let authors = item["author"].as_array().into_iter().flatten();
    let authors = Vec::from_iter(authors.map(surname)).join(", ");
    let year = &item["issued"]["date-parts"][0][0];
    format!(
        "{authors} | {year} | {}",
        words(&item["title"]).replace("untitled", "")
    )
}

fn compare(path: &str) {
    let desk = empty();
    let extension = path.rsplit('.').next().unwrap();
    std::fs::copy(path, desk.path("given")).unwrap();
    desk.ok(&["import", "given"]);
    let mut ours = Vec::from_iter(json(&desk, "cite --format csl-json").iter().map(gist));
    // Debian's pandoc has no reader of RIS, so bibutils turns it into BibTeX.
    if extension == "ris" {
        desk.write("given.xml", other(&desk, "ris2xml -i utf8 given"));
        desk.write("given", other(&desk, "xml2bib -nb given.xml"));
    }
    let format = if extension == "json" {
        "csljson"
    } else {
        "biblatex"
    };
    let theirs = other(&desk, &format!("pandoc given -t csljson -f {format}"));
    let theirs: Vec<Value> = serde_json::from_str(&theirs).unwrap();
    let mut unexplained = Vec::new();
    for item in &theirs {
        let listed = OURS_IS_RIGHT.iter().find(|(key, ..)| item["id"] == *key);
        let is_it = |read: &String| match listed {
            Some((_, opening, _)) => read.starts_with(opening) && *read != gist(item),
            None => *read == gist(item),
        };
        match ours.iter().position(is_it) {
            Some(at) => drop(ours.swap_remove(at)),
            None => unexplained.push(format!("{}: {}", item["id"], gist(item))),
        }
    }
    assert!(!theirs.is_empty());
    assert!(
        unexplained.is_empty() && ours.is_empty(),
        "{path}\nonly pandoc reads {unexplained:#?}\nonly we read {ours:#?}"
    );
}

#[test]
#[ignore = "needs pandoc and bibutils"]
fn our_fixtures_read_as_in_pandoc() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/bibliographies");
    for extension in ["bib", "json", "ris"] {
        compare(&format!("{folder}/awkward.{extension}"));
    }
}

#[test]
#[ignore = "needs pandoc, bibutils and the corpus"]
fn the_corpus_reads_as_in_pandoc() {
    for name in [
        "archaeologie-examples.bib",
        "armenia-history.csl.json",
        "public-history-theses.ris",
    ] {
        compare(&corpus(&format!("bibliographies/{name}")));
    }
}
