//! A timeline for print: a row for each group, over the same years.

use maud::{Markup, html};

use super::series::Series;
use super::{INK, LEADING, Part, Plot, fixed, legend, records, shortened};
use crate::catalogue::{Period, reaches};
use crate::chart::period::{self, ALL_TIME};
use crate::chart::timeline::Timeline;
use crate::evidence::date::Date;

/// Room for the counts, on the left.
const MARGIN: f64 = 24.0;
const REACH: &str = "#d4d4d4";

/// The parts, and sentences for the caption.
pub fn draw(plot: &Plot, series: &[Series], width: f64) -> Option<(Vec<Part>, Vec<String>)> {
    let dates = |items: &mut dyn Iterator<Item = usize>| {
        let dates = items.filter_map(|item| plot.items[item].date.as_ref());
        Vec::from_iter(dates.filter(|date| date.has_years()))
    };
    let all = dates(&mut (0..plot.items.len()));
    let timeline = Timeline::new(&all, ALL_TIME)?;
    let tall = if series.len() == 1 { 0.3 * width } else { 30.0 };
    let rows = series.iter().filter_map(|one| {
        let dates =
            Some(dates(&mut one.items.iter().copied())).filter(|dates| !dates.is_empty())?;
        Some(row(one, &dates, &timeline, (width, tall)))
    });
    let mut parts = Vec::from_iter(rows);
    let swatch = |fill: &str| html! { rect x="-4" y="-4" width="8" height="8" fill=(fill) {} };
    let weight = if series.len() == 1 {
        series[0].sign.colour
    } else {
        "#555"
    };
    let key = vec![
        (
            swatch(REACH),
            "Records whose dates reach into the bar".to_owned(),
        ),
        (swatch(weight), "Their weight".to_owned()),
    ];
    parts.extend([axis(&timeline, width), legend(key, width)]);

    let undated = plot.items.len() - all.len();
    let open = all
        .iter()
        .filter(|date| date.start.is_none() || date.end.is_none())
        .count();
    let years = crate::catalogue::wording::counted(timeline.span as usize, "year");
    let mut caption = vec![format!(
        "{} shown, in bars of {years}. Each weighs 1, spread evenly over its years.",
        records(all.len())
    )];
    caption.extend(
        (open > 0).then(|| format!("{} with an open end, and so no weight.", records(open))),
    );
    caption.extend(
        (undated > 0).then(|| format!("{} left out for lack of a date.", records(undated))),
    );
    caption.extend((series.len() > 1).then(|| "Each row has its own scale.".to_owned()));
    Some((parts, caption))
}

fn row(series: &Series, dates: &[&Date], timeline: &Timeline, (width, tall): (f64, f64)) -> Part {
    let heights = Vec::from_iter(timeline.bars.iter().map(|bar| {
        let inside = Vec::from_iter(dates.iter().filter(|date| reaches(date, bar.period)));
        (
            inside.len() as f64,
            inside
                .iter()
                .map(|date| share(date, bar.period))
                .sum::<f64>(),
        )
    }));
    let most = heights.iter().map(|bar| bar.0).fold(1.0, f64::max);
    let (top, step) = (LEADING + 3.0, (width - MARGIN) / heights.len() as f64);
    let bar = |index: usize, value: f64, fill: &str| -> Markup {
        let height = (tall * value / most).max(0.5);
        html! { @if value > 0.0 {
            rect x=(format!("{:.2}", MARGIN + step * index as f64 + 0.3)) y=(fixed(top + tall - height))
                width=(format!("{:.2}", step - 0.6)) height=(fixed(height)) fill=(fill) {}
        } }
    };
    let name = shortened(
        &format!("{} ({})", series.name, dates.len()),
        width - MARGIN,
    );
    let drawing = html! {
        text x=(MARGIN) y=(LEADING - 1.0) font-weight="bold" { (name) }
        @for (index, &(count, _)) in heights.iter().enumerate() { (bar(index, count, REACH)) }
        g stroke=(INK) stroke-width="0.3" {
            @for (index, &(_, weight)) in heights.iter().enumerate() { (bar(index, weight, series.sign.colour)) }
        }
        path d={ "M" (MARGIN - 2.5) " " (top) "h2.5v" (fixed(tall)) "H" (width) } fill="none" stroke=(INK) stroke-width="0.6" {}
        g font-size="8.5" text-anchor="end" {
            text x=(MARGIN - 4.0) y=(top + 3.0) { (most) }
            text x=(MARGIN - 4.0) y=(fixed(top + tall + 1.0)) { "0" }
        }
    };
    Part {
        drawing,
        height: top + tall + 1.0,
    }
}

/// How much of a closed date lies in a period.
fn share(date: &Date, period: Period) -> f64 {
    let years = |period: Period| {
        Some(f64::from(
            period.to?.astronomical() - period.from?.astronomical() + 1,
        ))
    };
    let (Some(start), Some(end)) = (date.start, date.end) else {
        return 0.0;
    };
    let whole = Period {
        from: Some(start.min(end)),
        to: Some(start.max(end)),
    };
    let inside = period::common(whole, period).and_then(years);
    inside
        .zip(years(whole))
        .map_or(0.0, |(inside, all)| inside / all)
}

fn axis(timeline: &Timeline, width: f64) -> Part {
    let drawing = html! { @for (along, year) in timeline.ticks() {
        @let x = MARGIN + along * (width - MARGIN);
        path d={ "M" (fixed(x)) " -1v3.5" } stroke=(INK) stroke-width="0.6" {}
        text x=(fixed(x.min(width - 22.0))) y="12" text-anchor="middle" {
            (period::name(Period { from: Some(year), to: Some(year) }))
        }
    } };
    Part {
        drawing,
        height: 15.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::date::Year;

    #[test]
    fn a_weight_is_spread_over_years_of_which_there_is_no_0() {
        let first_century = Period {
            from: Year::new(1),
            to: Year::new(100),
        };
        let share = |text| share(&Date::read(text), first_century);
        assert_eq!(
            [
                share("30 BCE - 10 CE"),
                share("50 CE"),
                share("after 50 CE")
            ],
            [0.25, 1.0, 0.0]
        );
    }
}
