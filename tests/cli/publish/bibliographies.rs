use serde_json::Value;

use super::{assert_has, empty, json, ok, with_dump, with_finds};
use crate::support::{Desk, corpus};

const FORMATS: [&str; 4] = ["bibtex", "biblatex", "ris", "csl-json"];

#[test]
fn what_cite_writes_comes_back_the_same() {
    let desk = with_finds();
    for format in FORMATS {
        let other = empty();
        other.write("sources", ok(&desk, &format!("cite --format {format}")));
        ok(&other, "import sources");
        let listed = |desk| json(desk, "cite --format csl-json");
        assert_eq!(listed(&other), listed(&desk), "{format}");
    }
}

#[test]
fn an_entry_enriches_the_free_text_that_it_matches() {
    let desk = with_finds();
    let entry = "@book{v, author={de Voogt, Alex}, title={50\\% of board \\#3}, date={2019}, \
        origdate={1990}, isbn={978-0-00-000000-2}}";
    desk.write("zotero.bib", entry);
    ok(&desk, "import zotero.bib");
    assert_eq!(json(&desk, "sources --json").len(), 5);
    let source = &desk.json(&["show", "A1"])["sources"][0];
    assert_eq!(source["key"], "devoogt2019");
    assert_has(source["text"].as_str().unwrap(), &["de Voogt, A. 2019."]);
    assert_has(
        &ok(&desk, "cite A1"),
        &["de Voogt, Alex. (1990) 2019.", "Longmans"],
    );
}

#[test]
fn keys_do_not_change_when_more_is_imported() {
    let desk = with_finds();
    desk.write(
        "more.ris",
        "TY  - BOOK\nAU  - de Voogt, A.\nTI  - Abaci\nPY  - 2019\nER  - \n",
    );
    ok(&desk, "import more.ris");
    assert_has(&ok(&desk, "cite devoogt2019"), &["50% of Board"]);
    assert_has(&ok(&desk, "cite devoogt2019-2"), &["Abaci"]);
    assert_has(&ok(&desk, "cite"), &["2019a. 50%", "2019b. Abaci"]);
}

#[test]
fn lint_names_what_did_not_parse_and_what_matches_no_source() {
    let desk = with_finds();
    desk.ok(&["edit", "A1", "--set", "content=A board. de Voogt 1919: 57."]);
    let findings = Value::from(json(&desk, "lint --json")).to_string();
    assert_has(&findings, &["de Voogt 1919: 57", "Codex Quillianus"]);
}

#[test]
#[ignore = "reads the corpus"]
fn the_corpus_bibliographies_import_whole_and_only_once() {
    for (name, entries) in [
        ("archaeologie-examples.bib", 65),
        ("public-history-theses.ris", 100),
        ("armenia-history.csl.json", 250),
    ] {
        let (desk, file) = (empty(), corpus(&format!("bibliographies/{name}")));
        desk.ok(&["import", &file]);
        let once = json(&desk, "sources --json");
        assert_eq!(once.len(), entries, "{name}");
        assert_eq!(ok(&desk, "cite").lines().count(), entries, "{name}");
        desk.ok(&["import", &file]);
        assert_eq!(json(&desk, "sources --json"), once, "{name}");
    }
}

#[test]
#[ignore = "reads the corpus"]
fn the_dumps_sources_are_told_apart() {
    let items = json(&with_dump(), "cite --format csl-json");
    assert_eq!(items.len(), 542);
    let named = |item: &Value| {
        ["author", "editor", "translator"]
            .iter()
            .any(|r| item[r].is_array())
    };
    let parsed = items
        .iter()
        .filter(|item| named(item) && item["issued"].is_object());
    assert!(parsed.count() >= 480);
    for (id, kind) in [
        ("murray1913", "book"),
        ("austin1934", "article-journal"),
        ("marin1931", "article-journal"),
        ("finkel2007", "chapter"),
        ("piccione1990", "thesis"),
    ] {
        let item = items.iter().find(|item| item["id"] == id).expect(id);
        assert_eq!(item["type"], kind, "{id}");
    }
}

#[test]
#[ignore = "reads the corpus"]
fn the_dumps_own_bibliography_adds_no_source_to_it() {
    for format in FORMATS {
        let desk = with_dump();
        desk.write("sources", ok(&desk, &format!("cite --format {format}")));
        ok(&desk, "import sources");
        assert_eq!(json(&desk, "sources --json").len(), 542, "{format}");
    }
}

#[test]
fn manuscripts_and_web_pages_of_one_title_stay_apart_in_and_out() {
    let desk = empty();
    let copy = |library: &str, shelfmark: &str| {
        serde_json::json!({"type": "manuscript", "title": "Book of Tables", "archive": library,
            "archive-place": "Leeds", "archive_location": "Box 2", "call-number": shelfmark})
    };
    let copies = [
        copy("Toy Library", "MS 12"),
        copy("Toy Library", "MS 13"),
        copy("Dice Hall", "MS 12"),
    ];
    desk.write("copies.json", Value::from(copies.to_vec()).to_string());
    let page = |n| {
        format!(
            "@online{{p{n}, author={{{{Toy Museum}}}}, title={{Collection}}, url={{https://example.org/{n}}}}}\n"
        )
    };
    desk.write("pages.bib", page(1) + &page(2));
    for _ in 0..2 {
        ok(&desk, "import copies.json pages.bib");
        assert_eq!(json(&desk, "sources --json").len(), 5);
    }
    assert_has(
        &ok(&desk, "cite"),
        &[
            "MS 12",
            "MS 13",
            "Dice Hall",
            "example.org/1",
            "example.org/2",
        ],
    );
    let whereabouts = |desk: &Desk| {
        let keys = [
            "archive",
            "archive-place",
            "archive_location",
            "call-number",
            "URL",
            "container-title",
        ];
        let items = json(desk, "cite --format csl-json").into_iter();
        let mut places = Vec::from_iter(items.map(|item| keys.map(|key| item[key].to_string())));
        places.sort();
        places
    };
    for format in FORMATS {
        let other = empty();
        other.write("sources", ok(&desk, &format!("cite --format {format}")));
        ok(&other, "import sources");
        assert_eq!(whereabouts(&other), whereabouts(&desk), "{format}");
    }
}

#[test]
fn each_page_that_records_cite_has_its_reference() {
    let desk = empty();
    let row = |n| format!("R{n},Senet,Toy Museum. Collection online. <https://example.org/{n}>\n");
    desk.write("finds.csv", format!("id,game,source\n{}{}", row(1), row(2)));
    ok(&desk, "import finds.csv");
    let reference = |n| format!("Toy Museum. Collection online. https://example.org/{n}\n");
    assert_eq!(ok(&desk, "cite R2"), reference(2));
    for line in ["cite", "cite R1 R2", "cite --game Senet"] {
        assert_eq!(ok(&desk, line), reference(1) + &reference(2), "{line}");
    }
    let items = json(&desk, "cite --format csl-json");
    assert_ne!(items[0]["id"], items[1]["id"]);
    assert_has(
        &ok(&desk, "cite --notes"),
        &["example.org/1", "example.org/2"],
    );
}
