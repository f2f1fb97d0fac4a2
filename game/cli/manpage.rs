//! `fireteam manpage`.

use std::io::Write;

use clap::{Arg, Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::{Cli, Failure, TERMS};

const ENVIRONMENT: [(&str, &str); 2] = [
    ("FIRETEAM_HOME", "One folder for the settings, mods, saves and replays, in place of the platform's usual ones."),
    ("NO_COLOR", "Draws without colour, unless the settings name a theme."),
];
const STATUSES: [(&str, &str); 4] = [
    ("0", "Done."),
    ("1", "A bad file, or a failed check."),
    ("2", "Wrong usage."),
    ("130", "Interrupted. The results so far were written."),
];

/// One page for all the commands.
pub(super) fn run(out: &mut impl Write) -> Result<(), Failure> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    let mut rest = Roff::new();
    rest.control("SH", ["COMMANDS"]).text([roman(TERMS)]);
    command.get_subcommands().for_each(|command| describe(command.clone(), &mut rest));
    for (title, entries) in [("ENVIRONMENT", &ENVIRONMENT[..]), ("EXIT STATUS", &STATUSES)] {
        rest.control("SH", [title]);
        entries.iter().for_each(|(term, meaning)| define(term, meaning, &mut rest));
    }
    Ok(rest.to_writer(out)?)
}

fn describe(mut command: Command, page: &mut Roff) {
    let usage = command.render_usage().to_string();
    page.control("SS", [usage.lines().next().unwrap_or_default().trim_start_matches("Usage: ")]);
    page.text([roman(command.get_about().unwrap_or_default().to_string())]);
    let is_own = |argument: &&Arg| !["help", "mods"].contains(&argument.get_id().as_str());
    for argument in command.get_arguments().filter(is_own) {
        let values: Vec<String> =
            argument.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
        let defaults = argument.get_default_values().iter().filter(|_| argument.get_action().takes_values());
        let mut meaning = argument.get_help().unwrap_or_default().to_string();
        meaning.extend((!values.is_empty()).then(|| format!(": {}", values.join(", "))));
        meaning.extend(defaults.map(|value| format!(" [default: {}]", value.to_string_lossy())));
        define(&argument.to_string(), &meaning, page);
    }
}

fn define(term: &str, meaning: &str, page: &mut Roff) {
    page.control("TP", []).text([bold(term)]).text([roman(meaning)]);
}
