//! A folder of files, and the program run in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// A temporary folder. The program runs in it, with `home` inside it for the user's files.
pub struct Scratch(tempfile::TempDir);

/// What a run of the program left.
pub struct Run {
    pub status: i32,
    pub out: String,
    pub errors: String,
}

impl Scratch {
    /// A folder that holds these files.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| scratch.write(name, text));
        scratch
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program, with arguments that are separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fireteam"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env("FIRETEAM_HOME", self.path("home"));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code().unwrap(), out: text(output.stdout), errors: text(output.stderr) }
    }

    /// The output of a run that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "`{arguments}` failed:\n{}", run.errors);
        run.out
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ok(arguments)).unwrap()
    }

    /// Asserts that a run fails with this status, and says why in these words.
    #[track_caller]
    pub fn fails(&self, arguments: &str, status: i32, words: &str) {
        let run = self.run(arguments);
        assert!(
            run.status == status && run.errors.contains(words),
            "`{arguments}` gave {}:\n{}",
            run.status,
            run.errors
        );
    }
}
