//! Makes the built-in sounds from the recipes in `recipes.toml`.

use std::{collections::BTreeMap, f32::consts::PI, sync::LazyLock};

use fundsp::prelude32::{
    AudioUnit, Wave, bandpass_q, lfo, noise, poly_saw, poly_square, sine, triangle,
};
use serde::Deserialize;

use super::clip::{Clip, RATE};

/// The time that a struck layer takes to reach its height, in seconds. Any less would click.
const ATTACK: f32 = 0.003;
/// How narrow a band of noise is.
const SHARPNESS: f32 = 1.2;
/// The length of a loop, and of the overlap that hides its seam, in seconds.
const LOOP: f32 = 3.0;
const SEAM: f32 = 0.25;

/// The sounds that never end, each with the middle of its band of noise in Hz, and its gain.
pub(super) const LOOPS: [(&str, f32, f32); 2] = [("wind", 420.0, 0.5), ("scraping", 1300.0, 0.2)];

pub(super) static RECIPES: LazyLock<BTreeMap<String, Vec<Layer>>> = LazyLock::new(|| {
    toml::from_str(include_str!("recipes.toml")).expect("the built-in recipes are well formed")
});

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Voice {
    Sine,
    Triangle,
    Square,
    Saw,
    Noise,
    Swell,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Layer {
    voice: Voice,
    start: f32,
    length: f32,
    from: f32,
    to: f32,
    gain: f32,
}

/// The built-in sound of this name.
pub(super) fn sound(name: &str) -> Option<Clip> {
    if let Some(&(_, pitch, gain)) = LOOPS.iter().find(|entry| entry.0 == name) {
        return Some(endless(pitch, gain));
    }
    let mut samples = Vec::new();
    for layer in RECIPES.get(name)? {
        let start = (layer.start * RATE as f32) as usize;
        let tone = tone(layer.voice, layer.length, layer.from, layer.to);
        samples.resize(samples.len().max(start + tone.len()), 0.0);
        for (index, (sum, sample)) in samples[start..].iter_mut().zip(tone).enumerate() {
            *sum += sample * layer.gain * layer.envelope(index as f32 / RATE as f32);
        }
    }
    Some(Clip::new(samples, RATE))
}

impl Layer {
    fn envelope(&self, seconds: f32) -> f32 {
        let share = seconds / self.length;
        match self.voice {
            Voice::Swell => (PI * share).sin().powi(2),
            _ => (seconds / ATTACK).min(1.0) * (1.0 - share).powi(2),
        }
    }
}

/// A steady glide from one pitch to another, which peaks at 1.
fn tone(voice: Voice, seconds: f32, from: f32, to: f32) -> Vec<f32> {
    let pitch = lfo(move |time: f32| from * (to / from).powf(time / seconds));
    let mut unit: Box<dyn AudioUnit> = match voice {
        Voice::Sine => Box::new(pitch >> sine()),
        Voice::Triangle => Box::new(pitch >> triangle()),
        Voice::Square => Box::new(pitch >> poly_square()),
        Voice::Saw => Box::new(pitch >> poly_saw()),
        Voice::Noise | Voice::Swell => Box::new((noise() | pitch) >> bandpass_q(SHARPNESS)),
    };
    let mut wave = Wave::render(RATE.into(), seconds.into(), unit.as_mut());
    wave.normalize();
    wave.remove_channel(0)
}

fn endless(pitch: f32, gain: f32) -> Clip {
    let mut samples = tone(Voice::Noise, LOOP + SEAM, pitch, pitch);
    let tail = samples.split_off((LOOP * RATE as f32) as usize);
    for (index, (head, &past)) in samples.iter_mut().zip(&tail).enumerate() {
        // Unrelated noises add by their squares.
        let share = index as f32 / tail.len() as f32;
        *head = *head * share.sqrt() + past * (1.0 - share).sqrt();
    }
    Clip::new(samples.iter().map(|sample| sample * gain).collect(), RATE)
}
