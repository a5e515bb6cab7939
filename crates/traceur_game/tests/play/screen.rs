//! A private X server, and the game running on it.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use bevy::{
    asset::RenderAssetUsages,
    image::{CompressedImageFormats, ImageSampler, ImageType},
    prelude::*,
};
use serde_json::Value;
use tempfile::TempDir;

/// Only a failing test waits this long, so it can allow for a very busy machine.
const PATIENCE: Duration = Duration::from_secs(240);

/// A process that ends with the test, however the test ends.
struct Owned(Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Screen {
    _server: Owned,
    display: String,
    /// Stands in for the user's folders.
    pub home: TempDir,
}

impl Screen {
    pub fn start() -> Self {
        // The server picks a free display, and prints its number once it is ready.
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -screen 0 320x180x24 -nolisten tcp -noreset".split(' '));
        let mut server = server
            .stdout(Stdio::piped())
            .spawn()
            .expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        Self {
            _server: Owned(server),
            display: format!(":{}", number.trim()),
            home: tempfile::tempdir().unwrap(),
        }
    }

    pub fn game(&self) -> Command {
        self.program(crate::PROGRAM)
    }

    /// A copy of the game.
    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut game = crate::game(program, self.home.path());
        game.env("DISPLAY", &self.display)
            .args(["--size", "320x180"]);
        game
    }

    pub fn xdotool(&self, arguments: &str) {
        let mut xdotool = Command::new("xdotool");
        let status = xdotool
            .env("DISPLAY", &self.display)
            .args(arguments.split(' '))
            .status();
        assert!(
            status.expect("xdotool is installed").success(),
            "xdotool {arguments}"
        );
    }
}

/// Does `urge` again and again, until `holds`.
pub fn insist(what: &str, urge: impl Fn(), mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "never saw {what}");
        urge();
        thread::sleep(Duration::from_millis(200));
    }
}

pub fn picture(path: &Path) -> Image {
    let (bytes, format) = (std::fs::read(path).unwrap(), ImageType::Extension("png"));
    let (none, usage) = (CompressedImageFormats::NONE, RenderAssetUsages::MAIN_WORLD);
    Image::from_buffer(&bytes, format, none, true, ImageSampler::Default, usage).unwrap()
}

pub fn pixel(picture: &Image, x: u32, y: u32) -> [u8; 4] {
    picture.get_color_at(x, y).unwrap().to_srgba().to_u8_array()
}

/// The game, watched through its trace.
pub struct Watched {
    game: Owned,
    lines: Receiver<Value>,
}

impl Watched {
    pub fn start(game: &mut Command) -> Self {
        let mut game = game
            .args(["--trace", "-"])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let trace = BufReader::new(game.stdout.take().unwrap())
            .lines()
            .map_while(Result::ok);
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            trace
                .map_while(|line| serde_json::from_str(&line).ok())
                .try_for_each(|line| sender.send(line))
        });
        Self {
            game: Owned(game),
            lines,
        }
    }

    /// Does `urge` until the game exits, which it must do well. Gives what it said, if that was piped.
    pub fn end_by(mut self, urge: impl Fn()) -> String {
        insist("the game end", urge, || {
            self.game.0.try_wait().unwrap().is_some()
        });
        let said = self.game.0.stderr.take().map(std::io::read_to_string);
        let said = said.transpose().unwrap().unwrap_or_default();
        assert!(self.game.0.wait().unwrap().success(), "{said}");
        said
    }

    /// The next tick of which `holds` is true.
    pub fn until(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let (deadline, mut last) = (Instant::now() + PATIENCE, Value::Null);
        while Instant::now() < deadline
            && let Ok(line) = self.lines.recv_timeout(PATIENCE)
        {
            if holds(&line) {
                return line;
            }
            last = line;
        }
        panic!("never saw {what}; the last tick was {last}");
    }
}
