//! A position as something to look at, the same for the terminal, SVG files
//! and the browser. A family says here all that is to be drawn, so that
//! drawing need not know which family it is.

use super::board::{Board, Cell};

#[derive(Clone, Debug)]
pub struct Scene {
    pub board: Board,
    pub surface: Surface,
    pub labels: Labels,
    /// By name, which for most is their colour.
    pub armies: Vec<String>,
    pub pieces: Vec<Piece>,
    /// One for each army in play.
    pub trays: Vec<Tray>,
    /// Arrows that carry a man from one cell to another.
    pub links: Vec<(Cell, Cell)>,
    /// The rank of a ring that can be turned, from 0.
    pub turning_ring: Option<u8>,
    /// The cells that the last move touched.
    pub highlights: Vec<Cell>,
    /// The steps that the last move's words name, in the mover's numbering.
    pub tags: Vec<Tag>,
    /// Clauses for the key, besides those that explain the signs drawn.
    pub legend: Vec<String>,
    /// What a drawing cannot show, as clauses: who is in check, who holds a king.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum Surface {
    /// Cells or points for pieces to stand on, in the board's own style.
    Board,
    /// Each place is a hole that holds seeds.
    Holes {
        holes: Vec<Hole>,
        stores: Vec<Store>,
    },
}

/// How places are named on the drawing, which is how moves name them.
#[derive(Clone, Debug)]
pub enum Labels {
    Coordinates,
    /// The steps of one seat's track. A track may come to a cell twice.
    Steps {
        seat: String,
        steps: Vec<(Cell, u8)>,
    },
}

/// A piece, or all of one army's men on one step.
#[derive(Clone, Debug)]
pub struct Piece {
    pub cell: Cell,
    /// None for a piece that belongs to nobody.
    pub army: Option<usize>,
    /// Its letter and its name, unless it is a plain man.
    pub kind: Option<(char, String)>,
    pub count: u8,
    /// How far along its own track it is.
    pub step: Option<u8>,
    /// What a dot on it means, in words that follow "a piece with a dot".
    pub dot: Option<&'static str>,
    pub frozen: bool,
}

#[derive(Clone, Debug)]
pub struct Hole {
    pub cell: Cell,
    pub seeds: u16,
    /// The army that has claimed it in play; not the one in whose row it lies.
    pub owner: Option<usize>,
    pub closed: bool,
    /// The hole that sowing goes on to, where that is always the same one.
    pub next: Option<Cell>,
}

/// A large hole at one end of the board, or in the middle of a ring.
#[derive(Clone, Debug)]
pub struct Store {
    pub army: usize,
    pub seeds: u16,
    /// As the first seat sees it.
    pub end: End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Left,
    Right,
}

/// What an army has off the board.
#[derive(Clone, Debug)]
pub struct Tray {
    pub army: usize,
    /// The seat that moves this army, if it goes by another name.
    pub seat: Option<String>,
    pub piles: Vec<Pile>,
}

#[derive(Clone, Debug)]
pub struct Pile {
    /// Words that follow the count: `waiting`, `home`, `in hand`, `captured`.
    pub name: &'static str,
    pub count: u16,
}

/// A step's number, shown in an army's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag {
    pub cell: Cell,
    pub army: usize,
    pub step: u8,
}

/// Something to point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Cell(Cell),
    /// An army's pile, by its name.
    Pile(usize, &'static str),
}

/// One thing that the hand does: a part of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gesture {
    /// In notation, with no space. It differs from every other gesture that
    /// could be made in its stead.
    pub text: String,
    /// In words.
    pub label: String,
    pub action: Action,
    /// The cells that it changes besides those of its action.
    pub touched: Vec<Cell>,
    pub tags: Vec<Tag>,
}

/// Gestures may share an action. The player then chooses by their labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A piece is picked up and put down.
    Move(Place, Place),
    /// A hole is sown, or a man is placed or removed.
    Tap(Place),
    /// There is nothing on the board to point at.
    Button,
}

/// A moment within a long move, such as the end of one lap of a relay.
#[derive(Clone, Debug)]
pub struct Frame {
    pub scene: Scene,
    /// What has just happened, as a clause.
    pub caption: String,
}

/// Something that the seat to move should know: what its throw is worth, or
/// why its move is forced or lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// A clause.
    pub text: String,
    /// The setting behind it, which leads to a rule and its source.
    pub setting: Option<String>,
}

impl Scene {
    /// An empty board with its coordinates, and an empty tray for each army.
    pub fn new(board: &Board, armies: &[String]) -> Scene {
        Scene {
            board: board.clone(),
            surface: Surface::Board,
            labels: Labels::Coordinates,
            armies: armies.to_vec(),
            pieces: Vec::new(),
            trays: (0..armies.len()).map(Tray::new).collect(),
            links: Vec::new(),
            turning_ring: None,
            highlights: Vec::new(),
            tags: Vec::new(),
            legend: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Adds a pile to the tray of an army that is in play.
    pub fn pile(&mut self, army: usize, name: &'static str, count: u16) {
        if let Some(tray) = self.trays.iter_mut().find(|tray| tray.army == army) {
            tray.piles.push(Pile { name, count });
        }
    }

    pub fn pieces_on(&self, cell: Cell) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.cell == cell)
    }

    /// The numbers that a cell is labelled with, the lowest first.
    pub fn steps_on(&self, cell: Cell) -> impl Iterator<Item = u8> {
        let steps = match &self.labels {
            Labels::Steps { steps, .. } => &steps[..],
            Labels::Coordinates => &[],
        };
        let here = steps.iter().filter(move |&&(on, _)| on == cell);
        here.map(|&(_, step)| step)
    }

    /// Picks out what these gestures did.
    pub fn highlight(&mut self, gestures: &[Gesture]) {
        for gesture in gestures {
            let ends = [gesture.action.first(), gesture.action.last()];
            let cells = ends.into_iter().flatten().filter_map(Place::cell);
            for cell in cells.chain(gesture.touched.iter().copied()) {
                if !self.highlights.contains(&cell) {
                    self.highlights.push(cell);
                }
            }
            self.tags.extend(&gesture.tags);
        }
    }
}

impl Piece {
    /// One plain man.
    pub fn man(cell: Cell, army: usize) -> Piece {
        Piece {
            cell,
            army: Some(army),
            kind: None,
            count: 1,
            step: None,
            dot: None,
            frozen: false,
        }
    }

    /// A piece that is told from others by its letter.
    pub fn lettered(cell: Cell, army: usize, letter: char, name: &str) -> Piece {
        Piece {
            kind: Some((letter, name.to_owned())),
            ..Piece::man(cell, army)
        }
    }
}

impl Tray {
    pub fn new(army: usize) -> Tray {
        Tray {
            army,
            seat: None,
            piles: Vec::new(),
        }
    }
}

impl Place {
    pub fn cell(self) -> Option<Cell> {
        match self {
            Place::Cell(cell) => Some(cell),
            Place::Pile(..) => None,
        }
    }
}

impl Gesture {
    pub fn new(text: impl Into<String>, label: impl Into<String>, action: Action) -> Gesture {
        Gesture {
            text: text.into(),
            label: label.into(),
            action,
            touched: Vec::new(),
            tags: Vec::new(),
        }
    }

    pub fn touching(mut self, cells: impl IntoIterator<Item = Cell>) -> Gesture {
        self.touched.extend(cells);
        self
    }
}

impl Action {
    /// Where the hand goes first.
    pub fn first(self) -> Option<Place> {
        match self {
            Action::Move(place, _) | Action::Tap(place) => Some(place),
            Action::Button => None,
        }
    }

    /// Where the hand ends.
    pub fn last(self) -> Option<Place> {
        match self {
            Action::Move(_, place) | Action::Tap(place) => Some(place),
            Action::Button => None,
        }
    }
}

impl Advice {
    pub fn by(setting: impl Into<String>, text: impl Into<String>) -> Advice {
        Advice {
            text: text.into(),
            setting: Some(setting.into()),
        }
    }
}
