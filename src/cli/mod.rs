//! The command line: parses a request, calls down and prints.

mod catalogue;
mod failure;
mod games;
mod publish;
mod questions;
mod serve;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use failure::Outcome;

/// A catalogue of the evidence for historical board games, linked to rules
/// that can be played and checked.
#[derive(Parser)]
#[command(name = "ludarium", version, max_term_width = 100)]
struct Cli {
    #[command(flatten)]
    context: Context,
    #[command(subcommand)]
    command: Command,
}

/// The flags that every command shares.
#[derive(Args)]
struct Context {
    /// The catalogue file [default: one in your data folder]
    #[arg(long, global = true, env = "LUDARIUM_DB", value_name = "PATH")]
    db: Option<PathBuf>,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

// Each of these defers its flags, so that only those of the command given are built.
#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Catalogue(catalogue::Command),
    #[command(flatten)]
    Publish(publish::Command),
    #[command(flatten)]
    Games(games::Command),
    #[command(flatten)]
    Questions(questions::Command),
    /// Open the catalogue in a browser: map, timeline, sources and boards
    #[command(after_help = "Example:\n  ludarium serve --port 8080")]
    Serve(serve::Serve),
    /// Print the script that completes commands and flags in a shell
    #[command(
        after_help = "Example:\n  ludarium completions bash > ~/.local/share/bash-completion/completions/ludarium"
    )]
    Completions { shell: Shell },
}

/// Runs the `ludarium` command on this process's arguments.
pub fn run() -> ExitCode {
    let Cli { context, command } = Cli::parse();
    let outcome: Outcome = match command {
        Command::Catalogue(command) => command.run(&context),
        Command::Publish(command) => command.run(&context),
        Command::Games(command) => command.run(&context),
        Command::Questions(command) => command.run(&context),
        Command::Serve(command) => command.run(&context),
        Command::Completions { shell } => print_completions(shell),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}

fn print_completions(shell: Shell) -> Outcome {
    // The generator panics when it cannot write, as into a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "ludarium", &mut script);
    catalogue::terminal::print_data(&script)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_help_an_example_and_a_place_in_the_readme() {
        let readme = include_str!("../../README.md");
        Cli::command().debug_assert();
        let mut cli = Cli::command().disable_help_subcommand(true);
        cli.build();
        for (command, listed) in cli.get_subcommands().zip(Cli::command().get_subcommands()) {
            assert_eq!(command.get_about(), listed.get_about());
            let name = command.get_name();
            let examples = command
                .get_after_help()
                .map(ToString::to_string)
                .unwrap_or_default();
            assert!(
                command.get_about().is_some() && examples.contains(&format!(" {name}")),
                "{name}"
            );
            assert!(
                readme.contains(&format!("`{name}`")),
                "the README lacks {name}"
            );
            for argument in command.get_arguments() {
                let explained =
                    argument.get_help().is_some() || !argument.get_possible_values().is_empty();
                assert!(explained, "{name} {}", argument.get_id());
            }
        }
    }
}
