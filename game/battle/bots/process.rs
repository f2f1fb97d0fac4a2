//! A program at the other end of two pipes. Nothing that it does can hold up its host or outlive it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread;
use std::time::{Duration, Instant};

use crate::content::plain;

/// The longest line that is read.
const LONGEST_LINE: usize = 1 << 20;
/// How much of a program's standard error is passed on.
const MOST_REMARKS: u64 = 1 << 20;
/// How many lines may wait for a program to read them.
const BACKLOG: usize = 4;
/// How often a wait looks whether it has been called off.
const GLANCE: Duration = Duration::from_millis(50);
/// How long a program has to tidy up after the last line.
const FAREWELL: Duration = Duration::from_secs(1);

pub(super) struct Process {
    child: Child,
    to: Option<SyncSender<Vec<u8>>>,
    from: Receiver<Vec<u8>>,
    /// Closes when all its remarks have been passed on.
    remarks: Receiver<()>,
    has_ended: bool,
}

#[cfg(unix)]
fn shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    // In a group of its own, so that whatever it starts is ended with it.
    shell.args(["-c", command]).process_group(0);
    shell
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    // It strips the first and the last quote, which must not be the command's own.
    shell.args(["/S", "/C"]).raw_arg(format!("\"{command}\""));
    shell
}

/// The lines of a stream, each cut off just past a length.
pub(super) fn lines(stream: impl Read, longest: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut stream = BufReader::new(stream);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = stream.by_ref().take(longest as u64 + 1).read_until(b'\n', &mut line).ok()?;
        (length > 0).then_some(line)
    })
}

impl Process {
    /// Starts a command. Each line of its standard error goes to `remark`, made fit for a terminal.
    pub fn start(command: &str, remark: impl Fn(&str) + Send + 'static) -> io::Result<Self> {
        let mut child = shell(command).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut input, output), mut errors) = pipes.expect("all three are piped");
        let ((to, unsent), (read, from)) = (mpsc::sync_channel::<Vec<u8>>(BACKLOG), mpsc::sync_channel(0));
        let (passing_on, remarks) = mpsc::channel();
        // Made first, so that the program is ended if there is no thread to be had for it.
        let process = Self { child, to: Some(to), from, remarks, has_ended: false };
        thread::Builder::new().spawn(move || unsent.iter().try_for_each(|line| input.write_all(&line)))?;
        thread::Builder::new().spawn(move || lines(output, LONGEST_LINE).try_for_each(|line| read.send(line)))?;
        thread::Builder::new().spawn(move || {
            lines(errors.by_ref().take(MOST_REMARKS), LONGEST_LINE)
                .for_each(|line| remark(plain(&String::from_utf8_lossy(&line)).trim_end()));
            drop(passing_on);
            io::copy(&mut errors, &mut io::sink())
        })?;
        Ok(process)
    }

    /// Sends a line, without waiting. That a program has gone shows when it is next listened to.
    pub fn say(&self, line: Vec<u8>) -> Result<(), String> {
        match self.to.as_ref().map(|to| to.try_send(line)) {
            Some(Err(TrySendError::Full(_))) => Err("it answers without reading what it is sent".to_owned()),
            _ => Ok(()),
        }
    }

    /// The next line, or none if `stop` is set first.
    pub fn listen(&mut self, limit: Option<Duration>, stop: &AtomicBool) -> Result<Option<Vec<u8>>, String> {
        let began = Instant::now();
        while !stop.load(Ordering::Relaxed) {
            match self
                .from
                .recv_timeout(limit.map_or(GLANCE, |limit| limit.saturating_sub(began.elapsed()).min(GLANCE)))
            {
                Ok(line) if line.len() > LONGEST_LINE => {
                    return Err("it sent a line past the limit of 1 MiB".to_owned());
                }
                Ok(line) => return Ok(Some(line)),
                Err(RecvTimeoutError::Disconnected) => {
                    let _ = self.remarks.recv_timeout(GLANCE);
                    let status = self.end().map(|status| format!("it exited with status {status}"));
                    return Err(status.unwrap_or("it crashed or closed its output".to_owned()));
                }
                Err(RecvTimeoutError::Timeout) => {
                    if let Some(limit) = limit.filter(|limit| began.elapsed() >= *limit) {
                        return Err(format!("it did not answer within the time limit of {} s", limit.as_secs_f64()));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Closes its input, and gives it a moment to leave by itself.
    pub fn dismiss(mut self) {
        self.to = None;
        let deadline = Instant::now() + FAREWELL;
        // Whatever it still says is ignored.
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && self.from.recv_timeout(left).is_ok()
        {}
    }

    /// Ends it and all that it started. Returns its exit status, if it had left by itself.
    fn end(&mut self) -> Option<i32> {
        // Once it has been waited for, its number may be another's.
        if !std::mem::replace(&mut self.has_ended, true) {
            #[cfg(unix)]
            let _ = rustix::process::kill_process_group(
                rustix::process::Pid::from_child(&self.child),
                rustix::process::Signal::KILL,
            );
            let _ = self.child.kill();
        }
        self.child.wait().ok()?.code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
        let _ = self.remarks.recv_timeout(GLANCE);
    }
}
