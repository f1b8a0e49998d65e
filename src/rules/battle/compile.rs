//! Turns a battle's settings into a game.

use std::sync::OnceLock;

use super::armies::Prey;
use super::cells::Cells;
use super::check::Safety;
use super::counting::Counting;
use super::court::Court;
use super::endings::{self, Conditions};
use super::kind::Kind;
use super::notation::RESERVED;
use super::piece::{Kinds, Letters, MOST_KINDS, Piece};
use super::reach::Table;
use super::region::{Heading, Region, Regions};
use super::rotation::Rotation;
use super::settings::Settings;
use super::{Battle, Position, deployment, throws};
use crate::rules::board::{Board, Crossing};
use crate::rules::components::{Components, check_names, pair_up};
use crate::rules::dice::Dice;
use crate::rules::ending::Endings;
use crate::rules::events::EventList;
use crate::rules::faults::Faults;

/// What each mechanism is given to compile itself with.
pub struct Context<'f> {
    pub letters: Letters,
    regions: Regions,
    pub events: EventList,
    pub endings: Endings,
    pub faults: &'f mut Faults,
}

impl Context<'_> {
    /// The kinds that a setting names, if it is given and has no fault.
    pub fn kinds(&mut self, setting: &str, letters: &Option<String>) -> Option<Kinds> {
        self.faults
            .take(setting, self.letters.kinds(letters.as_ref()?))
    }

    pub fn region(&mut self, setting: &str, name: &Option<String>) -> Option<Region> {
        self.faults.take(setting, self.regions.find(name.as_ref()?))
    }
}

/// What follows from the rules, and so has no part in telling two games apart.
/// Most of it is worked out when it is first needed, for a ruleset's neighbours
/// are compiled by the hundred and each plays only a few moves.
pub struct Tables<C> {
    pub reach: Table<C>,
    pub privileges: Table<C>,
    /// Each piece's first extra gait alone, its second, and so on.
    pub extras: Vec<Table<C>>,
    /// For each cell, those from which some piece could give check on it.
    pub zones: Vec<C>,
    /// What each piece is worth on each cell. Only opponents need it.
    pub worth: OnceLock<Vec<Vec<i16>>>,
}

impl<C> PartialEq for Tables<C> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<C> Tables<C> {
    fn new(cells: usize, armies: usize, kinds: &[Kind]) -> Self {
        let table = |wanted: &dyn Fn(&Kind, Piece) -> bool| {
            Table::new(cells, |piece| {
                let kind = usize::from(piece.kind())
                    .checked_sub(1)
                    .and_then(|index| kinds.get(index));
                kind.is_some_and(|kind| {
                    usize::from(piece.army()) < armies
                        && (kind.faces || !piece.is_turned())
                        && (kind.starts_fresh() || !piece.is_fresh())
                        && wanted(kind, piece)
                })
            })
        };
        let most_extras = kinds
            .iter()
            .map(|kind| kind.extras.len())
            .max()
            .unwrap_or(0);
        Tables {
            reach: table(&|_, _| true),
            privileges: table(&|kind, piece| kind.privilege.is_some() && piece.is_fresh()),
            extras: (0..most_extras)
                .map(|index| table(&|kind, _| index < kind.extras.len()))
                .collect(),
            zones: Vec::new(),
            worth: OnceLock::new(),
        }
    }
}

impl<C: Cells> Battle<C> {
    /// Without a board there is no game, but other faults are still found.
    pub(super) fn compile(
        settings: &Settings,
        board: Option<Board>,
        faults: &mut Faults,
    ) -> Option<Box<Self>> {
        let dice = settings
            .dice
            .as_ref()
            .map(|dice| Dice::compile(dice, faults));
        let named = check_names(&settings.armies, RESERVED, "armies", faults);
        let lattice = board.as_ref().is_none_or(Board::is_lattice);
        faults.require(
            lattice,
            "board.shape",
            "a battle needs a board of files and ranks",
        );
        let board = board.filter(|_| named && lattice);
        settings.limits.check(faults);
        let headings = (board.as_ref())
            .map(|board| Heading::of_each(&settings.armies, &settings.headings, board, faults));
        let headings = headings.unwrap_or_default();
        let context = &mut Context {
            letters: letters(settings, faults)?,
            regions: Regions::compile(&settings.regions, board.as_ref(), &headings, faults),
            events: EventList::default(),
            endings: endings::declare(),
            faults,
        };
        context.endings.rename(&settings.terms, context.faults);
        let mut kinds = kinds(settings, context);
        let king = settings.king.piece.as_ref();
        let king = king.and_then(|letter| {
            context
                .faults
                .take("king.piece", context.letters.one(letter))
        });
        let throws = match &dice {
            Some(None) => Vec::new(),
            _ => throws::compile(
                dice.as_ref().and_then(Option::as_ref),
                &settings.throws,
                &context.letters,
                context.faults,
            ),
        };
        let board = board?;
        settings.check(context.faults);
        for (id, kind) in (1..).zip(&mut kinds) {
            kind.fit(&board, &headings);
            let setting = kind.setting("promotion");
            if let Some(promotion) = &mut kind.promotion {
                context
                    .faults
                    .take(&setting, promotion.fit(&board, &headings, king));
                context
                    .faults
                    .require(king != Some(id), &setting, "a king cannot be promoted");
            }
            let setting = kind.setting("en_passant");
            context.faults.require(
                kind.en_passant.is_none() || headings.len() == 2,
                &setting,
                "this needs a game of two armies",
            );
        }

        let (armies, safety) = (settings.armies.len(), settings.king.safety);
        let any = |has: fn(&Kind) -> bool| kinds.iter().any(has);
        let has_special_steps = settings.castling.is_some()
            || any(|kind| kind.privilege.is_some() || kind.en_passant.is_some())
            || any(|kind| {
                kind.promotion
                    .as_ref()
                    .is_some_and(|promotion| promotion.in_place)
            });
        let eliminates = safety == Safety::Check && armies > 2;
        let castling = (context.kinds("castling", &settings.castling))
            .map(|partners| (partners, context.events.add("castling", "the king castles")));
        let mut battle = Box::new(Battle {
            king,
            safety,
            king_alone_answers: settings.king.alone_answers_check,
            kings_never_face: settings.king.never_faces,
            prey: if armies > 2 { settings.prey } else { Prey::All },
            allies: pair_up(&settings.allies, &settings.armies, "allies", context.faults),
            endings: Conditions::compile(settings, context),
            slots: deployment::compile(&settings.deployment, king, context),
            counting: (settings.counting.as_ref())
                .map(|counting| Counting::compile(counting, context)),
            crossing: (board.crossing != Crossing::None).then(|| {
                context
                    .events
                    .add("board.crossing", "a piece crosses the centre")
            }),
            rotation: (settings.rotation.as_ref())
                .and_then(|ring| Rotation::compile(ring, &board, context)),
            court: Court::compile(settings, context),
            castling: None,
            elimination: eliminates.then(|| {
                context
                    .events
                    .add("king.safety", "a mated army is taken off")
            }),
            pass: (!throws.is_empty() || armies > 2)
                .then(|| context.events.add("throws", "a turn is lost")),
            freezers: (1..)
                .zip(&kinds)
                .filter_map(|(id, kind)| kind.freezing.as_ref().map(|_| id))
                .collect(),
            side_effects: any(Kind::has_side_effects),
            forfeits: any(Kind::can_forfeit),
            has_special_steps,
            remembers: has_special_steps || eliminates || settings.counting.is_some(),
            start: Position::empty(),
            tables: Tables::new(board.size(), armies, &kinds),
            letters: Letters(context.letters.0.clone()),
            components: Components {
                dice: dice.flatten(),
                events: std::mem::take(&mut context.events),
                endings: std::mem::take(&mut context.endings),
                ..Components::new(board, settings.armies.clone(), settings.limits)
            },
            headings,
            kinds,
            throws,
        });
        let faults = &mut *context.faults;
        battle.set_up(settings, faults);
        if !faults.is_empty() {
            return None;
        }
        if let Some((partners, castles)) = castling {
            battle.castling =
                Some(faults.take("castling", battle.compile_castling(partners, castles))?);
            let all = battle.castlings_in_place(&battle.start);
            battle.start.change_rights(|rights| rights.castlings = all);
        }
        if safety == Safety::Check {
            battle.tables.zones = battle.zones();
        }
        battle.start = faults.take("setup", battle.complete(battle.start.clone()))?;
        Some(battle)
    }
}

fn letters(settings: &Settings, faults: &mut Faults) -> Option<Letters> {
    let count = settings.pieces.len();
    if !(1..=MOST_KINDS).contains(&count) {
        faults.add(
            "pieces",
            format!("there may be from 1 to {MOST_KINDS} kinds of piece, not {count}"),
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

fn kinds(settings: &Settings, context: &mut Context) -> Vec<Kind> {
    let silent = context
        .kinds("capture_as_they_move", &settings.capture_as_they_move)
        .unwrap_or_default();
    let pieces = (1..)
        .zip(context.letters.0.clone())
        .zip(settings.pieces.values());
    pieces
        .map(|((id, letter), piece)| Kind::compile(letter, piece, silent.has(id), context))
        .collect()
}
