//! Reads a move, and when it is illegal, finds the rule that it breaks.

use super::Race;
use super::home::Credit;
use super::hop::{Bar, Hop, Move};
use super::plays::Orders;
use super::position::{Man, Position};
use super::settings::Duty;
use super::throws::{Part, Way};
use crate::rules::family::{Family, Refusal};

impl Race {
    pub(super) fn interpret(&self, position: &Position, text: &str) -> Result<Move, Refusal> {
        let play = match text {
            "pass" => Move::PASS,
            _ => self.with_men(position, self.written_move(position, text)?)?,
        };
        // Most moves spend the whole throw, and that needs no search of the others.
        if play != Move::PASS
            && self
                .ways(position)
                .iter()
                .any(|way| self.spends(position, play, way, 0))
        {
            return Ok(play);
        }
        let mut orderings = Vec::new();
        self.list(position, Orders::All, &mut orderings);
        if orderings.contains(&play) {
            return Ok(play);
        }
        if play == Move::PASS {
            return Err(Refusal::by(
                "play.duty",
                "a throw that can be played must be",
            ));
        }
        // Any hops that reach the position of a legal move are that move.
        let reached = self.after(position, play);
        let same = orderings
            .iter()
            .find(|&&listed| listed != Move::PASS && self.after(position, listed) == reached);
        same.copied()
            .ok_or_else(|| self.fault_in_move(position, play, &orderings))
    }

    /// Whether the hops that are left take just the parts of `way` that are not
    /// yet `used`, one each.
    fn spends(&self, position: &Position, play: Move, way: &Way, used: u8) -> bool {
        let (made, left) = play.hops().split_at(used.count_ones() as usize);
        let Some(&hop) = left.first() else {
            return made.len() == way.parts.len();
        };
        if (way.apart && made.iter().any(|earlier| earlier.to == hop.from))
            || self.judge(position).is_some()
        {
            return false;
        }
        let mut after = position.clone();
        self.apply(&mut after, play.army, hop);
        let mut free = (0..)
            .zip(&way.parts)
            .filter(|(index, _)| used >> index & 1 == 0);
        free.any(|(index, &part)| {
            self.is_due(position, play.army, part, hop)
                && self.spends(&after, play, way, used | 1 << index)
        })
    }

    fn is_due(&self, position: &Position, army: u8, part: Part, hop: Hop) -> bool {
        let mut due = false;
        self.due_hops(position, army, part, |allowed| due |= allowed == hop);
        due
    }

    fn written_move(&self, position: &Position, text: &str) -> Result<Move, Refusal> {
        let hops = self.read_hops(text).map_err(Refusal::unreadable)?;
        let own = self.colours_of(self.mover(position));
        let sets_out = |army: &u8| {
            self.runners(position, *army)
                .any(|man| man.step() == hops[0].1.from)
        };
        let army = match (
            hops[0].0,
            &own.clone().filter(sets_out).collect::<Vec<_>>()[..],
        ) {
            (Some(army), _) | (None, &[army]) => army,
            (None, []) => own.start,
            (None, &[army, ..]) => {
                return Err(Refusal::unreadable(format!(
                    "say which colour moves, as in `{}:{text}`",
                    self.army(army).name
                )));
            }
        };
        if hops
            .iter()
            .any(|&(named, _)| named.is_some_and(|named| named != army))
        {
            return Err(Refusal::by("colours", "only one colour moves in a turn"));
        }
        if !own.contains(&army) {
            return Err(Refusal::by(
                "seats",
                format!("it is not the turn of {}", self.army(army).name),
            ));
        }
        let credits = self.rules.home.needs_capture == Some(Credit::Man);
        let hops = hops.into_iter().map(|(_, hop)| Hop {
            credited: hop.credited * u8::from(credits),
            ..hop
        });
        Ok(hops.fold(Move::by(army), Move::then))
    }

    /// Finds men to make each hop. One that has captured need be marked only
    /// where one that has not stands beside it.
    fn with_men(&self, position: &Position, written: Move) -> Result<Move, Refusal> {
        let (mut midway, army) = (position.clone(), written.army);
        let mut play = Move::by(army);
        for &hop in written.hops() {
            let count = |credited| {
                let wanted = Man::new(hop.from.min(self.goal), credited);
                self.runners(&midway, army)
                    .filter(|&man| man == wanted)
                    .count() as u8
            };
            let credited = hop.credited.max(hop.men.saturating_sub(count(false)));
            if count(true) < credited {
                let men = if hop.men == 1 {
                    "no man".to_owned()
                } else {
                    format!("no {} men", hop.men)
                };
                return Err(Refusal::plain(format!(
                    "{} has {men} to move from {}",
                    self.army(army).name,
                    hop.from
                )));
            }
            if !(1..=self.goal).contains(&hop.to) {
                let why = format!("the track runs from 1 to {}, which is home", self.goal);
                return Err(Refusal::by("track", why));
            }
            let hop = Hop { credited, ..hop };
            self.apply(&mut midway, army, hop);
            play = play.then(hop);
        }
        Ok(play)
    }

    fn fault_in_move(&self, position: &Position, play: Move, orderings: &[Move]) -> Refusal {
        if self.is_void(position) {
            return Refusal::by(
                "play.void_run",
                "the same throw has fallen too often running, and does not count",
            );
        }
        let parts: Vec<Part> = self
            .ways(position)
            .iter()
            .flat_map(|way| way.parts.clone())
            .collect();
        let mut midway = position.clone();
        for &hop in play.hops() {
            if let Some(refusal) = self.fault_in_hop(&midway, play.army, hop, &parts) {
                return refusal;
            }
            self.apply(&mut midway, play.army, hop);
        }
        let unfinished = orderings
            .iter()
            .any(|whole| whole.army == play.army && whole.hops().starts_with(play.hops()));
        let short = self
            .ways(position)
            .iter()
            .any(|way| way.parts.len() > play.hops().len());
        match self.rules.play.duty {
            Duty::AllOrNothing if unfinished || short => {
                Refusal::by("play.duty", "the whole throw must be played, or none of it")
            }
            Duty::Most if unfinished || short => {
                Refusal::by("play.duty", "as much of the throw must be played as can be")
            }
            _ => Refusal::by(
                self.throw_setting(position),
                "the throw cannot be divided like that",
            ),
        }
    }

    /// The setting that says what this throw is worth.
    fn throw_setting(&self, position: &Position) -> String {
        let dice = self.components.dice.as_ref();
        let own = |key: &&String| dice.and_then(|dice| dice.read(key).ok()) == position.throw;
        self.rules
            .throws
            .keys()
            .find(own)
            .map_or("dice".to_owned(), |key| format!("throws.{key}.play"))
    }

    fn group_setting(&self, men: u8) -> String {
        let group = self.rules.groups.iter().find(|(_, group)| group.men == men);
        group.map_or("groups".to_owned(), |(name, _)| format!("groups.{name}.on"))
    }

    fn fault_in_hop(
        &self,
        position: &Position,
        army: u8,
        hop: Hop,
        parts: &[Part],
    ) -> Option<Refusal> {
        let (mut possible, mut due, mut bar) = (false, false, None);
        for &part in parts.iter().filter(|part| part.moves(hop.men)) {
            let straight = Hop {
                to: hop.from + part.steps,
                ..hop
            };
            let aimed = straight.to.min(self.goal) == hop.to;
            let lapping = self.lap(straight, true).1 == Some(hop);
            self.landings(position, army, hop, part, |landing| match landing {
                Ok(landing) => possible |= landing == hop,
                Err(found) if aimed || lapping => bar = Some(found),
                Err(_) => {}
            });
            due |= self.is_due(position, army, part, hop);
        }
        Some(match bar {
            _ if due => return None,
            _ if possible && self.rules.safe.must_leave => Refusal::by(
                "safe.must_leave",
                "a man on a safe cell can move, and so it must",
            ),
            _ if possible => Refusal::by("entry.grace_first", "the grace must enter a man"),
            Some(bar) => self.explain(bar, hop),
            None if hop.to <= hop.from && self.rules.laps.is_some() => Refusal::by(
                "laps",
                format!(
                    "this throw takes no man round from {} to {}",
                    hop.from, hop.to
                ),
            ),
            None if hop.to <= hop.from => Refusal::by("track", "men only go forward"),
            None if hop.men > 1 => Refusal::by(
                self.group_setting(hop.men),
                format!(
                    "this throw does not move {} men together by {}",
                    hop.men,
                    hop.to - hop.from
                ),
            ),
            None => Refusal::by(
                self.throw_setting(position),
                format!("this throw gives no move of {}", hop.to - hop.from),
            ),
        })
    }

    fn explain(&self, bar: Bar, Hop { to, .. }: Hop) -> Refusal {
        let (setting, why) = match bar {
            Bar::NeedsGrace => (
                "entry.needs_grace",
                "a man enters only with a grace".to_owned(),
            ),
            Bar::GroupEnters => ("entry", "men enter one at a time".to_owned()),
            Bar::HitFirst => (
                "entry.hit_first",
                "a man that was hit must enter first".to_owned(),
            ),
            Bar::NeedsCapture => (
                "home.needs_capture",
                "a capture must come before the home lane".to_owned(),
            ),
            Bar::ColourOrder => (
                "home.in_order",
                "the colours go home one after the other, and share no cell of the lane".to_owned(),
            ),
            Bar::Overshoot => (
                "goal.finish",
                "a man finishes only by an exact throw".to_owned(),
            ),
            Bar::Stragglers => (
                "goal.all_from",
                "no man finishes while another is far behind".to_owned(),
            ),
            Bar::OwnStack => (
                "stack.most",
                format!("that would put too many men of one colour on {to}"),
            ),
            Bar::SafeEnemy => ("safe.cells", format!("the enemy on {to} is safe")),
            Bar::Blocked => ("capture.enemy", format!("an enemy holds {to}")),
            Bar::EnemyStack => (
                "capture.stacks",
                format!("the enemy's men on {to} are safe together from this move"),
            ),
        };
        Refusal::by(setting, why)
    }
}
