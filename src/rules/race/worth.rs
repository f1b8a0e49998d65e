//! What a throw is worth: the ways in which it can be divided among men.

use serde::Deserialize;

use crate::rules::components::Components;
use crate::rules::setting::{Given, Neighbour};

pub const MOST_PARTS: usize = 4;
pub const LONGEST_PART: u8 = 100;

/// How several dice are shared among men.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sharing {
    #[default]
    Singly,
    SinglyOrAdded,
    Added,
    Divided,
}

/// One way to divide a throw among men.
#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    /// Sorted, so that equal ones stand together.
    pub parts: Vec<Part>,
    /// No man may take two of the parts.
    pub apart: bool,
    /// It is played in full or not at all, even where a part would win.
    pub whole: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    pub stride: Stride,
    /// A bit for each number of men that it can move together.
    pub sizes: u32,
    /// How much of the throw it uses up.
    pub weight: u8,
    /// The index of its stride among the game's, by which routes are kept.
    pub table: u16,
}

/// All of a part that decides where it can take a man.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stride {
    pub steps: u8,
    /// It can enter or wake a man where that needs a grace.
    pub grace: bool,
    pub backward: bool,
    /// A bit for each exit that it opens.
    pub exits: u8,
}

impl Part {
    pub const SINGLE: u32 = 1 << 1;

    pub fn single(steps: u8, weight: u8) -> Part {
        let stride = Stride {
            steps,
            ..Stride::default()
        };
        Part {
            stride,
            sizes: Part::SINGLE,
            weight,
            table: 0,
        }
    }

    #[inline]
    pub fn moves(self, men: u8) -> bool {
        men < 32 && self.sizes >> men & 1 != 0
    }

    /// Reads `8`, `-10`, `grace` or `8 with grace`. A grace is one step that can
    /// enter a man.
    fn read(text: &str) -> Result<Part, String> {
        let number = |word: &str| {
            word.parse::<u8>()
                .ok()
                .filter(|&steps| steps < LONGEST_PART)
        };
        let (steps, grace, backward) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["grace"] => (Some(1), true, false),
            [steps] => (
                number(steps.strip_prefix('-').unwrap_or(steps)),
                false,
                steps.starts_with('-'),
            ),
            [steps, "with", "grace"] => (number(steps).map(|steps| steps + 1), true, false),
            _ => (None, false, false),
        };
        let fault = || {
            format!(
                "`{}` should be a number below {LONGEST_PART}, `grace`, or `8 with grace`",
                text.trim()
            )
        };
        let stride = Stride {
            steps: steps.ok_or_else(fault)?,
            grace,
            backward,
            exits: 0,
        };
        Ok(Part {
            stride,
            ..Part::single(0, 1)
        })
    }

    fn words(self) -> String {
        match self.stride {
            Stride {
                steps: 1,
                grace: true,
                ..
            } => "a grace".to_owned(),
            Stride {
                steps, grace: true, ..
            } => format!("{} with a grace", steps - 1),
            Stride {
                steps,
                backward: true,
                ..
            } => format!("{steps} backward"),
            Stride { steps, .. } => steps.to_string(),
        }
    }
}

impl Way {
    pub fn of(mut parts: Vec<Part>) -> Way {
        parts.retain(|part| part.stride.steps > 0);
        parts.sort_unstable();
        Way {
            parts,
            apart: false,
            whole: false,
        }
    }
}

/// Reads `8 + grace or 4`.
pub fn read(text: &str) -> Result<Vec<Way>, String> {
    let way = |text: &str| match text
        .split('+')
        .map(Part::read)
        .collect::<Result<Vec<Part>, String>>()?
    {
        parts if parts.len() > MOST_PARTS => {
            Err(format!("a throw may have {MOST_PARTS} parts at most"))
        }
        parts => Ok(Way::of(parts)),
    };
    text.split(" or ").map(way).collect()
}

/// `8 and a grace, or 4`
pub fn words(ways: &[Way]) -> String {
    let way = |way: &Way| {
        let parts: Vec<String> = way.parts.iter().rev().map(|part| part.words()).collect();
        if parts.is_empty() {
            "nothing".to_owned()
        } else {
            parts.join(" and ")
        }
    };
    let mut ways: Vec<String> = ways.iter().map(way).collect();
    ways.sort();
    ways.join(", or ")
}

/// The ways to share out plain dice.
pub fn shares(faces: &[u8], sharing: Sharing) -> Vec<Way> {
    if sharing == Sharing::Divided {
        let sum = faces
            .iter()
            .fold(0u8, |sum, &face| sum.saturating_add(face));
        let way = |less| Way {
            apart: true,
            whole: true,
            ..Way::of(vec![Part::single(less, 1), Part::single(sum - less, 1)])
        };
        return (0..=sum / 2).map(way).collect();
    }
    let mut shares: Vec<Vec<Part>> = vec![Vec::new()];
    for &face in faces {
        let extend = |share: &Vec<Part>| {
            let alone = (sharing != Sharing::Added || share.is_empty())
                .then(|| [share, &[Part::single(face, 1)][..]].concat());
            let added = (0..share.len())
                .filter(|_| sharing != Sharing::Singly)
                .map(|index| {
                    let (mut share, part) = (share.clone(), share[index]);
                    share[index] =
                        Part::single(part.stride.steps.saturating_add(face), part.weight + 1);
                    share
                });
            alone.into_iter().chain(added).collect::<Vec<_>>()
        };
        shares = shares.iter().flat_map(extend).collect();
    }
    let mut ways = Vec::new();
    for way in shares.into_iter().map(Way::of) {
        if !ways.contains(&way) {
            ways.push(way);
        }
    }
    ways
}

/// Each number one up and one down, a grace given or taken away, and the parts
/// joined in each other way.
pub fn neighbours(given: &Given, _: &Components) -> Vec<Neighbour> {
    let text = given.text().replace('+', " + ");
    let words: Vec<&str> = text.split_whitespace().collect();
    let mut all = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let others = match (*word, word.parse::<i16>()) {
            (_, Ok(0)) => vec!["1".to_owned()],
            (_, Ok(steps)) => vec![(steps - 1).to_string(), (steps + 1).to_string()],
            ("grace", _) => vec!["1".to_owned(), "0".to_owned()],
            _ => ["+", "or", "with"].map(str::to_owned).into(),
        };
        for other in others.iter().filter(|other| other != word) {
            let mut words = words.clone();
            words[index] = other;
            all.push(Neighbour::new(words.join(" ")));
        }
    }
    if !words.contains(&"grace") {
        all.push(Neighbour::new(format!("{} + grace", given.text())));
    }
    all
}
