//! The `fireteam` command.

fn main() -> std::process::ExitCode {
    fireteam::cli::main()
}
