//! The real terminal: taking it over, feeding the app from it, and giving it back on every way out.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, Event,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::session::Waker;
use super::{App, Error, Wake};

/// The mean time between pictures, at the least. A fast battle would otherwise send two for every tick.
const PICTURE_GAP: Duration = Duration::from_millis(25);

static TAKEN: AtomicBool = AtomicBool::new(false);

enum Message {
    Input(io::Result<Event>),
    Wake,
    /// Some thread has panicked.
    Crash,
    #[cfg(unix)]
    Signal(i32),
    #[cfg(windows)]
    Closing,
}

/// The one channel that the screen's thread sleeps on.
pub(super) struct Events {
    sender: Sender<Message>,
    receiver: Receiver<Message>,
}

impl Events {
    pub fn new() -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { sender, receiver }
    }

    pub fn waker(&self) -> Waker {
        let sender = self.sender.clone();
        Arc::new(move || drop(sender.send(Message::Wake)))
    }

    fn forward(&self, messages: impl Iterator<Item = Message> + Send + 'static) {
        let sender = self.sender.clone();
        std::thread::spawn(move || messages.map(|message| sender.send(message)).all(|sent| sent.is_ok()));
    }
}

/// Gives the terminal back when dropped.
struct Tenancy;

impl Drop for Tenancy {
    fn drop(&mut self) {
        give_back();
    }
}

fn take_over() -> io::Result<()> {
    TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    // An old Windows console refuses this. On any Windows, crossterm reads a paste as keys.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture, cursor::Hide)
}

fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // Each step is tried whatever became of the last: the terminal may be gone.
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

pub(super) fn run(app: &mut App, events: &Events) -> Result<(), Error> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(Error::NoTerminal);
    }
    #[cfg(unix)]
    events.forward(signals::listen()?.map(Message::Signal));
    #[cfg(windows)]
    events.forward(closings()?);
    let (report, alarm) = (std::panic::take_hook(), events.sender.clone());
    std::panic::set_hook(Box::new(move |panic| {
        give_back();
        report(panic);
        drop(alarm.send(Message::Crash));
    }));
    // The theme answers `NO_COLOR`, and the settings may overrule it. Crossterm would drop the colours regardless.
    crossterm::style::force_color_output(true);
    let _tenancy = Tenancy;
    take_over()?;
    events.forward(std::iter::repeat_with(|| Message::Input(event::read())));
    // Ratatui's own clean-up complains on standard error, which panics once the terminal has hung up.
    let backend = CrosstermBackend::new(io::BufWriter::with_capacity(1 << 16, io::stdout()));
    let mut terminal = std::mem::ManuallyDrop::new(Terminal::new(backend)?);
    let (began, mut shown, mut next_picture) = (Instant::now(), Buffer::default(), Duration::ZERO);
    loop {
        app.update(began.elapsed());
        if !app.is_open() {
            return Ok(());
        }
        let now = began.elapsed();
        let put_off = (now < next_picture).then_some(next_picture);
        if put_off.is_none() && draw(app, &mut terminal, &mut shown)? {
            // After a lull a few may come at once, so that a tick is shown as soon as it has run.
            next_picture = next_picture.max(now.saturating_sub(2 * PICTURE_GAP)) + PICTURE_GAP;
        }
        let wanted = if let Wake::At(time) = app.wake() { Some(time) } else { None };
        let due = wanted.into_iter().chain(put_off).min();
        let patience = due.map_or(Duration::MAX, |time| time.saturating_sub(began.elapsed()));
        for message in events.receiver.recv_timeout(patience).into_iter().chain(events.receiver.try_iter()) {
            match message {
                Message::Input(event) => {
                    let event = event?;
                    // A screen learns where things are by drawing them, and the next click may need that.
                    next_picture = Duration::ZERO;
                    if matches!(event, Event::Resize(..)) {
                        repaint(&mut terminal, &mut shown)?;
                    }
                    #[cfg(unix)]
                    if signals::is_suspend_key(&event) {
                        signals::suspend_job()?;
                    }
                    app.handle(&event);
                }
                Message::Wake => {}
                Message::Crash => return Err(Error::Crashed),
                #[cfg(unix)]
                Message::Signal(signals::SIGTSTP) => signals::suspend()?,
                #[cfg(unix)]
                Message::Signal(signals::SIGCONT) => {
                    give_back();
                    take_over()?;
                    repaint(&mut terminal, &mut shown)?;
                }
                #[cfg(unix)]
                Message::Signal(_) => return Ok(()),
                #[cfg(windows)]
                Message::Closing => return Ok(()),
            }
        }
    }
}

/// Writes nothing at all unless the picture has changed. Returns whether it had.
fn draw<W: Write>(app: &mut App, terminal: &mut Terminal<CrosstermBackend<W>>, shown: &mut Buffer) -> io::Result<bool> {
    terminal.autoresize()?;
    let mut picture = Buffer::empty(terminal.get_frame().area());
    app.draw(&mut picture);
    let is_new = picture != *shown && TAKEN.load(Ordering::SeqCst);
    if is_new {
        terminal.current_buffer_mut().clone_from(&picture);
        terminal.flush()?;
        terminal.swap_buffers();
        Write::flush(terminal.backend_mut())?;
        *shown = picture;
    }
    Ok(is_new)
}

fn repaint<W: Write>(terminal: &mut Terminal<CrosstermBackend<W>>, shown: &mut Buffer) -> io::Result<()> {
    *shown = Buffer::default();
    let area = Rect::from(terminal.size()?);
    terminal.resize(area)
}

/// Windows ends the process as soon as the handler of a closed console returns. Tokio's never does, which leaves the
/// game some seconds to save.
#[cfg(windows)]
fn closings() -> io::Result<impl Iterator<Item = Message> + Send> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let mut closed = tokio::signal::windows::ctrl_close()?;
    Ok(std::iter::from_fn(move || runtime.block_on(closed.recv()).map(|()| Message::Closing)))
}

#[cfg(unix)]
mod signals {
    use std::io;

    use crossterm::event::Event;
    use rustix::process::{self, Signal};
    pub use signal_hook::consts::{SIGCONT, SIGTSTP};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    use crate::tui::keys::Key;

    pub fn listen() -> io::Result<impl Iterator<Item = i32> + Send> {
        let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT])?;
        Ok(std::iter::from_fn(move || signals.forever().next()))
    }

    /// In raw mode the terminal sends Ctrl-Z as a key.
    pub fn is_suspend_key(event: &Event) -> bool {
        event.as_key_press_event().and_then(Key::with_ctrl) == Some('z')
    }

    /// Stops the game and any script that started it, as the terminal would: a shell waits for the script.
    pub fn suspend_job() -> io::Result<()> {
        // No shell has made a job of it, as under `ssh -t` or `xterm -e`, so nothing could resume it.
        if process::getsid(None) == Ok(process::getpgrp()) {
            return Ok(());
        }
        super::give_back();
        Ok(process::kill_current_process_group(Signal::STOP)?)
    }

    /// Stops the process. The terminal is taken again on the SIGCONT that resumes it.
    pub fn suspend() -> io::Result<()> {
        super::give_back();
        signal_hook::low_level::emulate_default_handler(SIGTSTP)
    }
}
