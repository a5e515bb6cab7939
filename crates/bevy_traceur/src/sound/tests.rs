use std::{collections::BTreeSet, f32::consts::TAU, fs, sync::Arc};

use bevy::{audio::Decodable, prelude::*, time::TimeUpdateStrategy};
use traceur::{
    level::Level,
    motion::{Buttons, Tuning},
};

use super::{
    SoundPlugin, Sounds,
    clip::{Clip, RATE},
    cue::Cue,
    synth::{self, RECIPES},
};
use crate::{Intent, Player, PlayerCamera, Simulation, SimulationPlugin};

/// The next `seconds` of the mix, as left and right.
fn listen(sounds: &Sounds, seconds: f32) -> Vec<Vec2> {
    let frames = (seconds * RATE as f32) as usize;
    let samples: Vec<_> = sounds.mixer.decoder().take(2 * frames).collect();
    samples.chunks(2).map(Vec2::from_slice).collect()
}

fn loudness(frames: &[Vec2]) -> Vec2 {
    let power = frames.iter().map(|frame| frame * frame).sum::<Vec2>();
    (power / frames.len() as f32).map(f32::sqrt)
}

/// Its strength at each of 40 pitches, in each 23 ms of its first half second, as a unit vector.
fn spectrogram(clip: &Clip) -> Vec<f32> {
    let mut samples = clip.samples.to_vec();
    samples.resize(22 * 1024, 0.0);
    let strength = |window: &[f32], band: u8| {
        let turn = Vec2::from_angle(TAU * 60.0 * (f32::from(band) / 6.0).exp2() / RATE as f32);
        let sum = |sum: Vec2, &sample: &f32| turn.rotate(sum) + Vec2::X * sample;
        window.iter().fold(Vec2::ZERO, sum).length()
    };
    let windows = samples.chunks(1024);
    let cells = windows.flat_map(|window| (0..40).map(move |band| strength(window, band)));
    let cells: Vec<_> = cells.collect();
    let length = cells.iter().map(|cell| cell * cell).sum::<f32>().sqrt();
    cells.iter().map(|cell| cell / length).collect()
}

#[test]
fn every_sound_is_audible_unclipped_and_unlike_the_others() {
    let mut heard: Vec<(&str, Vec<f32>)> = Vec::new();
    for name in RECIPES.keys() {
        let clip = synth::sound(name).unwrap();
        let peak = clip.samples.iter().fold(0.0, |peak, it| it.abs().max(peak));
        assert!((0.03..1.0).contains(&peak), "{name} peaks at {peak}");
        let ends = [clip.samples[0], *clip.samples.last().unwrap()];
        assert!(ends.iter().all(|end| end.abs() < 0.01), "{name} clicks");
        let own = spectrogram(&clip);
        for (other, theirs) in &heard {
            let likeness: f32 = own.iter().zip(theirs).map(|(a, b)| a * b).sum();
            assert!(likeness < 0.95, "{name} is {likeness} like {other}");
        }
        heard.push((name, own));
    }
}

#[test]
fn the_sounds_are_those_that_a_level_may_name() {
    let recipes = RECIPES.keys().map(String::as_str);
    let made = recipes.chain(synth::LOOPS.map(|entry| entry.0));
    assert_eq!(
        BTreeSet::from_iter(made.filter(|name| !name.starts_with("fired."))),
        BTreeSet::from_iter(traceur::sounds::built_in())
    );
}

#[test]
fn a_hundred_blasts_at_once_do_not_clip() {
    let mut sounds = Sounds::default();
    for _ in 0..100 {
        sounds.play(&Cue::named("exploded"), Vec3::ZERO);
    }
    let frames = listen(&sounds, 1.0);
    let peak = frames
        .iter()
        .fold(0.0, |peak, it| it.abs().max_element().max(peak));
    assert!((0.9..1.0).contains(&peak), "{peak}");
}

#[test]
fn a_sound_comes_from_its_side_and_halves_at_twice_the_distance() {
    let heard = |offset| {
        let mut sounds = Sounds::default();
        sounds.play(&Cue::named("locked"), offset);
        loudness(&listen(&sounds, 0.3))
    };
    let (right, left) = (heard(Vec3::X * 10.0), heard(Vec3::X * -20.0));
    assert!(right.y > 3.0 * right.x);
    assert!(right.abs_diff_eq(2.0 * left.yx(), 1e-4), "{right} {left}");
}

#[test]
fn the_volume_scales_what_is_heard() {
    let [full, half, none] = [1.0, 0.5, 0.0].map(|volume| {
        let mut sounds = Sounds {
            volume,
            ..default()
        };
        sounds.ring("locked");
        loudness(&listen(&sounds, 0.3)).x
    });
    assert!((half / full - 0.5).abs() < 1e-4 && none == 0.0);
}

#[test]
fn a_file_replaces_a_sound_at_its_own_rate() {
    // A quarter of a second of 16-bit stereo at 8 kHz, all at half of full scale.
    let header = [*b"RIFF", 8036u32.to_le_bytes(), *b"WAVE", *b"fmt "];
    let format = [16, 0x2_0001, 8000, 32_000, 0x10_0004].map(u32::to_le_bytes);
    let data = [*b"data", 8000u32.to_le_bytes()];
    let bytes = [&header[..], &format, &data, &[[0, 64, 0, 64]; 2000]].concat();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("très fort.WAV");
    fs::write(&path, bytes.as_flattened()).unwrap();

    let mut sounds = Sounds::default();
    sounds.use_files([("fired".to_owned(), &path)]).unwrap();
    sounds.play(&Cue::named("fired.rifle"), Vec3::ZERO);
    let frames = listen(&sounds, 0.3);
    let at = |seconds: f32| frames[(seconds * RATE as f32) as usize].length();
    assert!((at(0.24) - 0.5).abs() < 1e-3 && at(0.26) == 0.0);

    assert!(Clip::load(&path, &mut 4000).is_ok());
    let error = Clip::load(&path, &mut 3999).unwrap_err();
    assert!(error.cause.contains("limit"), "{error}");

    let rateless = [&bytes[..6], &[[0; 4]; 2], &bytes[8..]].concat();
    for damaged in [&bytes[..5], &rateless] {
        fs::write(&path, damaged.as_flattened()).unwrap();
        let error = sounds.use_files([("fired".to_owned(), &path)]).unwrap_err();
        assert!(error.to_string().contains("très fort.WAV"), "{error}");
    }
}

/// The sounds after a second of walking ahead at `speed`, and pressing `buttons` at the end.
fn walk(level: &str, speed: f32, buttons: Buttons) -> Sounds {
    let floor = "start = { at = [0, 0, 0] }\nbox = [{ at = [0, -1, 0], size = [200, 1, 200] }]\n";
    let level = Level::from_bytes("test.toml", (floor.to_owned() + level).as_bytes()).unwrap();
    let walking = format!("ground.speed={}", speed.max(1.0));
    let tuning = Arc::new(Tuning::load("platformer", &[walking]).unwrap());
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, SimulationPlugin, SoundPlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .insert_resource(Simulation::new(level, 60.0));
    let player = app.world_mut().spawn(Player { tuning }).id();
    app.world_mut().spawn(PlayerCamera::on(player));
    for tick in 0..=62 {
        let mut intent = app.world_mut().get_mut::<Intent>(player).unwrap();
        intent.movement.y = speed.min(1.0);
        intent.hold(if tick == 60 { buttons } else { Buttons::NONE });
        app.update();
    }
    app.world_mut().remove_resource().unwrap()
}

#[test]
fn footsteps_go_by_distance_and_the_wind_rises_with_speed() {
    let mut winds = Vec::new();
    for (speed, steps) in [(0.0, 0), (5.0, 2), (15.0, 7), (30.0, 15)] {
        let mut sounds = walk("", speed, Buttons::NONE);
        let step = sounds.clip("stepped").unwrap();
        assert_eq!(sounds.mixer.count(&step), steps, "at {speed} m/s");
        // By then every other sound is over.
        winds.push(loudness(&listen(&sounds, 2.0)[RATE as usize..]).x);
    }
    assert!(
        winds[1] == 0.0 && winds[2] > 0.0 && winds[3] > 2.0 * winds[2],
        "{winds:?}"
    );
}

#[test]
fn a_door_sounds_as_it_turns_out() {
    let door = "door = [{ at = [0, 0, -2], key = 'gold' }]\n";
    for (kit, outcome) in [("", [1, 0, 0]), ("kit = { keys = 'gold' }", [0, 1, 1])] {
        let mut sounds = walk(&(door.to_owned() + kit), 0.0, Buttons::INTERACT);
        let clips = ["locked", "unlocked", "door_opened"].map(|name| sounds.clip(name).unwrap());
        assert_eq!(clips.map(|clip| sounds.mixer.count(&clip)), outcome);
    }
}
