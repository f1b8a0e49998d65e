//! Why a request gets no page, as a page.

use std::fmt::Display;
use std::io;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use maud::{Markup, html};

use super::layout::{self, Section};
use crate::{catalogue, rules};

pub type Answer<T = Response> = Result<T, Problem>;

pub struct Problem {
    status: StatusCode,
    cause: String,
    /// Shown under the cause: a form to mend, or the rule that was broken.
    help: Markup,
}

impl Problem {
    pub fn new(status: StatusCode, cause: impl Display) -> Problem {
        Problem {
            status,
            cause: cause.to_string(),
            help: html! {
                p { a href="/" { "Explore the evidence" } " or " a href="/rulesets" { "choose a game" } "." }
            },
        }
    }

    pub fn bad(cause: impl Display) -> Problem {
        Problem::new(StatusCode::BAD_REQUEST, cause)
    }

    pub fn missing(cause: impl Display) -> Problem {
        Problem::new(StatusCode::NOT_FOUND, cause)
    }

    pub fn ours(cause: impl Display) -> Problem {
        Problem::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }

    pub fn with_help(self, help: Markup) -> Problem {
        Problem { help, ..self }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let title = match self.status {
            StatusCode::NOT_FOUND => "Not found",
            StatusCode::GONE => "Removed",
            status if status.is_server_error() => "The page could not be made",
            _ => "That cannot be done",
        };
        let body = html! {
            .problem {
                p.kicker { "Error " (self.status.as_u16()) }
                h1 { (title) }
                p.cause role="alert" { (layout::message(&self.cause)) }
                (self.help)
            }
        };
        (self.status, layout::page(Section::None, title, body)).into_response()
    }
}

impl From<catalogue::Error> for Problem {
    fn from(error: catalogue::Error) -> Problem {
        use catalogue::Error::{Field, Refused, Removed, Unknown};
        match error {
            Unknown { noun: "record", .. } => Problem::missing(error),
            Removed { .. } => Problem::new(StatusCode::GONE, error),
            Unknown { .. } | Refused(_) | Field(_) => Problem::bad(error),
            _ => Problem::ours(error),
        }
    }
}

/// A ruleset on the library compiles, so the fault is in the readings asked for.
impl From<rules::Error> for Problem {
    fn from(error: rules::Error) -> Problem {
        Problem::bad(error)
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Problem {
        Problem::ours(error)
    }
}
