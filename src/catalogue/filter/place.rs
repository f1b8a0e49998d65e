//! The filters of place: `--region` and `--near`.

use std::collections::HashMap;

use super::{Builder, named};
use crate::catalogue::Result;
use crate::catalogue::error::suggest;
use crate::catalogue::names::nearest;
use crate::catalogue::wording::counted;
use crate::evidence::game::Game;
use crate::evidence::place::{Bounds, Extent, Gazetteer, Placement, Region};
use crate::evidence::text::quoted;
use crate::store::{Condition, Place};

/// So many of the records that could not be tested are named.
const MOST_NAMED: usize = 10;

pub struct PlaceTest {
    pub passes: Condition,
    /// The records that have no place to test.
    pub lacks: Condition,
    /// Those that pass only by their game's regions.
    pub inferred: Option<Condition>,
    /// Those that pass only by an area's outline.
    pub approximate: Option<Condition>,
    /// Those that may lie in an area but cannot be tested, each kind with the cause.
    pub untested: Vec<(Condition, String)>,
}

/// What the extent of one area adds.
struct AreaTest {
    inside: Option<Condition>,
    untested: (Condition, String),
}

impl Builder<'_> {
    pub(super) fn place(&mut self) -> Result<Option<PlaceTest>> {
        let regions = self.regions()?;
        let Some(circle) = &self.filter.near else {
            return Ok(regions);
        };
        let near = Condition::numbers(
            &self
                .catalogue
                .store
                .select_inside(&Bounds::Circle(*circle))?,
        );
        let (inside, lacks, approximate, untested) = match regions {
            Some(test) => {
                let lacks = test.passes.clone().or(test.lacks);
                (test.passes, lacks, test.approximate, test.untested)
            }
            None => (Condition::always(), Condition::always(), None, Vec::new()),
        };
        let untested = untested.into_iter();
        let untested =
            Vec::from_iter(untested.map(|(some, cause)| (some.and(near.clone()), cause)));
        Ok(Some(PlaceTest {
            passes: near.and(inside),
            lacks: lacks.and(Condition::without_points()),
            inferred: None,
            approximate,
            untested,
        }))
    }

    /// A record's own place decides. Only where the gazetteer makes nothing of
    /// that do its game's regions, and they cannot rule out a country or an area.
    fn regions(&mut self) -> Result<Option<PlaceTest>> {
        if self.filter.regions.is_empty() {
            return Ok(None);
        }
        let gazetteer = self.catalogue.gazetteer()?;
        let places = self.catalogue.store.places()?;
        let own = |place: &Place| gazetteer.place(&place.countries, &place.areas, &[]);
        let placements = Vec::from_iter(places.iter().map(own));
        let (mut regions, mut outlined, mut untested) = (Vec::new(), Vec::new(), Vec::new());
        for name in &self.filter.regions {
            let region = gazetteer.region(name);
            if !gazetteer.knows(name) && !placements.iter().any(|place| place.lies_in(&region)) {
                self.misses.push(unknown_place(name, &gazetteer, &places));
            }
            if let Region::Area(key) = &region
                && gazetteer.knows(name)
            {
                let test = self.area(
                    name,
                    gazetteer.extent(key),
                    &gazetteer,
                    &places,
                    &placements,
                )?;
                outlined.extend(test.inside);
                untested.push(test.untested);
            }
            regions.push(region);
        }

        let places = |test: &dyn Fn(&Placement) -> bool| {
            let found = places.iter().zip(&placements).filter(|(_, own)| test(own));
            Condition::places(&Vec::from_iter(found.map(|(place, _)| place.number)))
        };
        let games = |test: &dyn Fn(&Placement) -> bool| {
            let inferred = |game: &&Game| test(&gazetteer.place(&[], &[], &game.regions));
            named(self.games.iter().filter(inferred))
        };
        let inside = |place: &Placement| regions.iter().any(|region| place.lies_in(region));
        let coarse = regions.iter().all(Region::is_of_subregions);
        let unknown = places(&|place| place.regions.is_empty() && !inside(place));
        let inferred = unknown.clone().and(games(&inside));
        let decided = games(&|place| inside(place) || (coarse && !place.regions.is_empty()));
        let mut test = PlaceTest {
            passes: places(&inside).or(inferred.clone()),
            lacks: unknown.and(decided.not()),
            inferred: Some(inferred),
            approximate: None,
            untested,
        };
        if let Some(outlined) = outlined.into_iter().reduce(Condition::or) {
            test.approximate = Some(outlined.clone().and(test.passes.clone().not()));
            test.lacks = test.lacks.and(outlined.clone().not());
            test.passes = test.passes.or(outlined);
        }
        Ok(Some(test))
    }

    /// A record is inside an outline by a point or, if it has none, by a named
    /// area that lies there. One that names only `Iraq` may be in Mesopotamia or not.
    fn area(
        &self,
        name: &str,
        extent: Option<Extent>,
        gazetteer: &Gazetteer,
        places: &[Place],
        placements: &[Placement],
    ) -> Result<AreaTest> {
        let within = gazetteer.within(name);
        let nearby = places
            .iter()
            .zip(placements)
            .filter(|(_, own)| within.iter().any(|region| own.lies_in(region)));
        let nearby = Vec::from_iter(nearby.map(|(place, _)| place));
        let those = |places: &mut dyn Iterator<Item = &Place>| {
            Condition::places(&Vec::from_iter(places.map(|place| place.number)))
        };
        let Some(bounds) = extent.as_ref().and_then(Extent::bounds) else {
            let cause = format!("{} has no outline; import one as GeoJSON", quoted(name));
            let untested = those(&mut nearby.into_iter()).and(Condition::with_points());
            return Ok(AreaTest {
                inside: None,
                untested: (untested, cause),
            });
        };
        let mut judged = HashMap::new();
        for area in places.iter().flat_map(|place| &place.areas) {
            judged
                .entry(area)
                .or_insert_with(|| gazetteer.narrowest_extent(area)?.lies_in(&bounds));
        }
        let has = |place: &Place, verdict| place.areas.iter().any(|area| judged[area] == verdict);
        let pointless = || Condition::with_points().not();
        let by_name = those(&mut places.iter().filter(|place| has(place, Some(true))));
        let by_point = Condition::numbers(&self.catalogue.store.select_inside(&bounds)?);
        let vague = those(&mut nearby.into_iter().filter(|place| has(place, None)));
        let cause = format!(
            "a place that is named may lie in {} or outside it",
            quoted(name)
        );
        Ok(AreaTest {
            inside: Some(by_point.or(by_name.and(pointless()))),
            untested: (vague.and(pointless()), cause),
        })
    }

    /// Names the records that could not be tested.
    pub(super) fn tell_untested(&mut self, records: &Condition, cause: &str) -> Result {
        let store = &self.catalogue.store;
        let numbers = store.select_by_date(records)?;
        if numbers.is_empty() {
            return Ok(());
        }
        let named = numbers
            .iter()
            .take(MOST_NAMED)
            .map(|&number| Ok(store.outline(number)?.id));
        let named = named.collect::<Result<Vec<_>>>()?.join(", ");
        let more = match numbers.len().saturating_sub(MOST_NAMED) {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let count = counted(numbers.len(), "record");
        self.misses.push(format!(
            "{count} could not be tested ({named}{more}), as {cause}"
        ));
        Ok(())
    }
}

fn unknown_place(name: &str, gazetteer: &Gazetteer, places: &[Place]) -> String {
    let mut names = gazetteer.names();
    let areas = places.iter().flat_map(|place| &place.areas);
    names.extend(areas.map(String::as_str));
    let near = suggest(&nearest(name, names));
    format!("no place is called {}{near}", quoted(name))
}
