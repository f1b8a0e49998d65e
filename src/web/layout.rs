//! The frame of every page, and the small parts that pages share.

use axum::response::{Html, IntoResponse, Response};
use maud::{DOCTYPE, Markup, html};

use super::address::Address;
use crate::play::words::capital;

/// The part of the site that a page belongs to.
#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Evidence,
    Games,
    Mechanisms,
    None,
}

pub fn page(section: Section, title: &str, body: Markup) -> Response {
    let current = |this| (section == this).then_some("true");
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Ludarium" }
                link rel="icon" href="/assets/icon.svg";
                link rel="stylesheet" href="/assets/style.css";
                script type="module" src="/assets/main.js" {}
            }
            body {
                a.skip href="#main" { "Skip to the content" }
                header.masthead {
                    a.brand href="/" { img src="/assets/icon.svg" alt="" width="22" height="22"; "Ludarium" }
                    nav aria-label="Site" {
                        a href="/" aria-current=[current(Section::Evidence)] { "Evidence" }
                        a href="/rulesets" aria-current=[current(Section::Games)] { "Games" }
                        a href="/mechanisms" aria-current=[current(Section::Mechanisms)] { "Mechanisms" }
                    }
                }
                main #main { (body) }
                p #announcer .unseen aria-live="polite" {}
                footer.colophon {
                    "Ludarium " (env!("CARGO_PKG_VERSION"))
                    ". The bundled summaries, claims and rulesets are model-written: check them against the sources that they cite."
                }
            }
        }
    };
    Html(page.into_string()).into_response()
}

/// One of the program's messages as a sentence, with its `quotations` set off.
pub fn message(text: &str) -> Markup {
    let mut text = capital(text.trim_end());
    if !text.ends_with(['.', '?']) {
        text.push('.');
    }
    html! {
        @for (index, piece) in text.split('`').enumerate() {
            @if index % 2 == 1 { code { (piece) } } @else { (piece) }
        }
    }
}

/// A record's own text, a paragraph to a line. It may run right to left.
pub fn prose(text: &str) -> Markup {
    html! { @for line in text.lines().filter(|line| !line.trim().is_empty()) { p dir="auto" { (line) } } }
}

/// A link to another site. Anything but a web address stays text.
pub fn outward(url: &str) -> Markup {
    let scheme = url
        .split_once("://")
        .map(|(scheme, _)| scheme.to_lowercase());
    match scheme.as_deref() {
        Some("http" | "https") => html! { a.url href=(url) { (url) } },
        _ => html! { span.url { (url) } },
    }
}

/// Text with a button that copies it. The button shows only if scripts run.
pub fn copyable(text: Markup) -> Markup {
    html! { .copyable { .copied { (text) } button.copy.scripted type="button" { "Copy" } } }
}

/// A link that looks like a button, and is greyed where it has nowhere to go.
/// Its id lets the keyboard stay on it from one page to the next.
pub fn control(id: &str, label: &str, href: Option<String>) -> Markup {
    match href {
        Some(href) => html! { a.button id=(id) href=(href) { (label) } },
        None => {
            html! { a.button id=(id) role="link" aria-disabled="true" tabindex="-1" { (label) } }
        }
    }
}

pub fn record_address(id: &str) -> Address {
    Address::of("records", id)
}

/// `1,266`
pub fn thousands(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// `1 record`, `1,266 records`
pub fn counted(number: usize, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", thousands(number))
}
