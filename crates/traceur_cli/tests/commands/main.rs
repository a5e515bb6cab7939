//! The commands, driven through the real binary as a user would.

mod campaign;
mod check;
mod library;
mod measure;
mod new;
mod pack;
mod puzzle;
mod reference;
mod replay;
mod run;
mod soak;
mod solve;

use std::fs;
use std::io::{Seek, Write};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const FLOOR: &str = "start.at = [0, 0, 0]\n[[box]]\nat = [0, -1, 0]\nsize = [200, 1, 200]\n";

/// A scratch folder that holds `floor.toml`, in which commands are run.
struct Desk(TempDir);

#[derive(Debug)]
struct Reply {
    status: i32,
    out: String,
    messages: String,
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap()).with("floor.toml", FLOOR)
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_traceur"));
        command
            .current_dir(self.0.path())
            .args(line.split_whitespace());
        command
    }

    fn run(&self, line: &str) -> Reply {
        self.pipe("", line)
    }

    fn pipe(&self, input: &str, line: &str) -> Reply {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes())
            .and_then(|()| file.rewind())
            .unwrap();
        Reply::of(self.command(line).stdin(file))
    }
}

impl Reply {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, messages] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            status: output.status.code().unwrap(),
            out,
            messages,
        }
    }

    fn lines(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// The last line of a command that succeeded.
    fn json(&self) -> Value {
        assert_eq!(self.status, 0, "{self:?}");
        self.lines().pop().unwrap()
    }
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, tolerance: f64) {
    assert!(
        (found.as_f64().unwrap() - expected).abs() <= tolerance,
        "{found} is not {expected} ± {tolerance}"
    );
}

#[test]
fn bad_usage_and_unusable_files_exit_2_and_say_why() {
    let desk = Desk::new()
        .with("typo.jsonl", "{}\n{\"foward\": 1}")
        .with("big.toml", "[body]\nradius = 1e6");
    for (line, message) in [
        ("", "Usage"),
        ("run", "<LEVEL>"),
        ("run missing.map", "missing.map: cannot be read"),
        ("run playgrund", "did you mean `playground`?"),
        (
            "run floor.toml --inputs typo.jsonl",
            "typo.jsonl:2:2: unknown key `foward`",
        ),
        ("run floor.toml --spawn 1,2", "three numbers"),
        ("run floor.toml --spawn 1,nan,2", "not `nan`"),
        ("run floor.toml --rate -60", "from 10 to 1000"),
        (
            "run floor.toml --trace - --plot -",
            "both --trace and --plot",
        ),
        ("run - --inputs -", "both LEVEL and --inputs"),
        (
            "run floor.toml --trace ./floor.toml",
            "both LEVEL and --trace",
        ),
        (
            "run floor.toml --plot nowhere/run.svg",
            "nowhere/run.svg: cannot be written",
        ),
        (
            "run playground --trace floor.toml",
            "--trace would replace this .toml file",
        ),
        (
            "solve playground --record big.toml",
            "--record would replace",
        ),
        ("run floor.toml --trace no/x", "its folder does not exist"),
        ("run floor.toml --plot run.png", "must end in .svg"),
        ("measure --plot arcs.PNG", "must end in .svg"),
        ("run .", "is not a project"),
        ("new floor.toml", "is not a folder"),
        ("soak floor.toml --characters 0", "--characters"),
        (
            "soak floor.toml --tuning big.toml",
            "big.toml:2:10: `body.radius` must be from",
        ),
        ("measure --tuning blad", "did you mean `blade`?"),
        (
            "measure --set body.step_hieght=0.3",
            "--set body.step_hieght=0.3: unknown key",
        ),
        ("measure --json --plot -", "both --json and --plot"),
    ] {
        let reply = desk.run(line);
        assert!(reply.messages.contains(message), "{line}: {reply:?}");
        assert_eq!((reply.status, reply.out.as_str()), (2, ""), "{line}");
    }
    assert_eq!(desk.read("floor.toml"), FLOOR);
}

#[test]
fn closed_pipes_change_no_exit_status() {
    let desk = Desk::new();
    for (line, status) in [
        ("--help", 0),
        ("run floor.toml", 0),
        ("run floor.toml --trace - --plot run.svg", 0),
        ("check floor.toml missing.toml", 2),
        ("soak floor.toml --ticks 10 --json", 0),
        ("measure --tuning puzzle", 0),
    ] {
        let closed = || std::io::pipe().unwrap().1;
        let reply = Reply::of(desk.command(line).stdout(closed()).stderr(closed()));
        assert_eq!(reply.status, status, "{line}");
    }
    assert!(desk.read("run.svg").ends_with("</svg>\n"));
}
