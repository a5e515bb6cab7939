//! `traceur-play`: a level in a window.

mod arguments;
mod hud;
mod playback;
mod rules;
mod screenshot;
mod trace;
mod window;

use std::process::ExitCode;

use bevy::prelude::*;
use bevy_traceur::{LevelFile, Player, PlayerCamera, Simulation, TraceurPlugins, TuningFile};
use clap::Parser;
use traceur::{
    level::Level,
    motion::{
        Tuning,
        file::{FileError, Source},
    },
};

use arguments::Arguments;
use playback::Playback;
use screenshot::Screenshots;
use trace::Trace;

/// The exit status for bad usage, or a file or display that cannot be used.
const UNUSABLE: u8 = 2;

fn main() -> ExitCode {
    match build(Arguments::parse()).map(|mut app| app.run()) {
        Ok(AppExit::Success) => ExitCode::SUCCESS,
        Ok(AppExit::Error(status)) => status.get().into(),
        Err(error) => {
            eprintln!("error: {error}");
            UNUSABLE.into()
        }
    }
}

/// Reports a file that failed while the game was running, and stops the game.
fn fail(error: FileError) -> AppExit {
    eprintln!("error: {error}");
    AppExit::from_code(UNUSABLE)
}

/// Reads every file first, so that a bad one is reported before any window opens.
fn build(arguments: Arguments) -> Result<App, FileError> {
    let tuning = Tuning::load(&arguments.tuning, &arguments.set)?;
    let level = Level::load(&arguments.level)?;
    for warning in &level.warnings {
        eprintln!("warning: {}: {warning}", arguments.level.display());
    }
    let mut controls = rules::controls();
    if let Some(path) = &arguments.bindings {
        controls = controls.rebound(&Source::read(path)?)?;
    }
    let playback = arguments
        .inputs
        .as_deref()
        .map(Playback::read)
        .transpose()?;

    let mut app = window::open(&level.name, &arguments);
    app.add_plugins((
        TraceurPlugins,
        rules::plugin,
        hud::plugin,
        playback::plugin,
        screenshot::plugin,
        trace::plugin,
    ));
    let world = app.world_mut();
    let simulation = Simulation::new(level, arguments.rate);
    let start = simulation.start();
    let start = start.with_translation(arguments.spawn.unwrap_or(start.translation));
    world.insert_resource(simulation);

    let mut player = world.spawn((
        Player::new(tuning),
        start,
        rules::Home(arguments.spawn),
        controls,
    ));
    if Tuning::preset(&arguments.tuning).is_none() {
        let mut file = TuningFile::new(&arguments.tuning);
        file.sets = arguments.set;
        player.insert(file);
    }
    let camera = PlayerCamera::on(player.id());
    let samples = if arguments.no_antialiasing {
        Msaa::Off
    } else {
        Msaa::Sample4
    };
    world.spawn((Camera3d::default(), camera, samples));

    if arguments.level.is_file() {
        world.insert_resource(LevelFile::new(arguments.level));
    }
    if let Some(playback) = playback {
        world.insert_resource(playback);
    }
    if let Some(path) = arguments.trace {
        world.insert_resource(Trace::to(&path));
    }
    if let Some(path) = arguments.screenshot {
        world.insert_resource(Screenshots::new(&path, arguments.at_tick));
    }
    Ok(app)
}
