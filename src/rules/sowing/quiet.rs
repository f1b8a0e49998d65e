//! The short way with the commonest move of all: one lap at which no part of
//! the rules could act. It does what `make` would, where a glance shows that.

use super::Sowing;
use super::condition::Condition;
use super::counts::Counts;
use super::holes::{Hole, Holes, store};
use super::position::{Phase, Position};
use super::region::Word;
use super::turn::Witness;
use crate::rules::family::MOST_SEATS;

/// Where the parts of a game could act, in a position that is plain.
#[derive(Debug, PartialEq)]
pub struct Quiet {
    seats: [Lookout; MOST_SEATS],
    /// The numbers of seeds at which a last hole might capture.
    capturing: Counts,
    /// Those in a store at which play might end.
    ending: Counts,
}

#[derive(Debug, PartialEq)]
struct Lookout {
    /// The holes that the seat sows from.
    open: Holes,
    /// The places that might be skipped, and the stores.
    watched: Holes,
    /// The holes at which a last seed might capture.
    hunting: Holes,
    /// No restriction binds the seat while one of these has seeds.
    fed: Holes,
}

impl Quiet {
    /// None where a turn has more to it, or a part acts on what a glance cannot tell.
    pub fn new(game: &Sowing) -> Option<Quiet> {
        let is_one_lap = game.has_one_move_a_hole && game.only_captures && !game.acts_in_mid_lap;
        let suits = is_one_lap
            && !game.memory.is_needed
            && game.sow.from.is_settled()
            && game.sow.into_origin == Counts::default()
            && game.restrictions.soft.is_empty();
        suits.then_some(())?;
        let captures = game.captures.iter().map(|capture| capture.at_last());
        let captures: Vec<&Condition> = captures.collect::<Option<_>>()?;
        let fed = match &game.restrictions.firm[..] {
            [] => None,
            [only] => Some(only.when.empty().filter(|region| region.is_settled())?),
            _ => return None,
        };
        let lookout = |seat| {
            let range = |all, when: &Condition| {
                all | when
                    .region()
                    .map_or(Holes::EVERY, |region| region.at_home(seat))
            };
            // A short lap does not come back to its origin.
            let is_origin = |when: &&Condition| {
                when.region()
                    .is_some_and(|region| region.lies_in(Word::Origin))
            };
            let skips = game.sow.skips.iter().map(|(when, _)| when);
            Lookout {
                open: game.sow.from.at_home(seat) & game.layout.all,
                watched: skips
                    .filter(|when| !is_origin(when))
                    .fold(Holes::EVERY - game.layout.all, range),
                hunting: captures.iter().copied().fold(Holes::NONE, range),
                fed: fed.map_or(Holes::EVERY, |region| region.at_home(seat)),
            }
        };
        Some(Quiet {
            seats: std::array::from_fn(lookout),
            capturing: Counts::those(|seeds| captures.iter().any(|when| when.admits(seeds))),
            ending: Counts::those(|seeds| game.ends.admit_store(seeds) || game.layout.seats > 2),
        })
    }
}

impl Sowing {
    /// Sows `hole` if the move is a quiet one, and then says whether it was progress.
    #[inline(always)]
    pub(super) fn make_quietly(
        &self,
        position: &mut Position,
        hole: Hole,
        witness: &mut impl Witness,
    ) -> Option<bool> {
        let quiet = self.quiet.as_ref().filter(|_| position.is_plain)?;
        let lookout = |seat: u8| &quiet.seats[usize::from(seat) % MOST_SEATS];
        let (layout, seat) = (&self.layout, position.mover);
        let (last, sown) = layout
            .circuit(seat, self.ways.usual())
            .run(hole, position[hole])?;
        let may_end = quiet.ending.has(position[store(0)]) | quiet.ending.has(position[store(1)]);
        let may_capture =
            quiet.capturing.has(position[last].wrapping_add(1)) & lookout(seat).hunting.has(last);
        if may_end | may_capture | (last == hole) | sown.meets(lookout(seat).watched) {
            return None;
        }
        position.lift(hole);
        position.add_one_each(sown, layout.holes);
        (position.mover, position.bound) = (layout.after(seat), None);
        let (next, occupied) = (lookout(position.mover), position.occupied(layout.holes));
        position.playable = next.open & occupied;
        if position.playable.is_empty() | !next.fed.meets(occupied) {
            position.playable = Holes::NONE;
            self.settle_in_doubt(position, None, witness);
        }
        Some(position.phase != Phase::Play)
    }
}

#[cfg(test)]
mod tests {
    use super::super::turn::Logged;
    use crate::check::Library;
    use crate::play::agent::generator;
    use crate::rules::{ByFamily, Family, Game, Match, Turn};

    /// Plays random games both ways, and returns whether the game has a short way.
    fn agrees(game: &Game) -> bool {
        let start = Match::new(game, None, None).unwrap();
        let ByFamily::Sowing(start) = start.state() else {
            return false;
        };
        let family = start.family;
        for seed in (0..8).filter(|_| start.position().is_plain) {
            let (mut state, mut random) = (start.clone(), generator(seed, 0));
            for _ in 0..if family.quiet.is_some() { 400 } else { 10 } {
                let Turn::Move(_) = state.next() else { break };
                let play = family
                    .sample(state.position(), &mut random, &mut Vec::new())
                    .unwrap();
                let (mut short, mut long) = (state.position().clone(), state.position().clone());
                let [mut short_log, mut long_log] =
                    [(); 2].map(|()| family.components.events.log());
                long.is_plain = false;
                let progress = family.make(&mut long, play, &mut Logged(&mut long_log));
                long.is_plain = true;
                assert_eq!(family.play(&mut short, play, &mut short_log), progress);
                assert_eq!((short, short_log), (long, long_log), "{}", game.id());
                state.play(play, &mut ());
            }
        }
        family.quiet.is_some()
    }

    #[test]
    fn the_short_way_does_what_the_long_way_does() {
        let games = crate::sweep::every_game(&Library::bundled());
        let quiet = games.iter().filter(|game| agrees(game)).map(Game::id);
        let quiet: std::collections::BTreeSet<&str> = quiet.collect();
        assert!(quiet.len() >= 5, "{quiet:?}");
    }
}
