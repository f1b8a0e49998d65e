//! A column of counts, each of which is a link to what it counts.

use maud::{Markup, html};

use super::address::Address;
use super::layout::thousands;

const SHOWN: usize = 8;

pub struct Count {
    pub name: String,
    pub count: usize,
    pub narrowed: Address,
}

pub fn group(heading: &str, counts: &[Count]) -> Markup {
    let list = |counts: &[Count]| {
        html! {
            ul { @for count in counts {
                li {
                    a href=(count.narrowed) {
                        span { (count.name) } " " span.count { (thousands(count.count)) }
                    }
                }
            } }
        }
    };
    let (first, rest) = counts.split_at(SHOWN.min(counts.len()));
    html! {
        @if !first.is_empty() {
            section {
                h2.label { (heading) }
                (list(first))
                @if !rest.is_empty() { details { summary { (rest.len()) " more" } (list(rest)) } }
            }
        }
    }
}

/// A filter in force, as a link that drops it.
pub fn chip(heading: &str, value: &str, without: &Address) -> Markup {
    html! {
        li {
            a href=(without) {
                span.unseen { "Remove " }
                @if !heading.is_empty() { span.note { (heading) } " " }
                (value) span aria-hidden="true" { " ×" }
            }
        }
    }
}
