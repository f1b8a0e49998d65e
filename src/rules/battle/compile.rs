//! Turns a battle's settings into tables.

use std::sync::OnceLock;

use super::betza::{self, Stride};
use super::kings::Kings;
use super::piece::{Kind, Kinds, Letters, MOST_KINDS, Piece};
use super::promotion::Promotion;
use super::reach::Reach;
use super::rotation::Rotation;
use super::settings::{BareKing, Heading, PieceSettings, Safety, Settings};
use super::thrones::Thrones;
use super::{Battle, Position, throws};
use crate::rules::board::{Board, Cells, MOST_CELLS, Shape};
use crate::rules::components::{Components, check_names, pair_up};
use crate::rules::dice::Dice;
use crate::rules::faults::{Faults, index_of};

impl Battle {
    pub(super) fn build(settings: Settings, faults: &mut Faults) -> Option<Battle> {
        let board = Board::compile(&settings.board, faults)
            .and_then(|board| board.at_most(MOST_CELLS, faults));
        let dice = settings
            .dice
            .as_ref()
            .map(|dice| Dice::compile(dice, faults));
        let named = check_names(&settings.armies, super::POSITION_WORDS, "armies", faults);
        settings.limits.check(faults);
        let letters = letters(&settings, faults)?;
        let pieces = letters.0.iter().zip(settings.pieces.values());
        let kinds: Vec<Kind> = pieces
            .map(|(&letter, piece)| kind(letter, piece, &letters, faults))
            .collect();
        let king = settings
            .king
            .piece
            .as_ref()
            .and_then(|letter| faults.take("king.piece", letters.one(letter)));
        let throws = match &dice {
            Some(None) => Vec::new(),
            _ => throws::compile(
                dice.as_ref().and_then(Option::as_ref),
                &settings.throws,
                &letters,
                faults,
            ),
        };
        let board = board.filter(|_| named)?;
        check_mechanisms(&settings, faults);

        let mut battle = Battle {
            headings: headings(&settings, &board, faults),
            reach: Box::new(std::array::from_fn(|_| Box::default())),
            zones: vec![Cells::NONE; board.size()],
            start: Position::empty(),
            king,
            safety: settings.king.safety,
            king_alone_answers: settings.king.alone_answers_check,
            side_effects: (kinds.iter()).any(|kind| {
                kind.freezes.is_some()
                    || kind.lost_on_meeting
                    || kind.triumph
                    || kind.is_lost_unpromoted()
            }),
            endings: settings.endings,
            allies: pair_up(&settings.allies, &settings.armies, "allies", faults),
            throws,
            rotation: settings
                .rotation
                .as_ref()
                .and_then(|ring| Rotation::compile(ring, &board, faults)),
            thrones: None,
            kings: Kings::compile(&settings, &letters, faults),
            freezers: (1..)
                .zip(&kinds)
                .filter(|(_, kind)| kind.freezes.is_some())
                .map(|(id, _)| id)
                .collect::<Kinds>(),
            kinds,
            worth: OnceLock::new(),
            listed: Vec::new(),
            components: Components {
                dice: dice.flatten(),
                endings: super::endings::declare(),
                ..Components::new(board, settings.armies.clone(), settings.limits)
            },
        };
        battle.check_promotions(faults);
        battle.set_up(&settings, faults);
        if !faults.is_empty() {
            return None;
        }
        battle.components.pieces = battle
            .armies()
            .map(|army| battle.start.army(army).size())
            .collect();
        battle.thrones = settings.thrones.map(|settings| Thrones {
            settings,
            cells: battle.start.kings,
        });
        battle.tabulate();
        let start = battle.complete(battle.start.clone());
        battle.start = faults.take("setup", start)?;
        Some(battle)
    }

    pub(super) fn letters(&self) -> Letters {
        Letters(self.kinds.iter().map(|kind| kind.letter).collect())
    }

    fn check_promotions(&self, faults: &mut Faults) {
        for kind in &self.kinds {
            let Some(promotion) = &kind.promotion else {
                continue;
            };
            let mut found = self
                .headings
                .iter()
                .filter_map(|&heading| promotion.fault(&self.components.board, heading, self.king));
            let crowned = self
                .king
                .is_some_and(|king| self.kind(king).letter == kind.letter);
            if let Some(fault) = found
                .next()
                .or(crowned.then(|| "a king cannot be promoted".to_owned()))
            {
                faults.add(&kind.setting("promotion"), fault);
            }
        }
    }

    /// Works out the reach of every piece that can come to exist.
    fn tabulate(&mut self) {
        let board = &self.components.board;
        for (army, &heading) in (0..).zip(&self.headings) {
            for (id, kind) in (1..).zip(&self.kinds) {
                for (turned, unmoved) in
                    [(false, false), (true, false), (false, true), (true, true)]
                {
                    if (turned && !kind.faces) || (unmoved && kind.first_strides.is_none()) {
                        continue;
                    }
                    let piece = Piece::new(army, id).turned_if(turned).unmoved(unmoved);
                    self.reach[piece.index()] = board
                        .all()
                        .map(|from| Reach::new(board, heading, kind, piece, from))
                        .collect();
                    for (from, reach) in (0..).zip(&self.reach[piece.index()]) {
                        for to in reach.threats {
                            self.zones[usize::from(to)] |= Cells::of(from);
                        }
                    }
                }
            }
        }
    }
}

fn letters(settings: &Settings, faults: &mut Faults) -> Option<Letters> {
    if !(1..=MOST_KINDS).contains(&settings.pieces.len()) {
        faults.add(
            "pieces",
            format!(
                "there may be from 1 to {MOST_KINDS} kinds of piece, not {}",
                settings.pieces.len()
            ),
        );
        return None;
    }
    let letter = |key: &String| {
        let letter = key.parse().ok().filter(char::is_ascii_uppercase);
        faults.take(
            &format!("pieces.{key}"),
            letter.ok_or("a piece is named by one capital letter".to_owned()),
        )
    };
    let letters: Vec<Option<char>> = settings.pieces.keys().map(letter).collect();
    letters.into_iter().collect::<Option<_>>().map(Letters)
}

fn kind(letter: char, settings: &PieceSettings, letters: &Letters, faults: &mut Faults) -> Kind {
    let path = |key: &str| format!("pieces.{letter}.{key}");
    let mut parse = |key: &str, text: &str| {
        faults
            .take(&path(key), betza::parse(text))
            .unwrap_or_default()
    };
    let strides = parse("moves", settings.moves.as_deref().unwrap_or_default());
    let first_strides = settings
        .first_move
        .as_ref()
        .map(|text| parse("first_move", text));
    let mirrored = |stride: &Stride| Stride {
        forward: -stride.forward,
        ..*stride
    };
    Kind {
        letter,
        name: settings.name.clone().unwrap_or_else(|| letter.to_string()),
        faces: !strides
            .iter()
            .all(|stride| strides.contains(&mirrored(stride))),
        advances: strides.iter().all(|stride| stride.forward > 0),
        strides,
        first_strides,
        passes_over: settings.passes_over,
        crosses_centre: settings.crosses_centre.unwrap_or(true),
        promotion: (settings.promotion.as_ref()).and_then(|promotion| {
            Promotion::compile(promotion, &path("promotion"), letters, faults)
        }),
        freezes: settings.freezes,
        lost_on_meeting: settings.lost_on_meeting,
        triumph: settings.triumph,
    }
}

/// Unless told, two armies on a grid face each other, and on rings all head in.
fn headings(settings: &Settings, board: &Board, faults: &mut Faults) -> Vec<Heading> {
    for army in settings.headings.keys() {
        faults.take(
            &format!("headings.{army}"),
            index_of("army", army, &settings.armies),
        );
    }
    let heading = |(index, army): (usize, &String)| match settings.headings.get(army) {
        Some(&heading) => heading,
        None if board.shape == Shape::Rings => Heading::Up,
        None => {
            let setting = format!("headings.{army}");
            faults.require(
                settings.armies.len() == 2,
                &setting,
                "say which way it heads: up, down, left or right",
            );
            if index == 0 {
                Heading::Up
            } else {
                Heading::Down
            }
        }
    };
    settings.armies.iter().enumerate().map(heading).collect()
}

/// Refuses mechanisms that lack what they need, or that cannot work together.
fn check_mechanisms(settings: &Settings, faults: &mut Faults) {
    let check = settings.king.safety == Safety::Check;
    let bare_king = settings.endings.bare_king != BareKing::Off;
    let court = [
        ("thrones", settings.thrones.is_some()),
        ("all_kings", settings.all_kings.is_some()),
        ("ransom", settings.ransom),
    ];
    let royal = [
        ("king.safety", settings.king.safety != Safety::None),
        ("endings.bare_king", bare_king),
        ("endings.no_forces", settings.endings.no_forces),
    ];
    for (setting, used) in court.into_iter().chain(royal) {
        faults.require(
            !used || settings.king.piece.is_some(),
            setting,
            "say which piece is the king, with `king.piece`",
        );
    }
    for (setting, used) in [
        ("king.safety", check),
        ("endings.bare_king", bare_king),
        ("endings.stalemate", settings.endings.stalemate.is_some()),
    ] {
        faults.require(
            !used || settings.armies.len() == 2,
            setting,
            "this needs a game of two armies",
        );
    }
    faults.require(
        check || !settings.king.alone_answers_check,
        "king.alone_answers_check",
        "this needs `king.safety = \"check\"`",
    );
    let paired = settings.armies.len() == 4 && settings.allies.len() == 2;
    faults.require(
        paired || !settings.ransom,
        "ransom",
        "this needs two pairs of `allies`",
    );
    faults.require(
        settings.rotation.is_none() || settings.dice.is_none(),
        "rotation",
        "no throw says when the ring may be turned, so it cannot go with dice",
    );
    let initials: std::collections::BTreeSet<_> = settings
        .armies
        .iter()
        .map(|army| army.chars().next())
        .collect();
    let distinct = initials.len() == settings.armies.len()
        && initials.iter().flatten().all(char::is_ascii_lowercase);
    faults.require(
        distinct,
        "armies",
        "positions name an army by its first letter, so each needs a different one",
    );
}
