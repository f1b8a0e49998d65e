//! Explore, the downloads, and a record's page.

use super::{Desk, Site};

#[test]
fn the_matches_are_counted_mapped_and_dated() {
    let site = Site::of_finds();
    let all = site.page("/");
    all.says(&[
        "4 records",
        "Senet 3",
        "Africa 2",
        "Graffito 1",
        "1000–1 BCE 1",
    ]);
    all.says(&[
        "3 on the map; 1 with no place",
        "3 dated; 1 with no date",
        "Natural Earth",
    ]);
    site.page("/?q=thirty&game=&from=")
        .says(&["2 records best first"]);
    site.page("/?game=Senet&to=2000+BCE")
        .says(&["1 record oldest", "1 record left out for lack of a date"]);
    site.page("/?q=zebra").says(&["No record matches"]);
    assert!(site.page("/?q=snake").html.contains("<mark>snake</mark>"));
}

#[test]
fn a_facet_a_dot_and_a_bar_each_lead_to_what_they_count() {
    let site = Site::of_finds();
    let all = site.page("/");
    let senet = site.click(&all, "<span>Senet</span>");
    senet.says(&["3 records oldest"]);
    site.click(&senet, "Remove ").says(&["4 records oldest"]);
    site.click(&all, "2 records: Mehen, Senet")
        .says(&["2 records oldest", "giza-2"]);
    site.click(&all, "50–1 BCE: 1 record")
        .says(&["1 record oldest", "kition"]);
    site.click(&all, "1–50 CE: 1 record")
        .says(&["1 record oldest", "kition"]);
}

#[test]
fn a_selection_downloads_as_the_command_line_exports_it() {
    let site = Site::of_finds();
    let senet = site.page("/?game=Senet");
    for (label, format) in [(">CSV", "csv"), (">GeoJSON", "geojson")] {
        let exported = site
            .desk
            .ok(&["export", "--game", "Senet", "--format", format]);
        assert_eq!(site.click(&senet, label).html, exported);
    }
    let bibliography = site.click(&site.page("/?q=hollows"), "Bibliography");
    assert!(
        !bibliography
            .says(&["1 source", "Stone, B. 1980."])
            .text()
            .contains("Reed")
    );
    assert_eq!(
        site.click(&bibliography, ">RIS").html,
        site.desk.ok(&["cite", "kition", "--format", "ris"])
    );
    site.page("/bibliography?record=giza&style=apa")
        .says(&["Reed, A. (1950)."]);
}

#[test]
fn a_bibliography_keeps_its_search_its_notes_and_its_style() {
    let site = Site::of_finds();
    let all = site.page("/bibliography?q=slab&game=Senet&style=apa");
    all.says(&["Search slab", "1 record with no source"]);
    site.click(&all, "</span> Senet")
        .says(&["Search slab", "Reed, A. (1950)."]);
    site.page("/bibliography?to=2000+BCE")
        .says(&["1 record left out for lack of a date"]);
}

#[test]
fn a_mistake_in_the_dates_is_told_in_the_words_of_the_form() {
    let site = Site::of_finds();
    site.refuses(
        "/?from=2000&to=1000",
        400,
        "“From”, 2000, is later than the one in “To”",
    );
    site.refuses("/?from=before+1200", 400, "did you mean “To”?");
    site.refuses("/?within", 400, "needs a date in “From” or “To”");
    site.refuses("/?only-years=5..1", 400, "is no span of years");
}

#[test]
fn an_import_shows_without_a_restart_and_is_paged() {
    let site = Site::of_finds();
    site.page("/?q=pebble").says(&["No record matches"]);
    let rows: String = (101..=130)
        .map(|year| format!("pebble-{year},{year} CE,A pebble\n"))
        .collect();
    site.desk
        .write("more.csv", format!("id,date,content\n{rows}"));
    site.desk.ok(&["import", "more.csv", "--set", "game=Senet"]);
    let first = site.page("/?q=pebble");
    let second = site.click(&first, ">Next");
    second.says(&["30 records", "Page 2 of 2"]);
    let both = first.text() + &second.text();
    assert!((101..=130).all(|year| both.matches(&format!("pebble-{year}")).count() == 1));
    site.refuses("/?q=pebble&page=3", 400, "page must be from 1 to 2");
    site.desk.ok(&["remove", "stray"]);
    site.refuses("/records/stray", 410, "was removed");
}

#[test]
fn a_records_text_is_never_markup_and_only_web_addresses_are_links() {
    let desk = Desk::new();
    let record = serde_json::json!([{
        "id": "a/<i>b?c", "game": "<i>Game", "type": "<i>Type", "location": "10, 10",
        "content": "<i>slab</i>", "areas": ["\"><i>Area"],
        "sources": [
            {"text": "<i>One", "url": "javascript:void(0)"},
            {"text": "Two", "url": "https://example.org/?a=\"><i>"},
        ],
    }]);
    desk.write("odd.json", record.to_string());
    desk.ok(&["import", "odd.json"]);
    let site = Site::on(desk);
    let found = site.page("/?q=slab+OR+%22%3E%3Ci%3E");
    let record = site.click(&found, "/records/a%2F");
    record.says(&["a/<i>b?c", "<i>slab</i>", "<i>One", "javascript:void(0)"]);
    assert!(record.link("example.org").is_some() && record.link("javascript").is_none());
    let bibliography = site.click(&record, "Bibliography");
    let styled = site.page(&format!("{}&style=apa", bibliography.address));
    for page in [found, record, bibliography, styled] {
        assert!(
            !page.html.contains("<i>") && !page.html.contains("\"javascript:"),
            "{}",
            page.address
        );
    }
}

#[test]
fn a_claim_is_stepped_through_and_played_on() {
    let site = Site::bundled();
    let start = site.page("/records/1983?claim=stalemate");
    start.says(&[
        "DLP.Evidence.1983",
        "Murray",
        "Cite this record",
        "model-written",
        "Step 0 of 1",
        "White to move.",
    ]);
    let end = site.click(&start, ">Forward");
    end.says(&["Step 1 of 1", "Black wins by stalemate.", "And so it is."]);
    site.click(&end, "Play on from")
        .says(&["Black wins by stalemate."]);
    let otherwise = site.page("/records/1983?claim=stalemate&reading=stalemate=draw");
    otherwise.says(&["contradicted", "Not so."]);
}

#[test]
#[ignore = "reads the corpus"]
fn every_record_of_the_dump_has_a_page() {
    let desk = Desk::new();
    desk.ok(&["import", &crate::support::corpus("dlp/ludiiGames.sql")]);
    let records = desk.json(&["list"]);
    let site = Site::on(desk);
    for record in records.as_array().unwrap() {
        let id = record["id"].as_str().unwrap();
        site.page(&format!("/records/{id}"))
            .says(&[id, "Cite this record"]);
    }
}

#[test]
fn a_picture_shows_with_its_credit_and_is_served_as_a_picture_only() {
    let site = Site::of_finds();
    site.desk
        .write("slab.html", "GIF89a<script>alert(1)</script>");
    site.desk
        .ok(&["attach", "giza", "slab.html", "--credit", "<b>A. Reed</b>"]);
    let page = site.page("/records/giza");
    assert!(
        page.html.contains("Credit: &lt;b&gt;A. Reed")
            && page.html.contains("<img src=\"/records/giza/picture?")
    );
    let address = page.link("/picture?").unwrap();
    let reply = site.get(&address);
    assert_eq!(
        [
            reply.header("content-type"),
            reply.header("x-content-type-options")
        ],
        ["image/gif", "nosniff"]
    );
    assert!(reply.header("content-disposition").ends_with(".gif\""));
    assert_eq!(site.get(&address.replace("giza", "kition")).status, 404);
}
