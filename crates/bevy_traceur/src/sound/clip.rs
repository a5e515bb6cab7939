//! A sound in memory, and reading one from a file.

use std::{io::Cursor, path::Path, sync::Arc};

use bevy::audio::{AudioSource, Decodable, Source};
use traceur::motion::file::{self, FileError};

/// Samples a second, of the built-in sounds and of the mix.
pub(super) const RATE: u32 = 44_100;
/// A file is cut short after this many samples: over three minutes of stereo.
const MOST_SAMPLES: usize = 1 << 24;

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

    /// Decodes a whole file. Its channels become one, which the mixer then places.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let bytes = file::read(path)?.into();
        // Bevy's own way to a decoder panics on a bad file.
        let decoder = <AudioSource as Decodable>::Decoder::new(Cursor::new(AudioSource { bytes }));
        let decoder = decoder.map_err(|error| {
            let cause = format!("is not a WAV or Ogg Vorbis sound ({error})");
            FileError::new(path.display().to_string(), cause)
        })?;
        let (channels, rate) = (decoder.channels().get(), decoder.sample_rate().get());
        let finite = |sample: f32| if sample.is_finite() { sample } else { 0.0 };
        let samples: Vec<_> = decoder.take(MOST_SAMPLES).map(finite).collect();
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
