//! Input scripts: JSON Lines that say what a player does on each tick.
//!
//! ```json
//! {"ticks": 60, "forward": 1, "yaw": 90, "hold": ["sprint"]}
//! {"forward": 1, "right": -0.5, "pitch": 10, "hold": ["sprint", "jump"]}
//! ```

use serde_json::{Map, Value};
use traceur_motion::file::{FileError, Source, unknown};
use traceur_motion::{Buttons, Character, Input};

use crate::Registry;

/// The longest script: 46 hours at 60 Hz.
pub const TICK_LIMIT: u64 = 10_000_000;

/// The longest line. One that holds every key and button has under 400 bytes.
const LINE_LIMIT_BYTES: usize = 10_000;

const KEYS: [&str; 6] = ["ticks", "forward", "right", "yaw", "pitch", "hold"];

/// The furthest that a view may be wound up, in degrees.
const YAW_LIMIT_DEGREES: f64 = 1e9;

type KnownButtons = [(&'static str, Buttons)];

/// What a player does on each tick of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    lines: Vec<Line>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Line {
    /// How many ticks have run when this line ends.
    end: u64,
    forward: f32,
    right: f32,
    yaw: Option<f32>,
    pitch: Option<f32>,
    buttons: Buttons,
}

impl Script {
    /// Parses a script. Blank lines are skipped.
    pub fn parse(source: &Source) -> Result<Self, FileError> {
        Self::parse_with_buttons(source, &Buttons::NAMED)
    }

    /// Parses a script that may also hold the buttons of a game's own moves.
    pub fn parse_for(source: &Source, registry: &Registry) -> Result<Self, FileError> {
        Self::parse_with_buttons(source, &Vec::from_iter(registry.moves.buttons()))
    }

    fn parse_with_buttons(source: &Source, known: &KnownButtons) -> Result<Self, FileError> {
        let mut script = Self { lines: Vec::new() };
        let mut offset = 0;
        for text in source.text.split_inclusive('\n') {
            if !text.trim().is_empty() {
                let line = Line::parse(text.trim_end(), script.ticks(), known)
                    .map_err(|(at, cause)| source.error(offset + at..offset + at + 1, cause))?;
                script.lines.push(line);
            }
            offset += text.len();
        }
        if script.lines.is_empty() {
            return Err(source.error(
                0..0,
                r#"the script is empty; a line looks like {"ticks": 60, "forward": 1}"#,
            ));
        }
        Ok(script)
    }

    /// How many ticks the script lasts.
    pub fn ticks(&self) -> u64 {
        self.lines.last().map_or(0, |line| line.end)
    }

    /// The input for the tick that follows `elapsed` ticks, or none once the script has ended.
    /// Where the script leaves the view out, it stays as `character` has it.
    pub fn input(&self, elapsed: u64, character: &Character) -> Option<Input> {
        let line = self
            .lines
            .get(self.lines.partition_point(|line| line.end <= elapsed))?;
        Some(Input {
            forward: line.forward,
            right: line.right,
            yaw: line.yaw.unwrap_or(character.yaw),
            pitch: line.pitch.unwrap_or(character.pitch),
            buttons: line.buttons,
        })
    }
}

impl Line {
    /// On failure, gives an offset into `text` and the cause.
    fn parse(text: &str, start: u64, known: &KnownButtons) -> Result<Self, (usize, String)> {
        if !text.trim_start().starts_with('{') {
            let cause = r#"each line must be an object, such as {"ticks": 60}"#;
            return Err((0, cause.to_owned()));
        }
        if text.len() > LINE_LIMIT_BYTES {
            let cause = format!("the line is longer than the limit of {LINE_LIMIT_BYTES} bytes");
            return Err((0, cause));
        }
        let entries: Map<_, _> = serde_json::from_str(text).map_err(|error| {
            let message = error.to_string();
            let cause = match error.is_eof() {
                true => "the object must end on the line where it begins",
                false => message.split(" at line ").next().unwrap_or_default(),
            };
            let at = error.column().saturating_sub(1);
            (at, format!("not valid JSON: {cause}"))
        })?;
        let mut line = Self {
            end: start + 1,
            ..Self::default()
        };
        for (key, value) in &entries {
            let at = || text.find(&format!("\"{key}\"")).unwrap_or_default();
            line.set(key, value, start, known)
                .map_err(|cause| (at(), cause))?;
        }
        if line.end > TICK_LIMIT {
            return Err((
                0,
                format!("the script passes the limit of {TICK_LIMIT} ticks"),
            ));
        }
        Ok(line)
    }

    fn set(
        &mut self,
        key: &str,
        value: &Value,
        start: u64,
        known: &KnownButtons,
    ) -> Result<(), String> {
        let number = |least: f64, most: f64| {
            let number = value
                .as_f64()
                .filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| {
                format!("`{key}` must be a number from {least} to {most}, not {value}")
            })
        };
        let angle = |limit: f64| {
            number(-limit, limit).map(|degrees| Some((degrees % 360.0).to_radians() as f32))
        };
        match key {
            "ticks" => match number(1.0, TICK_LIMIT as f64)? {
                ticks if ticks.fract() == 0.0 => self.end = start + ticks as u64,
                _ => return Err(format!("`ticks` must be a whole number, not {value}")),
            },
            "forward" => self.forward = number(-1.0, 1.0)? as f32,
            "right" => self.right = number(-1.0, 1.0)? as f32,
            "yaw" => self.yaw = angle(YAW_LIMIT_DEGREES)?,
            "pitch" => self.pitch = angle(90.0)?,
            "hold" => self.buttons = buttons(value, known)?,
            _ => return Err(unknown("key", key, KEYS)),
        }
        Ok(())
    }
}

fn buttons(list: &Value, known: &KnownButtons) -> Result<Buttons, String> {
    let misshapen = || format!(r#"`hold` must be a list of buttons, such as ["jump"], not {list}"#);
    let mut names = list.as_array().ok_or_else(misshapen)?.iter();
    names.try_fold(Buttons::NONE, |held, name| {
        let name = name.as_str().ok_or_else(misshapen)?;
        match known.iter().find(|named| named.0 == name) {
            Some(&(_, button)) => Ok(held | button),
            None => Err(unknown("button", name, known.iter().map(|named| named.0))),
        }
    })
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    fn parse(text: &str) -> Result<Script, FileError> {
        Script::parse(&Source::new("run.jsonl", text))
    }

    #[test]
    fn lines_last_their_ticks_and_keep_an_unstated_view() {
        let text = "{\"ticks\": 2.0, \"forward\": 1, \"yaw\": 90}\r\n\r\n\t{\"hold\": [\"jump\", \"dash\"]}";
        let script = parse(text).unwrap();
        let character = Character::new(Vec3::ZERO, 0.5);
        let [first, second, third, end] = [0, 1, 2, 3].map(|tick| script.input(tick, &character));
        let running = Input {
            forward: 1.0,
            yaw: std::f32::consts::FRAC_PI_2,
            ..Input::default()
        };
        let leaping = Input {
            yaw: 0.5,
            buttons: Buttons::JUMP | Buttons::DASH,
            ..Input::default()
        };
        assert_eq!(
            [first, second, third, end],
            [Some(running), Some(running), Some(leaping), None]
        );
        assert_eq!(script.ticks(), 3);
    }

    #[test]
    fn faults_name_their_line_and_cause() {
        for (line, cause) in [
            (r#"{"ticks": 1"#, "must end on the line"),
            (r#"{"yaw": NaN}"#, "not valid JSON"),
            (r#"{"yaw": 1e39}"#, "`yaw` must be a number from"),
            ("[1]", "must be an object"),
            (&"{".repeat(10_001), "longer than the limit"),
            (r#"{"foward": 1}"#, "did you mean `forward`?"),
            (r#"{"right": 1.5}"#, "from -1 to 1, not 1.5"),
            (r#"{"pitch": "up"}"#, "from -90 to 90"),
            (r#"{"ticks": 0}"#, "from 1 to"),
            (r#"{"ticks": 1.5}"#, "whole number"),
            (r#"{"ticks": 10000000}"#, "passes the limit"),
            (r#"{"hold": "jump"}"#, "must be a list"),
            (r#"{"hold": ["jmup"]}"#, "did you mean `jump`?"),
        ] {
            let error = parse(&format!("{{}}\n\n{line}\n")).unwrap_err();
            assert!(error.cause.contains(cause), "{error}");
            assert_eq!(error.line(), Some(3), "{error}");
        }
        assert!(parse(" \n").unwrap_err().cause.contains("empty"));
    }
}
