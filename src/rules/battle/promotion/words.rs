//! Each setting of a promotion in words, with its neighbours.

use crate::rules::battle::piece::{filled, letter_neighbours, names, naming, other_letters};
use crate::rules::battle::region;
use crate::rules::components::Components;
use crate::rules::setting::{Given, Neighbour, Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::other("pieces.*.promotion.to", "the {1} that has gone far enough becomes a {value}", letter_neighbours)
        .worded(naming)
        .heads_table()
        .mechanism("promotion", "A soldier that crosses the board becomes another piece"),
    Setting::other("pieces.*.promotion.by_file", "what the {1} becomes depends on its file", other_files)
        .worded(by_file_in_words)
        .heads_table()
        .mechanism("promotion-by-file", "What a soldier becomes depends on the cell that it reaches")
        .about("In place of `to`: such a list of letters for each file, from the owner's left."),
    Setting::other("pieces.*.promotion.or_lost", "the {1} may instead become a {value} that its side has lost", letter_neighbours)
        .worded(naming)
        .mechanism("promotion-to-lost", "A soldier becomes a piece that its side has lost"),
    Setting::number("pieces.*.promotion.rank", "the {1} is promoted on rank {value}, counted from its own side")
        .about("The default is the last."),
    Setting::other("pieces.*.promotion.within", "the {1} is promoted on the {value}", |_, _| Vec::new())
        .worded(region::naming)
        .about("A region, in place of a rank."),
    Setting::flag("pieces.*.promotion.in_place", "the {1} is promoted at a later turn, as a move by itself")
        .otherwise("the {1} is promoted as it arrives"),
    Setting::number("pieces.*.promotion.at_most", "the {1} is promoted only if its army has no more than {value} of them"),
    Setting::flag("pieces.*.promotion.only_lost", "the {1} can become only a piece that its side has lost")
        .otherwise("the {1} is promoted whatever pieces its side still has")
        .mechanism("promotion-to-lost", "A soldier becomes a piece that its side has lost"),
    Setting::choice(
        "pieces.*.promotion.otherwise",
        &[
            Word::new("stays", "the {1} that can become nothing stays as it is"),
            Word::new("barred", "the {1} may not go where it should be promoted and cannot be"),
            Word::new("lost", "the {1} that can become nothing is taken off"),
        ],
    ),
    Setting::other("pieces.*.promotion.last.with", "the last {1} is promoted on any file if its army has a {value} and no other piece but its king", letter_neighbours)
        .worded(|given| filled(given.setting.sentence, "{value}", &names(given, given.text(), "and")))
        .heads_table(),
    Setting::other("pieces.*.promotion.last.to", "that last {1} becomes a {value}", letter_neighbours)
        .worded(naming)
        .heads_table(),
];

fn files<'r>(given: &Given<'r>) -> Vec<&'r str> {
    let files = given.value.as_array().into_iter().flatten();
    files
        .map(|letters| letters.as_str().unwrap_or_default())
        .collect()
}

fn by_file_in_words(given: &Given) -> String {
    let each: Vec<String> = files(given)
        .iter()
        .map(|letters| names(given, letters, "or"))
        .collect();
    format!(
        "by file, from its owner's left, the {{1}} becomes: {}",
        each.join("; ")
    )
}

/// Each file with one choice fewer or one more.
fn other_files(given: &Given, _: &Components) -> Vec<Neighbour> {
    let (files, mut all) = (files(given), Vec::new());
    for (index, letters) in files.iter().enumerate() {
        for other in other_letters(given, letters) {
            let mut changed = files.clone();
            changed[index] = &other;
            let open = format!(
                "nothing settles what the {} becomes on file {} from its owner's left",
                given.name(1),
                index + 1
            );
            all.push(Neighbour::new(changed).leaving_open(open));
        }
    }
    all
}
