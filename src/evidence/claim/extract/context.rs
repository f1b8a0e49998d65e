//! What the words around a statement take away from it.

use super::clause::is_size;
use super::statement::Statement;
use crate::evidence::claim::{Count, Grid};
use crate::evidence::record::Record;

/// In a sentence, these make all of it uncertain or conditional.
const HEDGES: &str = "about alternatively apparently approximately can could if likely may \
    maybe might never no not often originally perhaps possible possibly presumably probably \
    reconstructed restored sometimes uncertain unclear unknown unless usually when";
/// Anywhere in the text, these say that the object is not whole.
const DAMAGE: &str = "broken damaged fragment fragmentary fragments incomplete partial preserved \
    survive survives surviving";
/// Anywhere in the text, these say that the board has more than its rectangle.
const ANNEXES: &str = "appendage appendages store stores storehouse storehouses";
/// In a sentence, these say that something is added to what it counts.
const ADDITIONS: &str = "added additional connected extension extra joined larger plus with";

/// What a whole rules text says, found once for all its statements.
#[derive(Clone, Copy)]
pub struct Text {
    damaged: bool,
    annexed: bool,
    on_lines: bool,
}

/// What a sentence says, found once for all its clauses.
pub struct Context<'r> {
    pub record: &'r Record,
    text: Text,
    hedged: bool,
    adds: bool,
    doubled: bool,
    has_diagonals: bool,
    has_arms: bool,
    sizes: usize,
}

impl Text {
    pub fn new(rules: &str) -> Text {
        let rules = rules.to_lowercase();
        Text {
            damaged: has_any(&rules, DAMAGE),
            annexed: has_any(&rules, ANNEXES),
            on_lines: rules.contains("intersect"),
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
}

fn has_any(text: &str, list: &str) -> bool {
    words(text).any(|word| list.split(' ').any(|listed| listed == word))
}

impl<'r> Context<'r> {
    pub fn new(record: &'r Record, text: Text, sentence: &str) -> Context<'r> {
        let lower = sentence.to_lowercase().replace("played with", "played");
        let is_alternative = |clause: &str| clause.trim_start().starts_with("or ");
        Context {
            record,
            text,
            hedged: lower.contains('?')
                || has_any(&lower, HEDGES)
                || lower.split([',', ';']).any(is_alternative),
            adds: has_any(&lower, ADDITIONS),
            doubled: has_any(&lower, "double doubled"),
            has_diagonals: has_any(&lower, "diagonals"),
            has_arms: has_any(&lower, "arm arms cross"),
            sizes: words(&lower).filter(|word| is_size(word)).count(),
        }
    }

    /// What is counted on a fragment, or on a part of a board, is a minimum.
    pub fn weaken(&self, statement: Statement) -> Statement {
        let Text {
            damaged, annexed, ..
        } = self.text;
        let extended = annexed || self.adds;
        match statement {
            Statement::Board(size) if damaged || extended => Statement::Block(size),
            Statement::Tailed(size, _) if damaged => Statement::Block(size),
            Statement::Rows(Some(Count::Exactly(rows)), Some(Count::Exactly(length)))
                if extended =>
            {
                Statement::Block(Grid(rows, length))
            }
            Statement::Rows(rows, length) if damaged => {
                Statement::Rows(rows.map(Count::or_more), length.map(Count::or_more))
            }
            Statement::Cells(count) if damaged || annexed => Statement::Cells(count.or_more()),
            Statement::PiecesEach(count) if damaged => Statement::PiecesEach(count.or_more()),
            _ => statement,
        }
    }

    /// Why the statement cannot be taken at its word.
    pub fn doubt(&self, statement: &Statement) -> Option<&'static str> {
        match statement {
            Statement::Pieces => None,
            _ if self.hedged => {
                Some("The sentence is hedged or conditional, which may bear on this.")
            }
            _ if statement.is_of_board() => self.doubt_of_board(statement),
            Statement::PiecesEach(_) if self.adds => Some("The sentence may add further pieces."),
            Statement::Dice(Count::AtMost(_)) => None,
            Statement::Dice(_) if self.is_of_an_object() => {
                Some("Dice that are found need not be the number that were thrown together.")
            }
            _ => None,
        }
    }

    fn doubt_of_board(&self, statement: &Statement) -> Option<&'static str> {
        if self.doubled {
            Some("The board is doubled, and the size of the whole is not given.")
        } else if self.text.on_lines || self.has_diagonals {
            Some("Play may be on the lines, and the size may count either points or squares.")
        } else if self.has_arms {
            Some("The size may be that of one arm.")
        } else if self.sizes > 1 && !matches!(statement, Statement::Block(_)) {
            Some("The sentence gives more than one size.")
        } else {
            None
        }
    }

    fn is_of_an_object(&self) -> bool {
        let kind = self.record.evidence_type.as_deref().unwrap_or_default();
        has_any(&kind.to_lowercase(), "artefact artifact object") || self.text.damaged
    }
}
