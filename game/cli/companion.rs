//! `fireteam companion`.

use std::io::Write;

use super::Failure;
use crate::ai::learn::Lessons;
use crate::content::Diagnostic;
use crate::saves::Store;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Print it as an ordinary brain
    #[arg(long)]
    export: bool,
    /// Forget all of it
    #[arg(long, conflicts_with = "export")]
    forget: bool,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let store = Store::usual().ok_or(Diagnostic::error("there is no home folder").help("set FIRETEAM_HOME"))?;
        if self.forget {
            store.keep_lessons(&Lessons::default())?;
            return Ok(writeln!(out, "It has forgotten everything.")?);
        }
        let lessons = store.lessons()?;
        if self.export {
            return Ok(write!(out, "{}", lessons.to_brain())?);
        }
        if lessons.count() == 0 {
            writeln!(out, "It has learned nothing yet. Steer a soldier, and praise or scold what it announces.")?;
        }
        Ok(lessons.maxims().iter().try_for_each(|maxim| writeln!(out, "{}\n    {}", maxim.text, maxim.grounds))?)
    }
}
