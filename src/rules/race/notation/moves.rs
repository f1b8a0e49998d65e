//! A move in writing.

use super::men::counted;
use crate::evidence::text::quoted;
use crate::rules::board::Cell;
use crate::rules::family::Refusal;
use crate::rules::race::Race;
use crate::rules::race::hop::Hop;
use crate::rules::race::moves::Move;
use crate::rules::race::play::Effects;
use crate::rules::race::plays::Orders;
use crate::rules::race::position::{Man, Position};
use crate::rules::race::worth::MOST_PARTS;

/// One end of a hop.
#[derive(Clone, Copy)]
enum End {
    Step(u8),
    Cell(Cell),
}

/// A hop as it was written, before men are found for it.
struct Written {
    army: Option<u8>,
    /// The place of the first man, and of any on another step of its cell.
    from: Vec<End>,
    to: End,
    men: u8,
    /// How many bear the game's mark, at the least.
    marked: usize,
}

impl Race {
    /// Each hop of a move. The first names its colour, where a seat has several,
    /// and the last its saved throw, where another could make the same hops.
    pub(in crate::rules::race) fn write_hops(
        &self,
        position: &Position,
        play: Move,
    ) -> Vec<String> {
        let mut hops: Vec<String> = play
            .hops()
            .iter()
            .map(|&hop| self.write_hop(play.army(), hop))
            .collect();
        let army = self.army(play.army());
        if let Some(first) = hops
            .first_mut()
            .filter(|_| self.colours_of(army.seat).len() > 1)
        {
            first.insert_str(0, &format!("{}:", army.name));
        }
        if let Some(last) = hops
            .last_mut()
            .filter(|_| self.needs_its_throw(position, play))
        {
            *last += &format!("/{}", self.throw_text(play.spends().0));
        }
        hops
    }

    fn write_hop(&self, army: u8, hop: Hop) -> String {
        let track = self.track(army);
        let mut text = track.step(hop.from).to_string();
        for step in hop
            .members()
            .map(|man| track.step(man))
            .filter(|&step| step != track.step(hop.from))
        {
            text += &format!("+{step}");
        }
        text += &format!("-{}", hop.to);
        if hop.men > 1 {
            text += &format!("x{}", hop.men);
        }
        text.extend(
            hop.members()
                .filter_map(|man| self.sign().filter(|_| track.stop(man).marked)),
        );
        text
    }

    fn needs_its_throw(&self, position: &Position, play: Move) -> bool {
        let mut all = Vec::new();
        if self.saving.is_some() {
            self.list(position, Orders::All, &mut all);
        }
        let first = all
            .iter()
            .find(|other| other.spending(play.spends()) == play);
        first.is_some_and(|first| first.spends() != play.spends())
    }

    /// The hops that a text names, legal or not, and any throw that it names.
    pub(in crate::rules::race) fn read_hops(
        &self,
        position: &Position,
        text: &str,
    ) -> Result<(Move, Option<u8>), Refusal> {
        let (hops, throw) = text
            .split_once('/')
            .map_or((text, None), |(hops, throw)| (hops, Some(throw)));
        let throw = throw.map(|throw| self.dice().read(throw)).transpose();
        let hops: Result<Vec<Written>, String> =
            hops.split(',').map(|hop| self.read_hop(hop)).collect();
        let (hops, throw) = (
            hops.map_err(Refusal::unreadable)?,
            throw.map_err(Refusal::unreadable)?,
        );
        if hops.len() > MOST_PARTS {
            return Err(Refusal::unreadable(format!(
                "a move has {MOST_PARTS} hops at most"
            )));
        }
        let army = self.army_of(position, &hops, text)?;
        let (mut midway, mut play) = (position.clone(), Move::by(army));
        for written in &hops {
            let hop = self.with_men(&midway, army, written)?;
            self.apply(&mut midway, army, hop, &mut Effects::default(), &mut ());
            play = play.then(hop);
        }
        Ok((play, throw))
    }

    fn read_hop(&self, text: &str) -> Result<Written, String> {
        let (colour, rest) = text
            .split_once(':')
            .map_or((None, text), |(colour, rest)| (Some(colour), rest));
        let army = colour.map(|colour| self.army_named(colour)).transpose()?;
        let (plain, marked) = self.unsigned(rest);
        let end = |word: &str| match word.parse() {
            Ok(step) => Some(End::Step(step)),
            Err(_) => self.components.board.cell(word).ok().map(End::Cell),
        };
        let hop = plain.split_once('-').and_then(|(from, to)| {
            let from: Vec<End> = from.split('+').map(end).collect::<Option<_>>()?;
            let (to, men) = counted(to);
            let men = u8::try_from(men)
                .ok()
                .filter(|_| men >= marked.max(from.len()))?;
            Some(Written {
                army,
                from,
                to: end(to)?,
                men,
                marked,
            })
        });
        hop.ok_or_else(|| {
            format!(
                "{} is no move: write the steps from and to, as in `5-8`, `5-8x2` or `5-8,0-1`",
                quoted(text)
            )
        })
    }

    fn army_of(&self, position: &Position, hops: &[Written], text: &str) -> Result<u8, Refusal> {
        let own = self.colours_of(self.mover(position));
        let sets_out = |&army: &u8| {
            let step = self.step_left(position, army, hops[0].from[0]);
            position
                .runners(army)
                .any(|man| Some(self.track(army).step(man)) == step)
        };
        let army = match (
            hops[0].army,
            &own.clone().filter(sets_out).collect::<Vec<_>>()[..],
        ) {
            (Some(army), _) | (None, &[army]) => army,
            (None, []) => own.start,
            (None, &[army, ..]) => {
                let name = &self.army(army).name;
                return Err(Refusal::unreadable(format!(
                    "say which colour moves, as in `{name}:{text}`"
                )));
            }
        };
        if hops
            .iter()
            .any(|hop| hop.army.is_some_and(|named| named != army))
        {
            return Err(Refusal::by("colours", "only one colour moves in a turn"));
        }
        if !own.contains(&army) {
            return Err(Refusal::by(
                "seats",
                format!("it is not the turn of {}", self.army(army).name),
            ));
        }
        Ok(army)
    }

    /// A cell stands for the step of the hindmost man on it.
    fn step_left(&self, position: &Position, army: u8, end: End) -> Option<u8> {
        let track = self.track(army);
        match end {
            End::Step(step) => Some(step),
            End::Cell(cell) => position
                .runners(army)
                .map(|man| track.step(man))
                .find(|&step| track.cell(step) == Some(cell)),
        }
    }

    /// A cell stands for the step on it that the throw can reach, or else the next.
    fn step_reached(&self, position: &Position, army: u8, man: Man, end: End) -> Option<u8> {
        let track = self.track(army);
        let cell = match end {
            End::Step(step) => return Some(step).filter(|&step| step <= track.goal),
            End::Cell(cell) => cell,
        };
        let routes = self
            .parts_in_hand(position)
            .flat_map(|part| self.routes(army, part).from(man));
        let mut steps = routes
            .map(|route| route.aim)
            .chain(track.step(man)..=track.goal)
            .chain(1..track.goal);
        steps.find(|&step| {
            track
                .cell(step)
                .or(self.finish.cell.filter(|_| step == track.goal))
                == Some(cell)
        })
    }

    /// Finds men to make a hop. A marked man need be written so only where a
    /// plain one stands beside it, and likewise one on another step of the cell.
    fn with_men(&self, position: &Position, army: u8, written: &Written) -> Result<Hop, Refusal> {
        let (track, name) = (self.track(army), &self.army(army).name);
        let from: Option<Vec<u8>> = written
            .from
            .iter()
            .map(|&end| self.step_left(position, army, end))
            .collect();
        let from = from
            .ok_or_else(|| Refusal::plain(format!("{name} has no man to move from that cell")))?;
        let first = from[0];
        let spot = track.stop(track.man(first, false)).spot;
        let is_beside = |man: Man| track.cell(first).is_some() && track.stop(man).spot == spot;
        let mut free: Vec<Man> = position.runners(army).collect();
        let mut men: Vec<Man> = Vec::new();
        for index in 0..written.men.into() {
            let (step, is_named) = from.get(index).map_or((first, false), |&step| (step, true));
            let wants_mark =
                men.iter().filter(|&&man| track.stop(man).marked).count() < written.marked;
            let fits = |&(_, &man): &(usize, &Man)| {
                (track.step(man) == step && (step == first || is_beside(man)))
                    || (!is_named && is_beside(man))
            };
            let unlike = |&(_, &man): &(usize, &Man)| {
                (
                    track.step(man) != step,
                    track.stop(man).marked != wants_mark,
                )
            };
            let found = free
                .iter()
                .enumerate()
                .filter(fits)
                .min_by_key(unlike)
                .map(|(index, _)| index);
            men.extend(found.map(|index| free.remove(index)));
        }
        men.sort_unstable();
        let kinds: Vec<&[Man]> = men.chunk_by(|a, b| a == b).collect();
        let marked = men.iter().filter(|&&man| track.stop(man).marked).count();
        if men.len() < written.men.into() || marked < written.marked || kinds.len() > 2 {
            let men = if written.men == 1 {
                "no man".to_owned()
            } else {
                format!("no {} men", written.men)
            };
            return Err(Refusal::plain(format!(
                "{name} has {men} to move from {first}"
            )));
        }
        let why = || format!("the track runs from 1 to {}, which is home", track.goal);
        let to = self
            .step_reached(position, army, men[0], written.to)
            .ok_or_else(|| Refusal::by("track", why()))?;
        let (other, others) = kinds
            .get(1)
            .map_or((Man::WAITING, 0), |men| (men[0], men.len() as u8));
        Ok(Hop {
            from: men[0],
            to,
            men: written.men,
            other,
            others,
        })
    }
}
