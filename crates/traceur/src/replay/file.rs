//! A replay as bytes.
//!
//! Inside the envelope is one deflated `postcard` value, [`Stored`]. It holds only JSON text and
//! integers, so no change to the simulation's own types can stop an old file opening.

use std::path::Path;

use miniz_oxide::{deflate, inflate};
use serde::{Deserialize, Serialize};
use traceur_motion::file::{self, FILE_LIMIT_BYTES, FileError};
use traceur_motion::{Buttons, Input};

use super::{Footprint, Header, Replay};
use crate::snapshot::Envelope;

const ENVELOPE: Envelope = Envelope {
    noun: "replay",
    mark: *b"TRACEURr",
    format: 1,
};

/// On deflate's scale from 0 to 10.
const COMPRESSION: u8 = 6;

#[derive(Serialize, Deserialize)]
struct Stored {
    header: String,
    /// The bits of forward, right, yaw, pitch and the buttons.
    inputs: Columns,
    /// x, y, z, yaw and height, in thousandths.
    path: Columns,
    checks: Vec<[u8; 2]>,
    hashes: Vec<u64>,
}

/// A table by column, each value as its change from the one above. Most changes are small or repeat.
#[derive(Default, Serialize, Deserialize)]
struct Columns([Vec<i32>; 5]);

impl Columns {
    fn of(rows: impl Iterator<Item = [i32; 5]>) -> Self {
        let (mut columns, mut above) = (Self::default(), [0; 5]);
        for row in rows {
            for (index, column) in columns.0.iter_mut().enumerate() {
                column.push(row[index].wrapping_sub(above[index]));
            }
            above = row;
        }
        columns
    }

    fn rows(&self) -> impl Iterator<Item = [i32; 5]> {
        let count = self.0.iter().map(Vec::len).min().unwrap_or(0);
        (0..count).scan([0_i32; 5], |row, line| {
            *row = std::array::from_fn(|index| row[index].wrapping_add(self.0[index][line]));
            Some(*row)
        })
    }
}

fn to_row(input: &Input) -> [i32; 5] {
    let axes = [input.forward, input.right, input.yaw, input.pitch];
    let [forward, right, yaw, pitch] = axes.map(f32::to_bits);
    [forward, right, yaw, pitch, input.buttons.bits()].map(u32::cast_signed)
}

fn from_row(row: [i32; 5]) -> Input {
    let [axes @ .., buttons] = row.map(i32::cast_unsigned);
    let [forward, right, yaw, pitch] = axes.map(f32::from_bits);
    Input {
        forward,
        right,
        yaw,
        pitch,
        buttons: Buttons::from_bits_retain(buttons),
    }
}

impl Replay {
    /// Reads a replay file.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Self::from_bytes(&path.display().to_string(), &file::read(path)?)
    }

    /// Writes a replay file, wholly or not at all. It also notes the way from there to the level.
    #[cfg(not(target_family = "wasm"))]
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        let mut header = self.header.clone();
        if let Some(place) = header.places.pop() {
            header.places = super::whereabouts::places(place, path);
        }
        file::write(path, self.encode(&header))
    }

    /// What a replay file holds.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.encode(&self.header)
    }

    /// Reads a file that is already in memory. Errors call it `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let decode = |contents| Self::decode(name, contents).map_err(|why| ENVELOPE.corrupt(why));
        let replay = ENVELOPE.open(bytes).and_then(decode);
        replay.map_err(|cause| FileError::new(name, cause))
    }

    pub(super) fn error(&self, cause: String) -> FileError {
        FileError::new(&self.name, cause)
    }

    fn encode(&self, header: &Header) -> Vec<u8> {
        let stored = Stored {
            header: serde_json::to_string(header).expect("a header is plain data"),
            inputs: Columns::of(self.inputs.iter().map(to_row)),
            path: Columns::of(self.path.iter().map(|footprint| footprint.to_parts())),
            checks: self.checks.iter().map(|bits| bits.to_le_bytes()).collect(),
            hashes: self.hashes.clone(),
        };
        let bytes = postcard::to_stdvec(&stored).expect("a replay is plain data");
        ENVELOPE.seal(&deflate::compress_to_vec(&bytes, COMPRESSION))
    }

    fn decode(name: &str, contents: &[u8]) -> Result<Self, Box<dyn std::error::Error>> {
        let bytes = inflate::decompress_to_vec_with_limit(contents, FILE_LIMIT_BYTES as usize);
        let stored: Stored = postcard::from_bytes(&bytes.map_err(|error| error.to_string())?)?;
        let replay = Self {
            name: name.to_owned(),
            header: serde_json::from_str(&stored.header)?,
            inputs: stored.inputs.rows().map(from_row).collect(),
            checks: stored.checks.into_iter().map(u16::from_le_bytes).collect(),
            hashes: stored.hashes,
            path: stored.path.rows().map(Footprint::from_parts).collect(),
        };
        let (ticks, rate) = (replay.inputs.len(), replay.header.rate);
        if replay.path.len() != ticks + 1 || replay.checks.len() != ticks {
            return Err("its inputs, checks and path differ in length".into());
        }
        if !rate.is_normal() || rate < 0.0 {
            return Err(format!("its tick rate is {rate}").into());
        }
        Ok(replay)
    }
}
