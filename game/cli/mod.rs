//! The command line: a file to a subcommand.

mod arena;
mod bot;
mod check;
mod companion;
mod completions;
mod edit;
mod failure;
mod generate;
mod interrupt;
mod list;
mod manpage;
mod r#match;
mod new;
mod output;
mod play;
mod replay;
mod route;
mod schema;
mod show;
mod train;
mod watch;

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::content::{Library, mods_folder};
use crate::tui::{self, Start};
use failure::Failure;
use output::note;

/// A squad firefight in the terminal, against an enemy that knows only what it has seen and heard.
///
/// With no command, opens the menu.
#[derive(Parser)]
#[command(name = "fireteam", version, after_help = TERMS, mut_subcommands = Mods::augment_args)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    enabled: Mods,
}

// Each command has this as well. A global option would forget the mods before the command, if there were any after it.
#[derive(Args)]
struct Mods {
    /// Enable a mod: a folder with a mod.toml, or an installed mod's name. Later ones take precedence
    #[arg(long = "mod", value_name = "PATH")]
    mods: Vec<PathBuf>,
}

const TERMS: &str = "\
LEVEL is an installed name, a path, or generated[:MODE][:SEED].
PLAYER is PROFILE[:SKILL], where PROFILE is an installed name or a path, and SKILL is
recruit, regular, veteran, elite, nemesis, adaptive or a number from 0 to 100.
PLAYER may also be exec:COMMAND, a program that plays over JSON lines.";

#[derive(Subcommand)]
enum Command {
    /// Play a level as blue
    #[command(after_help = TERMS)]
    Play(play::Args),
    /// Watch AI against AI
    #[command(after_help = TERMS)]
    Watch(watch::Args),
    /// Draw a level, or change one
    Edit(edit::Args),
    /// Run one match without a terminal, and print its result
    #[command(after_help = TERMS)]
    Match(r#match::Args),
    /// Play many games between players, and rate them
    #[command(after_help = TERMS)]
    Arena(arena::Args),
    /// Tune a profile's numbers by self-play
    Train(train::Args),
    /// Say what your companion has learned, or export it as a brain
    Companion(companion::Args),
    /// Serve a built-in player over the bot protocol, on standard input and output
    Bot(bot::Args),
    /// View a replay, or print its result
    Replay(replay::Args),
    /// Validate levels, AI files, rules or whole mods
    Check(check::Args),
    /// List the installed levels, profiles, brains and mods
    List(list::Args),
    /// Print a file with all that it inherits, and where each value comes from
    Show(show::Args),
    /// Write a commented level, AI or mod to start from
    New(new::Args),
    /// Print the JSON Schema of a kind of file, for an editor
    Schema(schema::Args),
    /// Print a level made from a seed
    Generate(generate::Args),
    /// Draw a route on a level or a Moving AI map
    Route(route::Args),
    /// Print a script that completes these commands in a shell
    Completions(completions::Args),
    /// Print the manual page
    Manpage,
}

/// Runs the command that the program was started with.
pub fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let mut cli = Cli::from_arg_matches(&matches).unwrap_or_else(|fault| fault.exit());
    let later_mods = matches.subcommand().and_then(|(_, own)| own.get_many::<PathBuf>("mods"));
    cli.enabled.mods.extend(later_mods.into_iter().flatten().cloned());
    let mut out = BufWriter::new(std::io::stdout());
    let result = run(cli, &mut out);
    // With no result to write, what the screen could not send to a closed terminal is no failure.
    let flushed = if out.buffer().is_empty() { Ok(()) } else { out.flush().map_err(Failure::from) };
    result.and(flushed).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(cli: Cli, out: &mut impl Write) -> Result<(), Failure> {
    let mut library = Library::default();
    let broken_mods = mods_folder().map(|folder| library.install_all(&folder)).unwrap_or_default();
    if !matches!(&cli.command, Some(Command::Check(check)) if check.is_of_everything()) {
        broken_mods.errors().for_each(|fault| note(format_args!("warning: a mod is left out: {}", fault.summary())));
    }
    cli.enabled.mods.iter().try_for_each(|folder| library.enable(folder))?;
    match cli.command {
        None => Ok(tui::run(Start::Menu, library)?),
        Some(Command::Play(args)) => args.run(library),
        Some(Command::Watch(args)) => args.run(library),
        Some(Command::Edit(args)) => args.run(library),
        Some(Command::Match(args)) => args.run(library, out),
        Some(Command::Arena(args)) => args.run(library, out),
        Some(Command::Train(args)) => args.run(library, out),
        Some(Command::Companion(args)) => args.run(out),
        Some(Command::Bot(args)) => args.run(&library, out),
        Some(Command::Replay(args)) => args.run(library, out),
        Some(Command::Check(args)) => args.run(&library, broken_mods, out),
        Some(Command::List(args)) => args.run(&library, out),
        Some(Command::Show(args)) => args.run(library, out),
        Some(Command::New(args)) => args.run(out),
        Some(Command::Schema(args)) => args.run(&library, out),
        Some(Command::Generate(args)) => args.run(&library, out),
        Some(Command::Route(args)) => args.run(library, out),
        Some(Command::Completions(args)) => args.run(out),
        Some(Command::Manpage) => manpage::run(out),
    }
}
