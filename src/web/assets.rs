//! Styles, scripts and the map's outline, all compiled in.

use std::hash::BuildHasher;

use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::IntoResponse;
use rustc_hash::FxBuildHasher;

use super::problem::Answer;
use super::routes::no_page;

const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
pub const SVG: &str = "image/svg+xml";

const STYLE: &str = concat!(
    include_str!("assets/base.css"),
    include_str!("assets/evidence.css"),
    include_str!("assets/games.css")
);

pub async fn asset(uri: Uri, headers: HeaderMap) -> Answer {
    let (media_type, content) = match uri.path().trim_start_matches("/assets/") {
        "style.css" => (CSS, STYLE),
        "main.js" => (SCRIPT, include_str!("assets/main.js")),
        "map.js" => (SCRIPT, include_str!("assets/map.js")),
        "turn.js" => (SCRIPT, include_str!("assets/turn.js")),
        "land.svg" => (SVG, crate::chart::land::LAND),
        "icon.svg" => (SVG, include_str!("assets/icon.svg")),
        _ => return Err(no_page(&uri)),
    };
    let tag = format!("\"{:x}\"", FxBuildHasher.hash_one(content));
    if headers
        .get(header::IF_NONE_MATCH)
        .is_some_and(|held| *held == tag)
    {
        return Ok(StatusCode::NOT_MODIFIED.into_response());
    }
    let headers = [(header::CONTENT_TYPE, media_type), (header::ETAG, &tag)];
    Ok((headers, content).into_response())
}
