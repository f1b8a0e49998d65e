//! Men on one cell: how many there may be, and when they move as one.

use serde::Deserialize;

use super::Race;
use super::hop::Hop;
use super::position::{Man, Position, count_in};
use super::routes::Route;
use super::settings::Settings;
use super::throw_names::throws_named;
use super::throws::Meaning;
use super::wiring::Wiring;
use super::worth::{Part, Way};
use crate::rules::components::Components;
use crate::rules::dice::Dice;
use crate::rules::setting::{Given, Neighbour, Setting, list};

pub const SETTINGS: &[Setting] = &[
    Setting::number("stack.most", "no man may join its own colour to make more than {value}")
        .worded(|given| match given.value.as_integer() {
            Some(1) => "no man may land on one of its own colour".to_owned(),
            _ => given.setting.sentence.to_owned(),
        }),
    Setting::flag("stack.together", "any number of men on one cell may move as one")
        .mechanism("moving-together", "Men on one cell move as one"),
    Setting::flag("stack.bound", "men on one cell part only by a grace"),
    Setting::number("groups.*.men", "the group called {1} is {value} men on one cell"),
    Setting::other("groups.*.on", "the group called {1} moves as one on {value}", other_occasions)
        .worded(|given| match given.text() {
            "any" => "the group called {1} may move as one on any throw",
            "doublet" | "triplet" => "the group called {1} may move as one on a {value}",
            _ => "the group called {1} may move as one on a throw of {value}",
        }.to_owned())
        .mechanism("moving-together", "Men on one cell move as one")
        .about("It is `any` part of any throw, a `doublet` or `triplet` (by two of the dice), or one whole throw.")
        .heads_table(),
    Setting::other("groups.*.times", "the group called {1} goes {value} times the face", other_multiples)
        .worded(|given| format!("the group called {{1}} goes {} times the face", list(given.value).replace(" and ", " or "))),
    Setting::number("groups.*.steps", "the group called {1} goes {value} steps"),
    Setting::flag("groups.*.then_another", "after the group called {1}, the last die must move another man"),
];

const MOST_GROUPS: usize = 12;
const LARGEST_GROUP: u8 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stack {
    pub most: Option<u8>,
    pub together: bool,
    pub bound: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub men: u8,
    on: String,
    #[serde(default)]
    times: Vec<u8>,
    steps: Option<u8>,
    #[serde(default)]
    then_another: bool,
}

fn other_occasions(given: &Given, _: &Components) -> Vec<Neighbour> {
    let other = match given.text() {
        "doublet" => Some("triplet"),
        "triplet" => Some("doublet"),
        _ => None,
    };
    Vec::from_iter(other.map(Neighbour::new))
}

/// Once the face is left alone, for two dice take two men that far anyway.
fn other_multiples(given: &Given, _: &Components) -> Vec<Neighbour> {
    let all: Vec<i64> = given.value.clone().try_into().unwrap_or_default();
    let without =
        |&times: &i64| Vec::from_iter(all.iter().copied().filter(|&other| other != times));
    let more = all
        .iter()
        .max()
        .map(|most| [&all[..], &[most.saturating_add(1)]].concat());
    let fewer = all.iter().filter(|&&times| times > 1).map(without);
    fewer.chain(more).map(Neighbour::new).collect()
}

/// Lets the throws move groups.
pub fn add(rules: &Settings, meanings: &mut [Meaning], wiring: &mut Wiring) {
    let (stack, faults) = (rules.stack, &mut *wiring.faults);
    faults.require(stack.most != Some(0), "stack.most", "must be 1 or more");
    faults.require(
        stack.together || !stack.bound,
        "stack.bound",
        "this needs `stack.together`",
    );
    faults.require(
        rules.groups.len() <= MOST_GROUPS,
        "groups",
        format!("there may be {MOST_GROUPS} at most"),
    );
    if stack.together {
        let event = wiring
            .events
            .add("stack.together", "several men move as one");
        for meaning in meanings.iter_mut() {
            meaning.parts_mut().for_each(|part| part.sizes = !1);
            meaning
                .groups
                .extend((2..=rules.men).map(|men| (men, event)));
        }
    }
    for (name, group) in rules.groups.iter().take(MOST_GROUPS) {
        let before: Vec<Vec<Way>> = meanings
            .iter()
            .map(|meaning| meaning.ways.clone())
            .collect();
        (wiring.faults).take(
            &format!("groups.{name}"),
            group.add_to(meanings, wiring.dice),
        );
        let what = format!("{} men move as one ({name})", group.men);
        let event = wiring.events.add(format!("groups.{name}.on"), what);
        for (meaning, before) in meanings.iter_mut().zip(before) {
            meaning
                .groups
                .extend((meaning.ways != before).then_some((group.men, event)));
        }
    }
}

impl Group {
    fn add_to(&self, meanings: &mut [Meaning], dice: &Dice) -> Result<(), String> {
        if !(2..=LARGEST_GROUP).contains(&self.men) {
            return Err(format!("a group has from 2 to {LARGEST_GROUP} men"));
        }
        let sizes = 1 << self.men;
        match (self.on.as_str(), &self.times[..], self.steps) {
            ("any", [], None) => {
                let parts = meanings.iter_mut().flat_map(Meaning::parts_mut);
                // Dice that are added stand for one man's leap.
                parts
                    .filter(|part| part.weight == 1)
                    .for_each(|part| part.sizes |= sizes);
            }
            ("doublet" | "triplet", [_, ..], None) => {
                let alike = if self.on == "doublet" { 2 } else { 3 };
                for (meaning, throw) in meanings.iter_mut().zip(&dice.throws) {
                    self.add_matched(meaning, &throw.faces, alike);
                }
            }
            ("any" | "doublet" | "triplet", ..) | (_, [_, ..], _) | (_, _, None) => {
                return Err("a doublet or triplet needs `times`, one throw needs `steps`, and `any` needs neither".to_owned());
            }
            (name, [], Some(steps)) => {
                let part = Part {
                    sizes,
                    ..Part::single(steps, dice.count as u8)
                };
                for throw in throws_named(&[name], dice)? {
                    meanings[usize::from(throw)].ways.push(Way::of(vec![part]));
                }
            }
        }
        Ok(())
    }

    /// Where just `alike` dice match, two of them move the group.
    fn add_matched(&self, meaning: &mut Meaning, faces: &[u8], alike: usize) {
        for matched in faces
            .chunk_by(|a, b| a == b)
            .filter(|run| run.len() == alike)
        {
            let others = (faces.iter().filter(|&&face| face != matched[0])).chain(&matched[2..]);
            for &times in &self.times {
                let group = Part {
                    sizes: 1 << self.men,
                    ..Part::single(matched[0].saturating_mul(times), 2)
                };
                let parts = others
                    .clone()
                    .map(|&face| Part::single(face, 1))
                    .chain([group]);
                meaning.ways.push(Way {
                    apart: self.then_another,
                    ..Way::of(parts.collect())
                });
            }
        }
    }
}

impl Race {
    /// Whether so many of the men on one cell may go, and leave the others.
    pub(super) fn may_part(&self, part: Part, men: u8, standing: u8) -> bool {
        !self.stack.bound || men == standing || (men == 1 && part.stride.grace)
    }

    /// Visits each group that `route` can move, with `lead` as its hindmost man.
    /// The others may be of one other kind: marked, or on another step that has
    /// the same cell.
    pub(super) fn groups(
        &self,
        position: &Position,
        army: u8,
        part: Part,
        lead: Man,
        route: &Route,
        visit: &mut impl FnMut(Hop),
    ) {
        let track = self.track(army);
        let spot = track.stop(lead).spot;
        let (alike, standing) = (
            position.count(army, lead),
            count_in(position.crowd(spot), army),
        );
        let mut offer = |men: u8, other: Man, others: u8| {
            let hop = Hop {
                from: lead,
                to: route.aim,
                men,
                other,
                others,
            };
            if part.moves(men)
                && self.may_part(part, men, standing)
                && self.has_room(position, army, hop)
            {
                visit(hop);
            }
        };
        (2..=alike).for_each(|men| offer(men, Man::default(), 0));
        if alike == standing {
            return;
        }
        let mut last = lead;
        for other in position.runners(army) {
            if other > last
                && track.stop(other).spot == spot
                && self.can_follow(army, part, lead, other, route)
            {
                for others in 1..=position.count(army, other) {
                    (1..=alike).for_each(|leading| offer(leading + others, other, others));
                }
                last = other;
            }
        }
    }

    /// Moves the men of a hop that follow its first.
    pub(super) fn bring_along(&self, position: &mut Position, army: u8, hop: Hop, captures: bool) {
        for man in hop.members().skip(1) {
            let aim = self.aim_of_follower(army, hop.from, man, hop.to);
            position.shift(
                army,
                self.track(army),
                man,
                self.landed(army, man, aim, captures),
            );
        }
    }

    /// A man follows wherever a route of its own leads, open or not.
    fn can_follow(&self, army: u8, part: Part, lead: Man, other: Man, route: &Route) -> bool {
        let aim = self.aim_of_follower(army, lead, other, route.aim);
        self.routes(army, part)
            .from(other)
            .any(|own| own.aim == aim)
    }

    /// The step of a man that goes with `lead` to `aim`. One that is a round
    /// ahead stays so, if the track comes to that cell again.
    fn aim_of_follower(&self, army: u8, lead: Man, other: Man, aim: u8) -> u8 {
        let track = self.track(army);
        let spot = |step| track.stop(track.man(step, false)).spot;
        if track.step(lead) == track.step(other) || track.cell(aim).is_none() {
            return aim;
        }
        (aim..track.goal)
            .rfind(|&step| spot(step) == spot(aim))
            .unwrap_or(aim)
    }
}
