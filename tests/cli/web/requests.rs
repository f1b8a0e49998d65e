//! What the server refuses, and how it bears up.

use super::{Desk, Page, Site};

#[test]
fn a_bad_request_gets_a_page_that_names_the_cause() {
    let site = Site::bundled();
    let chess = |query: &str| format!("/play/chaturanga-al-adli?{query}");
    let long = |name: &str, word: &str, times| format!("{name}={}", word.repeat(times));
    for (address, status, cause) in [
        ("/nowhere".to_owned(), 404, "no page at"),
        ("/assets/../Cargo.toml".to_owned(), 404, "no page at"),
        (
            "/records/1984".to_owned(),
            404,
            "did you mean DLP.Evidence.1983",
        ),
        ("/records/%ff".to_owned(), 400, "UTF-8"),
        ("/records/1983?claim=zzz".to_owned(), 404, "claim"),
        (
            "/records/1983?claim=capture&step=9".to_owned(),
            400,
            "step must be from 0 to 1",
        ),
        ("/rulesets/shikar".to_owned(), 404, "did you mean shikaar"),
        ("/rulesets/shikaar?reading=a=b".to_owned(), 400, "reading"),
        ("/?gmae=Senet".to_owned(), 400, "gmae"),
        (
            "/?game=Chaturangga".to_owned(),
            400,
            "did you mean Chaturanga",
        ),
        ("/?from=soon".to_owned(), 400, "is no date"),
        ("/?from=1900&to=1800".to_owned(), 400, "later than"),
        ("/?near=1,2".to_owned(), 400, "LAT,LON,KM"),
        ("/?min-confidence=101".to_owned(), 400, "from 0 to 100"),
        (
            "/?page=99999999999999999999".to_owned(),
            400,
            "page must be",
        ),
        (format!("/?{}", long("q", "a", 501)), 400, "longer than 500"),
        ("/export?format=xls".to_owned(), 400, "format"),
        ("/bibliography?style=mine.csl".to_owned(), 400, "style"),
        (chess("moves=e2e4"), 400, "never two"),
        (chess("position=8/8"), 400, "Bad position"),
        (chess("from=e4"), 400, "No legal move goes from"),
        (chess("begun=e2e5"), 400, "No legal move begins"),
        (chess("computer=red"), 400, "seat"),
        (chess("level=search:50000000"), 400, "level"),
        (chess(&long("moves", "a+", 5001)), 400, "the limit is 5000"),
        (
            chess(&long("moves", "a", 60_000)),
            414,
            "the limit is 60000",
        ),
    ] {
        site.refuses(&address, status, cause);
    }
    assert_eq!(
        site.send("DELETE", "/records/1983", &site.host, "").status,
        405
    );
}

#[test]
fn a_foreign_host_is_refused_and_every_answer_has_the_policy() {
    let site = Site::bundled();
    let foreign = site.send("GET", "/", "elsewhere.example", "");
    assert_eq!(foreign.status, 403);
    let own = site.send("GET", "/", "localhost", "");
    assert_eq!(own.status, 200);
    for reply in [
        &foreign,
        &own,
        &site.get("/nowhere"),
        &site.get("/assets/land.svg"),
    ] {
        assert!(
            reply
                .header("content-security-policy")
                .starts_with("default-src 'none'")
        );
    }
    assert!(
        !Page::from(foreign)
            .says(&["--allow-host"])
            .text()
            .contains("Chaturanga")
    );
}

#[test]
fn many_clients_at_once_get_the_same_pages_and_change_nothing() {
    let site = Site::of_finds();
    let history = site.desk.ok(&["history"]);
    let addresses = ["/", "/?q=slab", "/records/giza", "/export?format=csv"];
    let alone = addresses.map(|address| site.page(address).html);
    std::thread::scope(|scope| {
        for (address, alone) in addresses.iter().zip(&alone).cycle().take(32) {
            scope.spawn(|| assert_eq!(site.page(address).html, *alone));
        }
    });
    assert_eq!(site.desk.ok(&["history"]), history);
}

#[test]
fn a_port_in_use_and_a_missing_catalogue_are_reported_at_the_start() {
    let site = Site::bundled();
    let (_, port) = site.host.split_once(':').unwrap();
    assert!(
        site.desk
            .refused(&["serve", "--port", port])
            .contains("--port 0")
    );
    let missing = Desk::new().refused(&["serve", "--port", "0", "--db", "absent.db"]);
    assert!(missing.contains("absent.db"), "{missing}");
}

#[test]
fn a_figure_holds_no_control_code() {
    let desk = crate::support::Desk::new();
    crate::escaping::write_ruleset(&desk);
    desk.ok(&["import", "own.toml"]);
    let site = Site::on(desk);
    let figure = site
        .send("GET", "/play/own/figure.svg", &site.host, "")
        .body;
    assert!(figure.contains("Guess"), "{figure}");
    assert!(!figure.contains(|c: char| c.is_control() && c != '\n'));
}
