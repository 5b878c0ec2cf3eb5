//! The `kreyon` command.

mod commands;

use clap::{Parser, Subcommand};
use std::io::ErrorKind;
use std::process::ExitCode;

/// Training frees and reallocates large buffers at every step, which the system allocator does slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Normalize, score and translate Haitian Creole, and train the models that do it
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Rewrite text in the official spelling, line for line
    Normalize(commands::normalize::Normalize),
    /// Score how natural each line is; lower is more natural
    Score(commands::score::Score),
    /// Translate between Haitian and English or French, line for line
    Translate(commands::translate::Translate),
    /// Rewrite French as pseudo-Haitian, line for line, to add to training data
    Respell(commands::respell::Respell),
    /// Measure a model against references
    #[command(subcommand)]
    Eval(commands::eval::Eval),
    /// List, fetch and prepare the sources of training text
    #[command(subcommand)]
    Data(commands::data::Data),
    /// Train the model that a recipe describes, or resume
    Train(commands::train::Train),
    /// Write a run's best model as a file to use or ship, or a lexicon as a Hunspell dictionary
    Export(commands::train::Export),
    /// Measure how alike languages are, and find which to transfer from
    #[command(subcommand)]
    Typology(commands::typology::Typology),
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Normalize(command) => command.run(),
        Command::Score(command) => command.run(),
        Command::Translate(command) => command.run(),
        Command::Respell(command) => command.run(),
        Command::Eval(command) => command.run(),
        Command::Data(command) => command.run(),
        Command::Train(command) => command.run(),
        Command::Export(command) => command.run(),
        Command::Typology(command) => command.run(),
    };
    // A reader such as `head` that has had enough is no failure. Errors of our own files carry context.
    let reader_left = |error: &anyhow::Error| {
        error.chain().count() == 1
            && error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    };
    match result {
        Err(error) if !reader_left(&error) => {
            eprintln!("kreyon: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
