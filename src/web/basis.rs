//! Rules, claims and verdicts, as every page shows them. Each basis and verdict
//! has a word and a sign as well as a colour.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use maud::{Markup, html};

use super::address::Address;
use super::layout::{message, record_address};
use super::problem::{Answer, Problem};
use crate::catalogue::{Catalogue, Filter};
use crate::check::{Check, Counts, Library, Listed, Support, Verdict};
use crate::evidence::claim::Claim;
use crate::mistake::unknown;
use crate::play::draw::{self, Hotspot, Svg};
use crate::rules::{Choice, Game, Header, InForce, Reading, Rule, Scene, sentence};

/// Only what is in the library: an id is never taken for the path of a file.
pub fn listed<'s>(library: &'s Library, id: &str) -> Answer<&'s Listed> {
    let ids = library
        .rulesets()
        .iter()
        .map(|listed| listed.header.id.as_str());
    library
        .find(id)
        .ok_or_else(|| Problem::missing(unknown("ruleset", id, ids)))
}

/// A ruleset, under the address's readings.
pub fn game(library: &Library, id: &str, address: &Address) -> Answer<Game> {
    let choices: Vec<Choice> = address.values("reading")?;
    Ok(Game::new(listed(library, id)?.ruleset()?, &choices)?)
}

/// The page of a game under `/rulesets` or `/play`, with its readings.
pub fn address(collection: &str, game: &Game) -> Address {
    Address::of(collection, game.id()).and_each("reading", game.changed_choices())
}

/// It comes first in every view of a ruleset.
pub fn warning(header: &Header) -> Markup {
    html! { @if let Some(warning) = header.warning() { p.notice.warning { (warning) } } }
}

/// A board with its key, which is set as text so that it is legible at any size.
pub fn board(scene: &Scene, title: &str, hotspots: &[Hotspot]) -> Markup {
    let figure = Svg {
        title,
        hotspots,
        ..Svg::default()
    };
    html! { figure.board { (figure.draw(scene)) figcaption { (draw::key(scene)) " " (draw::notes(scene)) } } }
}

/// A basis or a verdict, by name.
pub fn badge(name: &str) -> Markup {
    let sign = match name {
        "attested" => "●",
        "partly attested" => "◕",
        "described" => "▣",
        "inferred" => "◐",
        "proposed" => "◇",
        "assumed" => "○",
        "holds" => "✓",
        "unsupported" | "contradicted" => "✗",
        "departs" | "differs" => "≠",
        "unplayed" => "∅",
        _ => "–",
    };
    html! { span class={ "badge " (class(name)) } { span.sign aria-hidden="true" { (sign) } (name) } }
}

/// The class for a basis or a verdict.
pub fn class(name: &str) -> String {
    name.replace(' ', "-")
}

/// The meaning of each verdict among some checks.
pub fn key(checks: &[Check]) -> Markup {
    html! {
        dl.key { @for verdict in Counts::from_iter(checks).verdicts() {
            dt { (badge(verdict.name())) } dd.note { (verdict.meaning()) }
        } }
    }
}

fn left_open(support: &Support) -> Markup {
    html! { @for open in &support.open { p.note { strong { "Open. " } (sentence(open)) } } }
}

/// What a reader should know of a claim beyond its statement.
pub fn remarks(check: &Check) -> Markup {
    let claim = &check.claim;
    html! {
        @if let Some(words) = &claim.extracted_from { p.note { "Machine-extracted from “" (words) "”" } }
        @if let Some(conflict) = &claim.conflict { p.note { strong { "Conflict. " } (conflict) } }
        @if let Some(choice) = &check.under { p.note { "Run under " code { (choice.to_string()) } ", the board that it is written for." } }
        @if let Some(detail) = &check.detail { p.note { strong { "Why. " } (message(detail)) } }
    }
}

/// Leads from a game's rules to their evidence.
pub struct Bases<'a> {
    catalogue: &'a Catalogue,
    library: &'a Library,
    game: &'a Game,
    /// A ruleset may name records that this catalogue does not hold.
    catalogued: RefCell<HashMap<String, bool>>,
}

impl<'a> Bases<'a> {
    pub fn new(catalogue: &'a Catalogue, library: &'a Library, game: &'a Game) -> Bases<'a> {
        Bases {
            catalogue,
            library,
            game,
            catalogued: RefCell::default(),
        }
    }

    fn record_page(&self, id: &str) -> Option<Address> {
        let mut catalogued = self.catalogued.borrow_mut();
        let is_held = catalogued.entry(id.to_owned()).or_insert_with(|| {
            self.catalogue
                .select_ids(&[id.to_owned()], &Filter::default())
                .is_ok()
        });
        is_held.then(|| record_address(id))
    }

    pub fn record(&self, id: &str) -> Markup {
        html! {
            @match self.record_page(id) {
                Some(page) => a href=(page) { (id) },
                None => span { (id) " (not imported)" },
            }
        }
    }

    /// The works that a record cites.
    pub fn sources(&self, id: &str) -> String {
        let entry = self.catalogue.entry(id).ok();
        let citations = entry.iter().flat_map(|entry| &entry.record.sources);
        Vec::from_iter(citations.map(crate::cite::reference)).join(" ")
    }

    /// Where a claim is made, as a link to it on its record's page, under these readings.
    pub fn claim(&self, claim: &Claim) -> Markup {
        let text = format!("{}, {}", claim.record, claim.locator);
        let page = self.record_page(&claim.record).map(|page| {
            let page = page
                .and("ruleset", self.game.id())
                .and_each("reading", self.game.changed_choices());
            page.and("claim", &claim.id)
                .to(&format!("claim-{}", claim.id))
        });
        html! { @match page { Some(page) => a href=(page) { (text) }, None => (text) } }
    }

    /// Each passage once, though it may make several of the claims.
    fn citations(&self, checks: &[Check]) -> Markup {
        let mut seen = HashSet::new();
        let claims = checks.iter().map(|check| &check.claim);
        let claims = claims.filter(|claim| seen.insert((&claim.record, &claim.locator)));
        html! {
            span.cited {
                @for (index, claim) in claims.enumerate() { @if index > 0 { "; " } (self.claim(claim)) }
            }
        }
    }

    /// A rule's reason, or the claims that it rests on, and those it gives up.
    pub fn evidence(&self, rule: &Rule, support: &Support) -> Markup {
        let same =
            |a: &Check, b: &Check| a.claim.statement == b.claim.statement && a.verdict == b.verdict;
        html! {
            (left_open(support))
            ul.evidence {
                @if let Some(reason) = rule.basis.reason() { li { @if rule.is_convention { "A convention. " } (reason) } }
                @for checks in support.checks.chunk_by(same) {
                    li {
                        @if checks[0].verdict != Verdict::Holds { (badge(checks[0].verdict.name())) " " }
                        (checks[0].claim.statement) " "
                        (self.citations(checks))
                    }
                }
                @for claim in &support.missing {
                    li { strong { "Missing. " } "There is no claim " code { (claim) } "." }
                }
                @for (claim, why) in &rule.unplayed { li { strong { "Cannot play " } code { (claim) } ". " (why) } }
                @for (claim, why) in &rule.departs { li { strong { "Gives up " } code { (claim) } ". " (why) } }
            }
        }
    }

    /// Every rule that a setting rests on, so that the weakest is seen too.
    pub fn under(&self, setting: &str) -> Markup {
        html! { @for in_force in self.game.rules_under(setting) { (self.rule(in_force)) } }
    }

    /// A rule with its basis and its source, and a link to it among the rest.
    pub fn rule(&self, in_force: InForce) -> Markup {
        let support = self.library.support(self.game, in_force);
        let among_the_rest = address("rulesets", self.game).to(&rule_id(&in_force.name()));
        html! {
            div class={ "rule " (class(support.basis.name())) } {
                p { (badge(support.basis.name())) " " a.id href=(among_the_rest) { (in_force.name()) } }
                @if let Some(reading) = in_force.reading { p.question { (reading.question) } }
                p { (in_force.rule.text) }
                (left_open(&support))
                @match in_force.rule.basis.reason() {
                    Some(reason) => p.evidence { (reason) },
                    None => p { (self.citations(&support.checks)) },
                }
            }
        }
    }
}

/// The ruleset's page or a record's, with one reading changed.
pub fn choosing(page: &Address, game: &Game, choice: Choice) -> Address {
    let is_default = |reading: &Reading| reading.choices().next().as_ref() == Some(&choice);
    let is_default = game.ruleset.readings.iter().any(is_default);
    let mut choices = game.changed_choices();
    choices.retain(|other| other.reading != choice.reading);
    choices.extend((!is_default).then_some(choice));
    page.without("reading").and_each("reading", choices)
}

/// The id of a rule's element, given its name or its `READING=OPTION`.
pub fn rule_id(name: &str) -> String {
    format!("rule-{name}")
}
