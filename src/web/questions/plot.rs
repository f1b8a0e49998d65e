//! A search as a figure for print, the same as `plot` writes.

use axum::http::header;
use axum::response::IntoResponse;

use crate::chart::plot::{Kind, Plot, USUAL_WIDTH, WIDTHS};
use crate::mistake::unknown;
use crate::web::assets;
use crate::web::explore::Search;
use crate::web::problem::{Answer, Problem};
use crate::web::routes::Visit;

const FILES: [(&str, Kind); 2] = [("map.svg", Kind::Map), ("timeline.svg", Kind::Timeline)];

pub fn file(
    Visit {
        catalogue,
        address,
        id,
        ..
    }: &Visit,
) -> Answer {
    let found = FILES.iter().find(|(name, _)| name == id);
    let &(_, kind) =
        found.ok_or_else(|| Problem::missing(unknown("figure", id, FILES.map(|file| file.0))))?;
    let search = Search::read(address, &["by", "width"])?;
    let width = address.number("width", (*WIDTHS.start()).into(), (*WIDTHS.end()).into())?;
    let selection = search.run(catalogue, 0)?.found;
    let plot = Plot {
        width: width.map_or(USUAL_WIDTH, |width| width as u16),
        ..Plot::of(
            catalogue,
            &selection,
            &search.filter,
            &search.besides(),
            address.value("by")?,
        )?
    };
    let figure = plot
        .draw(kind)
        .ok_or_else(|| Problem::missing(plot.lack(kind)))?;
    Ok(([(header::CONTENT_TYPE, assets::SVG)], figure).into_response())
}
