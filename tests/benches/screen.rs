//! The real program in a pseudo-terminal of 200×60. Its output while paused and in a firefight goes to standard error.

use std::cell::LazyCell;
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use criterion::Criterion;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

const SIZE: PtySize = PtySize { rows: 60, cols: 200, pixel_width: 0, pixel_height: 0 };
const PATIENCE: Duration = Duration::from_secs(30);

struct Game {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    _terminal: (Box<dyn MasterPty + Send>, tempfile::TempDir),
}

impl Game {
    fn start(arguments: &str) -> Self {
        let (pair, home) = (native_pty_system().openpty(SIZE).unwrap(), tempfile::tempdir().unwrap());
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_fireteam"));
        command.args(arguments.split(' '));
        command.env("FIRETEAM_HOME", home.path());
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                sender.send(bytes[..count].to_vec()).unwrap_or_default();
            }
        });
        let (keyboard, parser) = (
            pair.master.take_writer().unwrap(),
            vt100::Parser::new(SIZE.rows.try_into().unwrap(), SIZE.cols.try_into().unwrap(), 0),
        );
        Self { child, keyboard, output, parser, _terminal: (pair.master, home) }
    }

    fn until(&mut self, shows: impl Fn(&str) -> bool) {
        while !shows(&self.parser.screen().contents()) {
            self.parser.process(&self.output.recv_timeout(PATIENCE).expect("the game draws"));
        }
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Lets time pass, and counts the bytes that are drawn in it.
    fn bytes_in(&mut self, time: Duration) -> usize {
        let end = Instant::now() + time;
        let chunks = std::iter::from_fn(|| self.output.recv_timeout(end.checked_duration_since(Instant::now())?).ok());
        chunks.inspect(|bytes| self.parser.process(bytes)).map(|bytes| bytes.len()).sum()
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

pub fn bench(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("screen");
    group.sampling_mode(criterion::SamplingMode::Flat);
    for arguments in ["play depot", "watch depot", "watch", "watch river_line"] {
        group.bench_function(format!("first frame/{arguments}"), |timer| {
            let first_frame = |_| {
                let (start, mut game) = (Instant::now(), Game::start(arguments));
                game.until(|screen| !screen.trim().is_empty());
                start.elapsed()
            };
            timer.iter_custom(|times| (0..times).map(first_frame).sum())
        });
    }
    // The help is opened and shut while the battle runs, or is paused.
    for (level, pause) in [("generated:5000:64x40:16", " "), ("generated:5000:64x40:16", ""), ("river_line", "++++")] {
        let mut game = LazyCell::new(|| {
            let mut game = Game::start(&format!("watch {level} --seed 1"));
            game.bytes_in(Duration::from_secs(8));
            game.press(pause);
            game.bytes_in(Duration::from_secs(2));
            eprintln!("{level} after {pause:?}: {} bytes a second", game.bytes_in(Duration::from_secs(5)) / 5);
            game
        });
        group.bench_function(format!("key/{level} after {pause:?}"), |timer| {
            let game = &mut *game;
            let mut key = || {
                let start = Instant::now();
                game.press("?");
                game.until(|screen| screen.contains(HELP));
                let time = start.elapsed();
                game.press("?");
                game.until(|screen| !screen.contains(HELP));
                time
            };
            timer.iter_custom(|times| (0..times).map(|_| key()).sum())
        });
    }
}

/// What only the help says.
const HELP: &str = "Keys";
