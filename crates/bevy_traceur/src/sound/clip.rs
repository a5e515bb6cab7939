//! A sound in memory, and reading one from a file.

use std::{io::Cursor, panic, path::Path, sync::Arc};

use bevy::audio::{AudioSource, Decodable, Source};
use traceur::motion::file::{self, FileError};

/// Samples a second, of the built-in sounds and of the mix.
pub(super) const RATE: u32 = 44_100;
/// The samples, of every channel, that the files in use may hold between them: 12 minutes of stereo.
pub(super) const MOST_SAMPLES: usize = 1 << 26;

/// One channel of samples.
#[derive(Clone, Debug)]
pub(super) struct Clip {
    pub samples: Arc<[f32]>,
    pub rate: u32,
}

impl Clip {
    pub fn new(samples: Vec<f32>, rate: u32) -> Self {
        let samples = samples.into();
        Self { samples, rate }
    }

    /// Decodes a whole file, and takes its samples out of those that there is `room` for.
    pub fn load(path: &Path, room: &mut usize) -> Result<Self, FileError> {
        let refusal = |cause| FileError::new(path.display().to_string(), cause);
        let (bytes, most) = (file::read(path)?, *room + 1);
        // The decoders panic on some damaged files, such as a WAV whose rate is zero.
        let decoded = panic::catch_unwind(move || {
            let source = Cursor::new(AudioSource {
                bytes: bytes.into(),
            });
            let decoder = <AudioSource as Decodable>::Decoder::new(source).ok()?;
            let format = (decoder.channels().get(), decoder.sample_rate().get());
            let finite = |sample: f32| if sample.is_finite() { sample } else { 0.0 };
            Some((format, Vec::from_iter(decoder.take(most).map(finite))))
        });
        let Ok(Some(((channels, rate), samples))) = decoded else {
            return Err(refusal("is not a WAV or Ogg Vorbis sound".to_owned()));
        };
        *room = room.checked_sub(samples.len()).ok_or_else(|| {
            refusal(format!(
                "takes the sounds past the limit of {MOST_SAMPLES} samples"
            ))
        })?;
        // Its channels become one, which the mixer then places.
        let frames = samples.chunks(channels.into());
        let mean = |frame: &[f32]| frame.iter().sum::<f32>() / f32::from(channels);
        Ok(Self::new(frames.map(mean).collect(), rate))
    }

    /// The sound between two samples, until it ends.
    pub fn at(&self, place: f64) -> Option<f32> {
        let index = place as usize;
        let here = *self.samples.get(index)?;
        let next = self.samples.get(index + 1).unwrap_or(&here);
        Some(here + (next - here) * place.fract() as f32)
    }
}
