//! When records are from: a bar for each span of years.
//!
//! Spans are counted from the turn of the era, as centuries are: 100–1 BCE is
//! followed by 1–100 CE, with no year 0 between.

use super::period;
use crate::catalogue::{Period, reaches};
use crate::evidence::date::{Date, Year};

const MOST_BARS: i64 = 60;
const MOST_TICKS: i64 = 6;

pub struct Timeline {
    /// Years to a bar.
    pub span: i64,
    /// The offset of the first bar's first year.
    start: i64,
    pub bars: Vec<Bar>,
}

pub struct Bar {
    pub period: Period,
    /// How many dates reach into it.
    pub count: usize,
}

/// Years since the start of 1 CE.
fn offset(year: Year) -> i64 {
    i64::from(year.astronomical()) - 1
}

fn year(offset: i64) -> Year {
    Year::from_astronomical((offset + 1) as i32)
}

/// 1, 2, 5, 10, 20…
fn round_numbers() -> impl Iterator<Item = i64> {
    (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)))
}

impl Timeline {
    /// `None` if no date has years. An open end runs to the timeline's edge.
    /// No bar reaches beyond `window`.
    pub fn new(dates: &[&Date], window: Period) -> Option<Timeline> {
        let (earliest, latest) = (
            window.from.map_or(i64::MIN, offset),
            window.to.map_or(i64::MAX, offset),
        );
        let inside = |year: Year| offset(year).clamp(earliest, latest);
        let ends = dates
            .iter()
            .flat_map(|date| [date.start, date.end])
            .flatten()
            .map(inside);
        let (first, last) = (ends.clone().min()?, ends.max()?);
        let span = round_numbers().find(|span| (last - first) / span < MOST_BARS)?;
        let start = first.div_euclid(span) * span;
        let bar = |from: i64| {
            let period = Period {
                from: Some(year(from)),
                to: Some(year(from + span - 1)),
            };
            let period = period::common(period, window).unwrap_or(period);
            let count = dates.iter().filter(|date| reaches(date, period)).count();
            Bar { period, count }
        };
        let bars = (start..=last).step_by(span as usize).map(bar).collect();
        Some(Timeline { span, start, bars })
    }

    /// Round years, each with how far along it stands, from 0 to 1. Those too
    /// near an edge for their lettering are left out.
    pub fn ticks(&self) -> Vec<(f64, Year)> {
        let length = self.span * self.bars.len() as i64;
        let step = round_numbers()
            .find(|step| length / step < MOST_TICKS)
            .unwrap_or(length);
        let rounds = self.start.div_euclid(step)..=(self.start + length).div_euclid(step) + 1;
        let mut years =
            Vec::from_iter(rounds.map(|n| Year::new((n * step) as i32).unwrap_or(year(0))));
        years.dedup();
        let along = |year| ((offset(year) - self.start) as f64 + 0.5) / length as f64;
        let ticks = years.into_iter().map(|year| (along(year), year));
        ticks
            .filter(|(along, _)| (0.03..0.97).contains(along))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timeline(dates: &[&str], from: i32) -> Option<Timeline> {
        let dates = Vec::from_iter(dates.iter().map(|text| Date::read(text)));
        let window = Period {
            from: Year::new(from),
            to: None,
        };
        Timeline::new(&Vec::from_iter(&dates), window)
    }

    fn bars(timeline: &Timeline) -> Vec<(String, usize)> {
        let named = |bar: &Bar| (period::name(bar.period), bar.count);
        timeline.bars.iter().map(named).collect()
    }

    #[test]
    fn there_is_no_bar_for_a_year_0() {
        let bars = bars(&timeline(&["2 BCE - 1 CE", "1 CE"], 0).unwrap());
        assert_eq!(
            bars,
            [("2 BCE".into(), 1), ("1 BCE".into(), 1), ("1 CE".into(), 2)]
        );
    }

    #[test]
    fn wide_bars_are_whole_centuries_on_both_sides_of_the_era() {
        let timeline = timeline(&["2550 BCE", "100 BCE", "100 CE", "1900"], 0).unwrap();
        let filled = bars(&timeline).into_iter().filter(|bar| bar.1 > 0);
        let names = Vec::from_iter(filled.map(|bar| bar.0));
        assert_eq!(
            names,
            ["2600–2501 BCE", "100–1 BCE", "1–100 CE", "1801–1900"]
        );
        let ticks = Vec::from_iter(timeline.ticks().iter().map(|tick| tick.1.get()));
        assert_eq!(ticks, [-2000, -1000, 1, 1000]);
    }

    #[test]
    fn it_keeps_to_the_years_asked_for_and_needs_a_year() {
        let bars = bars(&timeline(&["500 BCE - 1500"], 1499).unwrap());
        assert_eq!(bars, [("1499".into(), 1), ("1500".into(), 1)]);
        assert!(timeline(&["long ago"], 0).is_none());
    }
}
