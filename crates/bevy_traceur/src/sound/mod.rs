//! A synthesised sound for every event, heard from the camera.

mod clip;
mod cue;
mod mixer;
mod synth;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, mem, path::Path};

use bevy::{
    audio::{AddAudioSource, AudioPlugin},
    math::FloatOrd,
    prelude::*,
};
use traceur::motion::{Mode, file::FileError};

use self::{
    clip::Clip,
    cue::Cue,
    mixer::{Mixer, place},
};
use crate::{PlayerCamera, Simulation, WorldEvent};

/// Of one frame's events, only so many are heard: the nearest.
const MOST_EVENTS: usize = 48;
/// Nothing is heard from further off than this, in metres.
const EARSHOT: f32 = 80.0;
/// The ground covered between footsteps, in metres.
const PACE: f32 = 2.0;
/// The speeds, in m/s, at which the wind begins and is at its loudest.
const BREEZE: f32 = 7.0;
const GALE: f32 = 35.0;

/// Plays [`Sounds`] for the first [`PlayerCamera`]. Without a sound device it is silent.
pub struct SoundPlugin;

impl Plugin for SoundPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Sounds>().add_systems(
            Update,
            (hear_events, hear_footsteps, hear_speed)
                .chain()
                .run_if(resource_exists::<Simulation>),
        );
        if app.is_plugin_added::<AudioPlugin>() {
            app.add_audio_source::<Mixer>()
                .add_systems(Startup, connect);
        }
    }
}

/// The sounds, by name: built in, or from files.
#[derive(Resource)]
pub struct Sounds {
    /// Scales every sound, from 0 to 1.
    pub volume: f32,
    files: BTreeMap<String, Clip>,
    synthesised: BTreeMap<String, Option<Clip>>,
    mixer: Mixer,
}

impl Default for Sounds {
    fn default() -> Self {
        Self {
            volume: 1.0,
            files: default(),
            synthesised: default(),
            mixer: default(),
        }
    }
}

impl Sounds {
    /// Plays the sound of this name from nowhere in particular, as for a menu.
    pub fn ring(&mut self, name: &str) {
        self.play(&Cue::named(name), Vec3::ZERO);
    }

    /// Has these WAV or Ogg Vorbis files play in place of the sounds that they are named for, and
    /// forgets those of any earlier call. On failure nothing changes.
    pub fn use_files(
        &mut self,
        files: impl IntoIterator<Item = (String, impl AsRef<Path>)>,
    ) -> Result<(), FileError> {
        let mut room = clip::MOST_SAMPLES;
        let clips = (files.into_iter())
            .map(|(name, path)| Ok((name, Clip::load(path.as_ref(), &mut room)?)));
        self.files = clips.collect::<Result<_, FileError>>()?;
        Ok(())
    }

    fn clip(&mut self, name: &str) -> Option<Clip> {
        let names = [name, name.split('.').next().unwrap_or(name)];
        let file = names.iter().find_map(|&name| self.files.get(name));
        file.cloned().or_else(|| {
            names.into_iter().chain(["custom"]).find_map(|name| {
                let made = self.synthesised.entry(name.to_owned());
                made.or_insert_with(|| synth::sound(name)).clone()
            })
        })
    }

    /// `offset` is in the listener's frame.
    fn play(&mut self, cue: &Cue, offset: Vec3) {
        if let Some(clip) = self.clip(&cue.name) {
            let gain = place(offset) * cue.gain * self.volume;
            self.mixer.play(clip, gain, cue.speed);
        }
    }
}

fn connect(sounds: Res<Sounds>, mut mixers: ResMut<Assets<Mixer>>, mut commands: Commands) {
    commands.spawn(AudioPlayer(mixers.add(sounds.mixer.clone())));
}

type Listeners<'w, 's> = Query<'w, 's, (&'static PlayerCamera, &'static Transform)>;

fn offset(ear: &Transform, point: Vec3) -> Vec3 {
    ear.rotation.inverse() * (point - ear.translation)
}

fn hear_events(
    mut events: MessageReader<WorldEvent>,
    simulation: Res<Simulation>,
    listeners: Listeners,
    mut sounds: ResMut<Sounds>,
) {
    let Some((camera, ear)) = listeners.iter().next() else {
        return;
    };
    let listener = simulation.who(camera.player);
    let placed = events.read().map(|WorldEvent { event, .. }| {
        // What befalls the listener, or the whole world, comes from nowhere in particular.
        let everywhere = Some(event.who) == listener
            || matches!(
                event.kind,
                traceur::EventKind::Puzzle(traceur::mechanism::Event::ColourChanged { .. })
            );
        let from = if everywhere {
            ear.translation
        } else {
            event.at
        };
        (event, offset(ear, from))
    });
    let mut near: Vec<_> = placed.filter(|it| it.1.length() < EARSHOT).collect();
    near.sort_by_key(|it| FloatOrd(it.1.length_squared()));
    let mut played = Vec::new();
    for (event, offset) in near.into_iter().take(MOST_EVENTS) {
        // Copies that begin together would only be one sound, too loud.
        if let Some(cue) = Cue::of(event, &simulation).filter(|cue| !played.contains(cue)) {
            sounds.play(&cue, offset);
            played.push(cue);
        }
    }
}

/// How far a player has gone since its last footstep.
#[derive(Default)]
struct Stride {
    metres: f32,
    left_foot: bool,
}

fn hear_footsteps(
    time: Res<Time>,
    simulation: Res<Simulation>,
    listeners: Listeners,
    mut sounds: ResMut<Sounds>,
    mut strides: Local<BTreeMap<traceur::PlayerId, Stride>>,
) {
    let Some((_, ear)) = listeners.iter().next() else {
        return;
    };
    let mut earlier = mem::take(&mut *strides);
    for (id, player) in simulation.players() {
        let mode = &player.character.mode;
        let is_near = player.character.position.distance(ear.translation) < EARSHOT;
        if !is_near || !matches!(mode, Mode::Grounded | Mode::WallRunning(_) | Mode::Climbing) {
            continue;
        }
        let mut stride = earlier.remove(&id).unwrap_or_default();
        stride.metres += player.character.velocity.length() * time.delta_secs();
        if stride.metres >= PACE {
            (stride.metres, stride.left_foot) = (stride.metres % PACE, !stride.left_foot);
            let speed = if stride.left_foot { 1.0 } else { 1.12 };
            let cue = Cue {
                speed,
                ..Cue::named("stepped")
            };
            sounds.play(&cue, offset(ear, player.character.position));
        }
        strides.insert(id, stride);
    }
}

/// The wind, and the scrape of a slide.
fn hear_speed(
    time: Res<Time<Virtual>>,
    simulation: Res<Simulation>,
    listeners: Listeners,
    mut sounds: ResMut<Sounds>,
) {
    let id = (listeners.iter().next()).and_then(|(camera, _)| simulation.id(camera.player));
    let player = id.and_then(|id| simulation.player(id));
    let character = (player.filter(|_| !time.is_paused())).map(|player| &player.character);
    let speed = character.map_or(0.0, |character| character.velocity.length());
    let wind = ((speed - BREEZE) / (GALE - BREEZE)).clamp(0.0, 1.0);
    let slides = character.is_some_and(|character| matches!(character.mode, Mode::Sliding));
    let scraping = f32::from(slides) * (speed / BREEZE).min(1.0);
    for (name, gain) in [("wind", wind), ("scraping", scraping)] {
        if let Some(clip) = sounds.clip(name) {
            let gain = place(Vec3::ZERO) * gain * sounds.volume;
            sounds.mixer.hold(name, clip, gain, 0.8 + 1.2 * wind);
        }
    }
}
