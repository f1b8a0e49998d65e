//! Which address leads to which page.

use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Path, Request, State};
use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{MethodFilter, MethodRouter, get, on};
use axum::{Router, middleware};
use tokio::sync::Semaphore;

use super::address::Address;
use super::guard::{self, Hosts};
use super::problem::{Answer, Problem};
use super::{assets, explore, game, play, questions, record, ruleset};
use crate::catalogue::Catalogue;
use crate::evidence::text::quoted;

/// In bytes. The one body that is read is a saved game.
const LARGEST_BODY: usize = 256 * 1024;

/// Turns at making a page. A request waits for its turn without a thread, so
/// one that is abandoned meanwhile costs nothing.
static PAGES: Semaphore = Semaphore::const_new(8);
/// Turns at slow work, when the computer thinks or a file is written. They are
/// kept apart, so that pages are still made.
static LABOURS: Semaphore = Semaphore::const_new(3);

/// A request, with the catalogue as it stood when the request came.
pub struct Visit {
    pub catalogue: Catalogue,
    pub address: Address,
    /// The record or the ruleset that the path names, if it names one.
    pub id: String,
    /// `http://localhost:8064`, for links that are to be copied.
    pub origin: String,
    pub posted: Address,
}

type Page = fn(&Visit) -> Answer;
type Site = Arc<PathBuf>;

pub fn all(catalogue: PathBuf, hosts: Hosts) -> Router {
    let page = |make| route(MethodFilter::GET, &PAGES, make);
    let labour = |make| route(MethodFilter::GET, &LABOURS, make);
    Router::new()
        .route("/", page(explore::page))
        .route("/bibliography", labour(explore::bibliography))
        .route("/export", labour(explore::export))
        .route("/records/{id}", page(record::page))
        .route("/records/{id}/picture", page(record::picture))
        .route("/games/{id}", page(game::page))
        .route("/summary", page(questions::summary))
        .route("/summary.csv", page(questions::summary_csv))
        .route("/plot/{id}", labour(questions::plot))
        .route("/mechanisms", page(questions::mechanisms))
        .route("/diff", page(questions::diff))
        .route("/fit/{id}", labour(questions::fit))
        .route("/rulesets", page(ruleset::index))
        .route("/rulesets/{id}", page(ruleset::page))
        .route("/rulesets/{id}/ruleset.toml", page(ruleset::file))
        .route("/rulesets/{id}/thumbnail.svg", page(ruleset::thumbnail))
        .route("/play", route(MethodFilter::POST, &PAGES, play::load))
        .route("/play/{id}", page(play::page))
        .route("/play/{id}/next", labour(play::next))
        .route("/play/{id}/figure.svg", page(play::figure))
        .route("/play/{id}/saved.game", page(play::save))
        .route("/assets/{name}", get(assets::asset))
        .fallback(|uri: Uri| async move { no_page(&uri) })
        .method_not_allowed_fallback(|method: Method| async move {
            let cause =
                format!("this address does not take {method}; the catalogue is read-only here");
            Problem::new(StatusCode::METHOD_NOT_ALLOWED, cause)
        })
        .layer(middleware::from_fn_with_state(
            Arc::new(hosts),
            guard::guard,
        ))
        .with_state(Arc::new(catalogue))
}

pub fn no_page(uri: &Uri) -> Problem {
    Problem::missing(format!("there is no page at {}", quoted(uri.path())))
}

fn route(method: MethodFilter, turns: &'static Semaphore, make: Page) -> MethodRouter<Site> {
    on(method, move |State(site), request| {
        answer(site, request, turns, make)
    })
}

async fn answer(
    catalogue: Site,
    request: Request,
    turns: &'static Semaphore,
    make: Page,
) -> Answer {
    let (mut head, body) = request.into_parts();
    let ids = Path::<Vec<String>>::from_request_parts(&mut head, &()).await;
    let Path(mut ids) = ids.map_err(|_| Problem::bad("the address is not in UTF-8"))?;
    let body = axum::body::to_bytes(body, LARGEST_BODY)
        .await
        .map_err(|_| {
            let cause = format!(
                "what was sent is over {} KiB, or broke off",
                LARGEST_BODY / 1024
            );
            Problem::new(StatusCode::PAYLOAD_TOO_LARGE, cause)
        })?;
    let turn = turns.acquire().await.map_err(Problem::ours)?;
    let work = move || {
        // Work goes on when its visitor leaves, so the turn ends with the work.
        let _turn = turn;
        let query = head.uri.query().unwrap_or_default();
        make(&Visit {
            catalogue: Catalogue::open(&catalogue)?,
            address: Address::parse(head.uri.path(), query.as_bytes()),
            id: ids.pop().unwrap_or_default(),
            origin: format!("http://{}", guard::host(&head.headers)),
            posted: Address::parse("", &body),
        })
    };
    tokio::task::spawn_blocking(work)
        .await
        .map_err(Problem::ours)?
}

pub fn see(address: &Address) -> Answer {
    let address = address.to_string();
    if address.len() > guard::LONGEST_ADDRESS {
        return Err(Problem::bad(
            "the game is too long for an address; `ludarium play --resume FILE` goes on with it",
        ));
    }
    Ok(Redirect::to(&address).into_response())
}

/// A file for the browser to save.
pub fn download(name: &str, media_type: &str, content: impl Into<Vec<u8>>) -> Response {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-");
    let headers = [
        (header::CONTENT_TYPE, format!("{media_type}; charset=utf-8")),
        (
            header::CONTENT_DISPOSITION,
            format!("attachment; filename=\"{name}\""),
        ),
    ];
    (headers, content.into()).into_response()
}
