//! Every count that is a link is followed, and compared with the page that it opens.

use std::collections::BTreeSet;

use super::{Desk, Page, Site};

/// A game with a variant, a record in two regions, an open and a long date, two
/// spellings of a type, finds that lie close together, and named areas.
const FINDS: &str = "\
id,game,type,date,location,areas,content
a,Patolli,Artifact,600 CE,\"19.69, -98.84\",,A board on a floor
b,Patolli (Maya),artifact,650-900,\"17.22, -89.62\",,A board on a bench
c,Senet,Artifact,2500 BCE,\"29.98, 31.13\",,A board on a slab
d,Senet,Graffito,1500-1000 BCE,\"29.99, 31.14\",,A board on a step
e,Senet,Graffito,1200 BCE,\"29.87, 31.22\",,A board on a roof
f,Mehen,Artifact,after 2000 BCE,\"34.92, 33.63\",,A coiled board
g,Senet,Artifact,1250-1150 BCE,\"34.92, 33.63\",,A board of hollows
h,Senet,Text,1100 BCE,\"32.58, 35.18\",,A board in a list
i,Senet,Text,1400 BCE - 100 CE,,Egypt; Cyprus,A board in a letter
j,Mehen,Text,,,Egypt,A song
";

/// The number that a facet, a bar or a dot shows, with where it leads.
fn counted_links(page: &Page) -> BTreeSet<(String, usize)> {
    let count = |link: &str| {
        let facet = link
            .split_once("class=\"count\">")
            .map(|(_, rest)| rest.split('<').next());
        let title = link
            .split_once("<title>")
            .and_then(|(_, title)| title.split_once(" record"));
        let number = facet.or(title.map(|(before, _)| before.rsplit(' ').next()))??;
        let href = link.split("href=\"").nth(1)?.split('"').next()?;
        Some((
            href.replace("&amp;", "&"),
            number.replace(',', "").parse().unwrap(),
        ))
    };
    let links = page.html.split("<a ").skip(1);
    links
        .filter_map(|rest| count(rest.split("</a>").next()?))
        .collect()
}

/// Follows one link in `stride`, and says how many there were in all.
#[track_caller]
pub fn follow(site: &Site, address: &str, stride: usize) -> usize {
    let links = counted_links(&site.page(address));
    for (href, count) in links.iter().step_by(stride) {
        let html = site.page(href).html;
        let heading = html
            .split("id=\"matches\"><header><h2>")
            .nth(1)
            .expect(href);
        let found = heading.split(' ').next().unwrap().replace(',', "");
        assert_eq!(found, count.to_string(), "from {address} to {href}");
    }
    links.len()
}

#[test]
fn every_facet_bar_and_dot_opens_as_many_records_as_it_counts() {
    let desk = Desk::new();
    desk.ok(&["init", "--empty"]);
    desk.write("finds.csv", FINDS);
    desk.ok(&["import", "finds.csv"]);
    let site = Site::on(desk);
    for search in [
        "",
        "region=Cyprus",
        "region=Egypt&type=Artifact&type=Graffito",
        "from=1300+BCE&to=1100+BCE&within",
        "q=board&game=Patolli",
        "near=29.98,31.13,5",
        "only-region=Western+Asia&only-years=-1300..-1101",
    ] {
        assert!(follow(&site, &format!("/?{search}"), 1) > 8, "{search}");
    }
    let all = site.page("/");
    assert!(all.link("somewhere in Egypt").is_some() && all.link("class=\"site some\"").is_some());
    site.click(&all, "<span>Patolli</span>")
        .says(&["1 record oldest"]);
}

#[test]
#[ignore = "reads the corpus"]
fn so_they_do_in_the_dump() {
    let desk = Desk::new();
    desk.ok(&["import", &crate::support::corpus("dlp/ludiiGames.sql")]);
    let site = Site::on(desk);
    for search in [
        "region=Cyprus",
        "region=Egypt",
        "from=1&to=500&within",
        "q=patolli",
    ] {
        assert!(follow(&site, &format!("/?{search}"), 1) > 20, "{search}");
    }
    assert!(follow(&site, "/", 12) > 500);
}

#[test]
fn every_facet_of_the_games_opens_as_many_rulesets_as_it_counts() {
    let site = Site::bundled();
    for search in ["", "family=race", "region=Asia&played=full", "q=chatur"] {
        assert!(
            follow(&site, &format!("/rulesets?{search}"), 1) > 4,
            "{search}"
        );
    }
    let found = site.page("/rulesets?q=ADLI+chaturanga");
    found.says(&["1 ruleset", "played in full", "Battle 1"]);
    site.page("/rulesets?q=zebra").says(&["0 rulesets"]);
}
