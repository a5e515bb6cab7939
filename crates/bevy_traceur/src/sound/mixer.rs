//! Mixes every voice into the one stream that Bevy plays.
//!
//! One stream lets a limiter see the whole mix, and costs nothing where no device drains it.

use std::{
    f32::consts::FRAC_PI_4,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bevy::{
    audio::{ChannelCount, Decodable, SampleRate, Source},
    prelude::*,
};

use super::clip::{Clip, RATE};

/// Beyond this many sounds at once, a new one replaces the oldest.
const MOST_VOICES: usize = 32;
/// Frames that are mixed at a time: about 6 ms.
const BLOCK: usize = 256;
/// The limiter keeps every sample within this.
const CEILING: f32 = 0.95;
/// The share of its lost gain that the limiter regains on each frame.
const RELEASE: f32 = 1e-4;
/// The share of the way to a new volume that a loop goes on each frame.
const GLIDE: f32 = 3e-4;
/// A sound is at full volume within this many metres, and falls with its distance beyond.
const FULL_RANGE: f32 = 5.0;
/// How far toward one ear a sound goes, from 0 to 1. Wholly in one is tiring on headphones.
const WIDTH: f32 = 0.8;

/// The left and right gains for a sound at `offset` in the listener's frame.
pub(super) fn place(offset: Vec3) -> Vec2 {
    let range = offset.length();
    let side = WIDTH * offset.x / range.max(1.0);
    Vec2::from_angle(FRAC_PI_4 * (1.0 + side)) * FULL_RANGE / range.max(FULL_RANGE)
}

struct Voice {
    clip: Clip,
    /// In the clip's samples.
    place: f64,
    speed: f32,
    gain: Vec2,
    /// A loop's name, and the gain that it is gliding to.
    held: Option<(&'static str, Vec2)>,
}

impl Voice {
    /// Adds itself to `block`, and returns whether it has more to play.
    fn mix(&mut self, block: &mut [Vec2]) -> bool {
        let stride = f64::from(self.speed) * f64::from(self.clip.rate) / f64::from(RATE);
        for frame in block {
            if let Some((_, wanted)) = self.held {
                self.gain = self.gain.lerp(wanted, GLIDE);
                self.place %= self.clip.samples.len().max(1) as f64;
            }
            let Some(sample) = self.clip.at(self.place) else {
                return false;
            };
            *frame += self.gain * sample;
            self.place += stride;
        }
        true
    }
}

/// The voices that are sounding. Clones share them.
#[derive(Asset, TypePath, Clone, Default)]
pub(super) struct Mixer(Arc<Mutex<Vec<Voice>>>);

impl Mixer {
    fn voices(&self) -> MutexGuard<'_, Vec<Voice>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Plays a clip once. `speed` scales its pitch.
    pub fn play(&self, clip: Clip, gain: Vec2, speed: f32) {
        let mut voices = self.voices();
        if voices.len() >= MOST_VOICES
            && let Some(oldest) = voices.iter().position(|voice| voice.held.is_none())
        {
            voices.remove(oldest);
        }
        voices.push(Voice {
            clip,
            place: 0.0,
            speed,
            gain,
            held: None,
        });
    }

    /// How many voices are playing this clip.
    #[cfg(test)]
    pub fn count(&self, clip: &Clip) -> usize {
        let is_it = |voice: &&Voice| Arc::ptr_eq(&voice.clip.samples, &clip.samples);
        self.voices().iter().filter(is_it).count()
    }

    /// Keeps the loop of this name going, and eases it to `gain`.
    pub fn hold(&self, name: &'static str, clip: Clip, gain: Vec2, speed: f32) {
        let (mut voices, held) = (self.voices(), Some((name, gain)));
        let is_it = |voice: &&mut Voice| voice.held.is_some_and(|held| held.0 == name);
        match voices.iter_mut().find(is_it) {
            Some(voice) => (voice.clip, voice.speed, voice.held) = (clip, speed, held),
            None => voices.push(Voice {
                clip,
                place: 0.0,
                speed,
                gain: Vec2::ZERO,
                held,
            }),
        }
    }
}

impl Decodable for Mixer {
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        Stream {
            mixer: self.clone(),
            block: [Vec2::ZERO; BLOCK],
            sent: 2 * BLOCK,
            limit: 1.0,
        }
    }
}

/// Left and right samples in turn, for ever.
pub(super) struct Stream {
    mixer: Mixer,
    block: [Vec2; BLOCK],
    /// How many of the block's samples have gone out.
    sent: usize,
    limit: f32,
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.sent == 2 * BLOCK {
            (self.block, self.sent) = ([Vec2::ZERO; BLOCK], 0);
            (self.mixer.voices()).retain_mut(|voice| voice.mix(&mut self.block));
            for frame in &mut self.block {
                let recovered = self.limit + (1.0 - self.limit) * RELEASE;
                self.limit = recovered.min(CEILING / frame.abs().max_element());
                *frame *= self.limit;
            }
        }
        let sample = self.block[self.sent / 2][self.sent % 2];
        self.sent += 1;
        Some(sample)
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
