//! A replay as bytes.
//!
//! Inside the envelope is one deflated `postcard` value, [`Stored`]. It holds only JSON text and
//! integers, so no change to the simulation's own types can stop an old file opening.

use std::path::Path;

use miniz_oxide::deflate;
use miniz_oxide::inflate::{self, TINFLStatus};
use serde::Serialize;
use serde::de::DeserializeOwned;
use traceur_motion::file::{self, FileError};
use traceur_motion::{Buttons, Input};

use super::{Footprint, Header, Replay, TICKS_PER_HASH};
use crate::snapshot::{Envelope, check_rate};

const ENVELOPE: Envelope = Envelope {
    noun: "replay",
    mark: *b"TRACEURr",
    format: 1,
};

/// On deflate's scale from 0 to 10.
const COMPRESSION: u8 = 6;

/// The longest header. A usual one has 3 KB.
const HEADER_LIMIT_BYTES: usize = 1 << 20;

/// The most that a file inflates to. A tick takes at most 53 bytes, so the longest run fits.
const CONTENTS_LIMIT_BYTES: usize = 128 << 20;

/// The furthest start, which is well outside any level.
const START_LIMIT_METRES: f32 = 1e6;

type Cause = Box<dyn std::error::Error>;

#[derive(Serialize)]
struct Stored {
    header: String,
    /// The bits of forward, right, yaw, pitch and the buttons.
    inputs: Columns,
    /// x, y, z, yaw and height, in thousandths.
    path: Columns,
    checks: Vec<[u8; 2]>,
    hashes: Vec<u64>,
}

impl Stored {
    /// Reads the fields in turn, so that each list's length is checked before it takes any memory.
    fn read(bytes: &[u8]) -> Result<Self, Cause> {
        let (header, mut rest): (&str, _) = postcard::take_from_bytes(bytes)?;
        if header.len() > HEADER_LIMIT_BYTES {
            return Err("its header is larger than the limit of 1 MiB".into());
        }
        Ok(Self {
            header: header.to_owned(),
            inputs: Columns::read(&mut rest)?,
            path: Columns::read(&mut rest)?,
            checks: read_list(&mut rest)?,
            hashes: read_list(&mut rest)?,
        })
    }
}

fn read_list<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<Vec<T>, Cause> {
    let (length, _): (u64, _) = postcard::take_from_bytes(bytes)?;
    // A path also has its start.
    if length > Replay::TICK_LIMIT + 1 {
        return Err(format!("it passes the limit of {} ticks", Replay::TICK_LIMIT).into());
    }
    let list;
    (list, *bytes) = postcard::take_from_bytes(bytes)?;
    Ok(list)
}

/// A table by column, each value as its change from the one above. Most changes are small or repeat.
#[derive(Default, Serialize)]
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

    fn read(bytes: &mut &[u8]) -> Result<Self, Cause> {
        let mut columns = Self::default();
        for column in &mut columns.0 {
            *column = read_list(bytes)?;
        }
        Ok(columns)
    }

    fn rows(self) -> impl Iterator<Item = [i32; 5]> {
        let count = self.0.iter().map(Vec::len).min().unwrap_or(0);
        (0..count).scan([0_i32; 5], move |row, line| {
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

    fn decode(name: &str, contents: &[u8]) -> Result<Self, Cause> {
        let bytes = inflate::decompress_to_vec_with_limit(contents, CONTENTS_LIMIT_BYTES);
        let stored = Stored::read(&bytes.map_err(|error| match error.status {
            TINFLStatus::HasMoreOutput => "it inflates past the limit of 128 MiB".to_owned(),
            _ => error.to_string(),
        })?)?;
        let replay = Self {
            name: name.to_owned(),
            header: serde_json::from_str(&stored.header)?,
            inputs: stored.inputs.rows().map(from_row).collect(),
            checks: stored.checks.into_iter().map(u16::from_le_bytes).collect(),
            hashes: stored.hashes,
            path: stored.path.rows().map(Footprint::from_parts).collect(),
        };
        let ticks = replay.inputs.len();
        let lengths = [replay.path.len(), replay.checks.len(), replay.hashes.len()];
        if lengths != [ticks + 1, ticks, ticks / TICKS_PER_HASH as usize] {
            return Err("its inputs, checks and path differ in length".into());
        }
        let start = replay.header.position;
        if start.abs().max_element() > START_LIMIT_METRES {
            return Err(format!("it starts at {start}, which is outside any level").into());
        }
        check_rate(replay.header.rate)?;
        Ok(replay)
    }
}
