//! `traceur-play`: the campaign, a project, a level or a replay in a window.

mod arguments;
mod best;
mod campaign;
mod hud;
mod lettering;
mod menu;
mod playback;
mod rules;
mod runs;
mod screenshot;
mod session;
mod settings;
mod store;
mod trace;
mod warnings;
mod window;

use std::{path::Path, process::ExitCode, sync::Arc};

use bevy::prelude::*;
use bevy_traceur::{Player, PlayerCamera, TraceurPlugins, sound::Sounds};
use clap::Parser;
use traceur::{
    Registry,
    motion::file::{FileError, Source},
    project::{Options, Project, Stage},
    replay::Replay,
};

use arguments::Arguments;
use playback::Playback;
use runs::{Rival, Runs};
use screenshot::Screenshots;
use session::Session;
use settings::Settings;
use store::Store;
use trace::Trace;
use warnings::Warnings;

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
fn choose(
    target: &Path,
    arguments: &Arguments,
) -> Result<(Stage, Option<Playback>, Rival), FileError> {
    let registry = Registry::default();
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

/// The part of the game that needs no window.
fn logic(app: &mut App) {
    app.add_plugins((
        menu::plugin,
        rules::plugin,
        runs::plugin,
        session::plugin,
        settings::plugin,
        warnings::plugin,
    ));
}

/// Reads every file first, so that a bad one is reported before any window opens.
fn build(arguments: Arguments) -> Result<App, FileError> {
    arguments.check_outputs()?;
    let (mut store, mut warnings) = (Store::usual(), Warnings::default());
    let target = (arguments.level.clone()).map_or_else(|| campaign::folder(&mut warnings), Ok)?;
    let (stage, playback, rival) = choose(&target, &arguments)?;
    let attended = arguments.is_attended() && playback.is_none();
    let has_title =
        attended && Project::folder_of(&target).is_some() && !arguments.is_for_one_run();
    session::warn(&stage);
    let mut sounds = Sounds::default();
    sounds.use_files(stage.sounds())?;
    // A screenshot is the same whoever takes it.
    store.settings.take_if(|_| arguments.screenshot.is_some());
    let (settings, mut controls) = Settings::load(&store, &mut warnings);
    if let Some(path) = &arguments.bindings {
        controls = controls.rebound(&Source::read(path)?)?;
    }

    let mut app = window::open(session::title(&stage), &arguments);
    app.insert_resource(sounds)
        .insert_resource(store)
        .insert_resource(warnings)
        .insert_resource(settings)
        .add_plugins((TraceurPlugins, logic))
        .add_plugins((hud::plugin, lettering::plugin, menu::poster::plugin))
        .add_plugins((playback::plugin, screenshot::plugin, trace::plugin));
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
    world.insert_resource(Session::new(stage, player, attended));
    session::enter(world)?;
    if has_title {
        menu::show(world, menu::Page::Title);
    }
    Ok(app)
}
