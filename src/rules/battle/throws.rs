//! Dice that say which piece must move.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::cells::Cells;
use super::moves::Move;
use super::piece::{Kinds, Letters, letter_neighbours, naming};
use super::{Battle, Position};
use crate::rules::dice::Dice;
use crate::rules::family::Family;
use crate::rules::faults::Faults;
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[Setting::other(
    "throws.*",
    "a throw of {1} moves a {value}",
    letter_neighbours,
)
.worded(naming)
.mechanism("dice-chess", "Dice say which piece moves")
.about(
    "With two dice both are played, in either order. A throw that cannot be played is a `pass`.",
)];

/// For each throw, the kinds that each of its dice moves.
pub fn compile(
    dice: Option<&Dice>,
    faces: &BTreeMap<String, String>,
    letters: &Letters,
    faults: &mut Faults,
) -> Vec<Vec<Kinds>> {
    let Some(dice) = dice else {
        faults.require(faces.is_empty(), "throws", "there are no `dice` to throw");
        return Vec::new();
    };
    faults.require(
        dice.throws[0].faces.len() <= 2,
        "dice",
        "a battle may have two dice at most",
    );
    let shown: std::collections::BTreeSet<u8> = dice
        .throws
        .iter()
        .flat_map(|throw| &throw.faces)
        .copied()
        .collect();
    for face in faces.keys() {
        let known = shown.iter().any(|shown| shown.to_string() == *face);
        faults.require(
            known,
            &format!("throws.{face}"),
            format!("the {} have no such face", dice.name),
        );
    }
    let mut movers = BTreeMap::new();
    for face in shown {
        let text = faces.get(&face.to_string()).ok_or(format!(
            "say which pieces a {face} moves, as in `{face} = \"K\"`"
        ));
        let kinds = faults.take(
            &format!("throws.{face}"),
            text.and_then(|text| letters.kinds(text)),
        );
        movers.insert(face, kinds.unwrap_or_default());
    }
    dice.throws
        .iter()
        .map(|throw| throw.faces.iter().map(|face| movers[face]).collect())
        .collect()
}

impl<C: Cells> Battle<C> {
    /// The plays of two dice, in every order. Either die may be played first,
    /// and the other must follow if it then can.
    pub(super) fn orders_of_two_dice(&self, position: &Position<C>, mut visit: impl FnMut(Move)) {
        let Some(&[one, other]) = position
            .throw
            .map(|throw| &self.throws[usize::from(throw)][..])
        else {
            return;
        };
        for (first, second) in [(one, other), (other, one)]
            .into_iter()
            .take(if one == other { 1 } else { 2 })
        {
            self.steps(position, first, |step| {
                let mut midway = position.clone();
                self.apply(&mut midway, step, &mut ());
                let mut followed = false;
                if midway.outcome.is_none() {
                    self.steps(&midway, second, |next| {
                        followed = true;
                        visit(Move([Some(step), Some(next)]));
                    });
                }
                if !followed {
                    visit(Move::of(step));
                }
            });
        }
    }

    pub(super) fn plays_of_two_dice(&self, position: &Position<C>, moves: &mut Vec<Move>) {
        // A key leaves out the court, so equal keys do not prove equal positions.
        let mut reached: FxHashMap<u64, Vec<Move>> = FxHashMap::default();
        self.orders_of_two_dice(position, |play| {
            let after = self.after(position, play);
            let alike = reached.entry(after.key()).or_default();
            if alike
                .iter()
                .all(|&earlier| self.after(position, earlier) != after)
            {
                alike.push(play);
                moves.push(play);
            }
        });
    }
}
