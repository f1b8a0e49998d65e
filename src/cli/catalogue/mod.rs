//! The commands that fill, query and correct the catalogue.

mod change;
mod correct;
mod filters;
mod games;
mod history;
mod import;
mod lint;
mod list;
mod open;
mod report;
mod search;
mod show;
mod sources;
pub(super) mod terminal;

use clap::Subcommand;

use super::{Context, Outcome};

pub(super) use filters::{Filters, heed};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Create a catalogue
    #[command(after_help = "Example:\n  ludarium --db thesis.db init --empty")]
    Init(open::Init),
    /// Import records, sources or rulesets, finding the format from the content
    #[command(after_help = "Examples:\n  ludarium import ludiiGames.sql\n  \
        ludarium import finds.xlsx --map 'Site=areas' --set game=Senet --dry-run")]
    Import(import::Import),
    /// List the records that match, oldest first
    #[command(after_help = "Example:\n  ludarium list --game Senet --to 1500BCE")]
    List(list::List),
    /// Search the records' text, games and sources, best first
    #[command(after_help = "Examples:\n  ludarium search \"al-'Adli\"\n  \
        ludarium search '\"bare king\" OR stalemate -source:Murray' --region Asia")]
    Search(search::Search),
    /// Show a record with its citation, its rulesets and its claims checked
    #[command(after_help = "Example:\n  ludarium show 1983")]
    Show(show::Show),
    /// List the games with their records and rulesets, or describe one
    #[command(
        after_help = "Examples:\n  ludarium games --region Africa\n  ludarium games Dasapada"
    )]
    Games(games::Games),
    /// List the sources, with how many records cite each
    #[command(after_help = "Example:\n  ludarium sources --game Chaturanga")]
    Sources(sources::Sources),
    /// Add a record
    #[command(after_help = "Example:\n  \
        ludarium add --set game=Senet --set 'date=c. 1400 BCE' --content-file notes.txt")]
    Add(correct::Add),
    /// Correct records, a source or a game; no import will overwrite the correction
    #[command(after_help = "Examples:\n  \
        ludarium edit 1983 --set date=840-1140 --reason 'the copy is dated 1140'\n  \
        ludarium edit source:murray1913 --set 'author=Murray, Harold J. R.'\n  \
        ludarium edit 'game:Mak Ruk' --set name=Makruk\n  \
        ludarium edit --type Artefact --set type=Artifact --dry-run")]
    Edit(correct::Edit),
    /// Remove records, or a source or game that none uses; no import will bring them back
    #[command(after_help = "Example:\n  ludarium remove 2016 --reason 'out of scope'")]
    Remove(correct::Remove),
    /// Make one of two records, sources or games: the first is folded into the second
    #[command(after_help = "Examples:\n  ludarium merge Local.2 Local.1\n  \
        ludarium merge source:murry1913 source:murray1913 --dry-run")]
    Merge(correct::Merge),
    /// Keep a photograph or a drawing with a record
    #[command(after_help = "Example:\n  \
        ludarium attach Local.1 board.jpg --credit 'H. Quill, CC BY 4.0' --caption 'From above'")]
    Attach(correct::Attach),
    /// Show what has happened to a record, a source, a game or the whole catalogue
    #[command(after_help = "Examples:\n  ludarium history 1983\n  \
        ludarium history source:murray1913\n  ludarium history --change 2")]
    History(history::History),
    /// Undo an edit, a merge, a removal, an import or an undo
    #[command(after_help = "Examples:\n  ludarium undo\n  ludarium undo 3")]
    Undo(history::Undo),
    /// Find doubtful dates, citations, places and sources
    #[command(after_help = "Example:\n  ludarium lint --game Chaturanga")]
    Lint(lint::Lint),
}

impl Command {
    pub(super) fn run(self, context: &Context) -> Outcome {
        match self {
            Command::Init(command) => command.run(context),
            Command::Import(command) => command.run(context),
            Command::List(command) => command.run(context),
            Command::Search(command) => command.run(context),
            Command::Show(command) => command.run(context),
            Command::Games(command) => command.run(context),
            Command::Sources(command) => command.run(context),
            Command::Add(command) => command.run(context),
            Command::Edit(command) => command.run(context),
            Command::Remove(command) => command.run(context),
            Command::Merge(command) => command.run(context),
            Command::Attach(command) => command.run(context),
            Command::History(command) => command.run(context),
            Command::Undo(command) => command.run(context),
            Command::Lint(command) => command.run(context),
        }
    }
}
