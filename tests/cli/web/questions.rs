//! Summaries, figures, mechanisms, comparisons, fits, and a game's page.

use super::Site;
use super::counts::follow;

#[test]
fn a_summary_and_its_figures_are_those_of_the_command_line() {
    let site = Site::of_finds();
    let summary = site.click(&site.page("/?game=Senet"), ">Summary");
    let by_type = site.click(&summary, ">Type");
    by_type.says(&["3 records", "Artifact2", "2500 BCE"]);
    let filter = ["--game", "Senet", "--by", "type"];
    for (link, command) in [
        ("Download as CSV", &["summary", "--csv"]),
        ("map.svg", &["plot", "map"]),
        ("timeline.svg", &["plot", "timeline"]),
    ] {
        assert_eq!(
            site.click(&by_type, link).html,
            site.desk.ok(&[&command[..], &filter].concat())
        );
    }
    assert_eq!(follow(&site, "/summary?q=slab&by=region", 1), 2);
    site.page("/plot/map.svg?q=slab&only-game=Senet")
        .says(&["Records matching “slab”, of Senet."]);
    site.page("/summary?q=zebra").says(&["Nothing matched"]);
    site.refuses("/summary?by=gmae", 400, "did you mean game");
    site.refuses("/plot/map.svg?q=zebra", 404, "Nothing matched");
}

#[test]
fn a_mechanism_leads_to_the_records_that_attest_it_and_the_rulesets_that_have_it() {
    let site = Site::bundled();
    site.page("/mechanisms")
        .says(&["relay-sowing", "only if its own claims attest"]);
    assert!(follow(&site, "/mechanisms?region=Africa", 5) > 8);
    site.refuses("/?mechanism=relay-sowin", 400, "relay-sowing");
}

#[test]
fn two_rulesets_are_compared_and_a_record_is_fitted() {
    let site = Site::bundled();
    let chosen = site.click(&site.page("/rulesets/oware"), "Compare with another");
    chosen.says(&["Choose two rulesets"]);
    let differences = site.desk.json(&["diff", "oware", "qelat"]);
    let compared = site.page(&format!("{}&b=qelat", chosen.address));
    compared.says(&[
        &format!(
            "They differ in {} settings",
            differences.as_array().unwrap().len()
        ),
        "attested",
    ]);
    let fitted = site.click(&site.page("/records/793"), "Rules that agree with it");
    fitted.says(&["A fit is no attestation"]);
    let best = fitted
        .html
        .split("<tbody>")
        .nth(1)
        .unwrap()
        .split("</tr>")
        .next()
        .unwrap();
    assert!(best.contains("/rulesets/oware"), "{best}");
    site.page("/fit/chaturanga-al-adli")
        .says(&["Readings that keep most", "The defaults"]);
}

#[test]
fn a_games_page_has_its_evidence_rulesets_relatives_and_sources() {
    let site = Site::bundled();
    let page = site.click(&site.page("/records/793"), "About the game");
    page.says(&[
        "Oware, after Bennett",
        "mechanisms in common",
        "Likeness is no evidence",
        "Bennett",
    ]);
    site.click(&page, ">Compare").says(&["They differ in"]);
    site.refuses("/games/Owarre", 404, "Oware");

    let site = Site::of_finds();
    site.page("/games/mehen")
        .says(&["1 record", "No ruleset plays it", "Reed, A. 1950"]);
    assert!(follow(&site, "/games/Senet", 1) > 2);
}
