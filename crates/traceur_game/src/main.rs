//! `traceur-play`: a level, a project or a replay in a window.

mod arguments;
mod best;
mod hud;
mod playback;
mod rules;
mod runs;
mod screenshot;
mod session;
mod trace;
mod window;

use std::{process::ExitCode, sync::Arc};

use bevy::prelude::*;
use bevy_traceur::{Player, PlayerCamera, TraceurPlugins, sound::Sounds};
use clap::Parser;
use traceur::{
    Registry,
    motion::file::{FileError, Source},
    project::{Options, Stage},
    replay::Replay,
};

use arguments::Arguments;
use playback::Playback;
use runs::{Rival, Runs};
use screenshot::Screenshots;
use session::Session;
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

/// What to play, what plays it if the devices do not, and whom it races.
fn choose(arguments: &Arguments) -> Result<(Stage, Option<Playback>, Rival), FileError> {
    let (registry, target) = (Registry::default(), &arguments.level);
    let script = arguments.inputs.as_deref();
    let script = script
        .map(|path| Playback::script(path, &registry))
        .transpose()?;
    let rival = match &arguments.ghost {
        Some(path) => Rival::Chosen(Replay::load(path)?.into()),
        None if arguments.no_ghost => Rival::Nobody,
        None => Rival::Best,
    };
    let extension = target.extension().unwrap_or_default();
    if !extension.eq_ignore_ascii_case(Replay::EXTENSION) {
        return Ok((
            Stage::load(target, &arguments.options(), &registry)?,
            script,
            rival,
        ));
    }

    if let Some(option) = arguments.against_replay() {
        let cause = format!(
            "is played as it was recorded, so {option} cannot apply; to race it, give its level and --ghost"
        );
        return Err(FileError::new(target.display().to_string(), cause));
    }
    let replay = Arc::new(Replay::load(target)?);
    let stage = Stage::load(&replay.find_level(target)?, &Options::default(), &registry)?;
    if let Err(error) = replay.tuning(&registry) {
        eprintln!("warning: {error}");
        return Ok((stage, None, Rival::Chosen(replay)));
    }
    let (start, _) = replay.begin(stage.level.clone(), &registry)?;
    Ok((stage, Some(Playback::replay(replay, start)), rival))
}

/// Reads every file first, so that a bad one is reported before any window opens.
fn build(arguments: Arguments) -> Result<App, FileError> {
    let (stage, playback, rival) = choose(&arguments)?;
    session::warn(&stage);
    let mut sounds = Sounds::default();
    sounds.use_files(stage.sounds())?;
    let mut controls = rules::controls();
    if let Some(path) = &arguments.bindings {
        controls = controls.rebound(&Source::read(path)?)?;
    }

    let mut app = window::open(session::title(&stage), &arguments);
    app.insert_resource(sounds).add_plugins((
        TraceurPlugins,
        rules::plugin,
        hud::plugin,
        playback::plugin,
        runs::plugin,
        screenshot::plugin,
        session::plugin,
        trace::plugin,
    ));
    let world = app.world_mut();
    let tuning = stage.tuning.clone();
    let player = world.spawn((Player { tuning }, controls)).id();
    let samples = if arguments.no_antialiasing {
        Msaa::Off
    } else {
        Msaa::Sample4
    };
    world.spawn((Camera3d::default(), PlayerCamera::on(player), samples));

    if let Some(playback) = playback {
        world.insert_resource(playback);
    }
    if let Some(path) = arguments.trace {
        world.insert_resource(Trace::to(&path));
    }
    if let Some(path) = arguments.screenshot {
        world.insert_resource(Screenshots::new(&path, arguments.at_tick));
    }
    world.insert_resource(Runs::new(rival, arguments.record));
    world.insert_resource(Session::new(stage, player));
    session::enter(world)?;
    Ok(app)
}
