//! Which level is being played: beginning it, beginning it again, and moving on at its finish.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_traceur::{
    DefinitionFiles, Inspector, LevelFile, Player, Pointer, Simulation, TraceurSystems, TuningFile,
    draw::Palette, sound::Sounds,
};
use traceur::{
    EventKind,
    level::Level,
    mechanism::{self, classes::Finish},
    motion::file::FileError,
    project::Stage,
    sounds,
};

use crate::{
    hud::Notice,
    menu::{self, Page},
    playback::Playback,
    runs,
    warnings::Warnings,
};

/// The time from a finish to the results, in seconds: enough for hands to leave the jump button.
const BREATH: f32 = 1.0;
/// The time from a finish to the next level, in seconds, when nobody is there to read results.
const INTERVAL: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedPostUpdate, move_on.after(TraceurSystems::Step));
}

/// The level, and the one player in it.
#[derive(Resource)]
pub struct Session {
    pub stage: Stage,
    pub player: Entity,
    /// How many ticks have run, in every level and every attempt.
    pub ticks: u64,
    /// Whether a person is playing, and not a script, a replay or a camera.
    pub attended: bool,
    /// Where the finish led, once it has been reached.
    pub next: Option<PathBuf>,
    /// The tick on which a finished level is left.
    leaving: Option<u64>,
}

impl Session {
    pub fn new(stage: Stage, player: Entity, attended: bool) -> Self {
        Self {
            stage,
            player,
            ticks: 0,
            attended,
            next: None,
            leaving: None,
        }
    }

    /// The player as the world has it.
    pub fn runner<'a>(&self, simulation: &'a Simulation) -> Option<&'a traceur::Player> {
        simulation.player(simulation.id(self.player)?)
    }
}

/// What a window that shows this stage is called.
pub fn title(stage: &Stage) -> String {
    let game = stage.project.as_ref().map_or("Traceur", |it| &it.title);
    format!("{game}: {}", stage.level.name)
}

/// Prints what is odd about a level.
pub fn warn(stage: &Stage) {
    for warning in &stage.level.warnings {
        eprintln!("warning: {}: {warning}", stage.path.display());
    }
    // A project's sound may be for a weapon that only another of its levels defines.
    let is_own =
        |name: &String| !name.contains('.') || stage.level.settings.sounds.contains_key(name);
    for name in stage.sounds().into_keys().filter(is_own) {
        if let Err(cause) = sounds::check(&name, &stage.level.definitions) {
            eprintln!("warning: {}: {cause}", stage.path.display());
        }
    }
}

/// Whether a level is a race against the clock.
pub fn has_finish(level: &Level) -> bool {
    let mut entities = level.entities.iter();
    entities.any(|entity| entity.settings::<Finish>().is_some())
}

/// Takes up the session's level, with its palette and the files that it follows.
pub fn enter(world: &mut World) -> Result<(), FileError> {
    let session = world.resource::<Session>();
    let (stage, player) = (session.stage.clone(), session.player);
    let project = stage.project.as_ref();
    world.insert_resource(Palette(
        project.map(|it| it.palette.clone()).unwrap_or_default(),
    ));
    for mut window in world.query::<&mut Window>().iter_mut(world) {
        window.title = title(&stage);
    }

    world.remove_resource::<LevelFile>();
    world.entity_mut(player).remove::<TuningFile>();
    // An edit could only spoil a replay.
    if !world.get_resource().is_some_and(Playback::is_replay) {
        if stage.path.is_file() {
            let mut file = LevelFile::new(&stage.path);
            if let Some(project) = project {
                file.loader = project.loader(&stage.level.registry)?;
            }
            world.insert_resource(file);
        }
        let shared = project.iter().flat_map(|project| &project.definitions);
        let own = stage.level.settings.definitions.iter();
        world.insert_resource(DefinitionFiles::new(shared.chain(own)));
        if let Some(path) = &stage.tuning_file {
            let mut file = TuningFile::new(path);
            file.sets = stage.sets.clone();
            world.entity_mut(player).insert(file);
        }
    }
    begin(world, stage.begin().0);
    Ok(())
}

/// Begins the level again, with whatever has been edited since it was loaded.
pub fn restart(world: &mut World) {
    let player = world.resource::<Session>().player;
    let tuning = world.get::<Player>(player).map(|it| it.tuning.clone());
    let simulation = world.resource::<Simulation>();
    let (level, definitions) = (simulation.level().clone(), simulation.definitions().clone());
    let stage = &mut world.resource_mut::<Session>().stage;
    stage.level = level;
    stage.tuning = tuning.unwrap_or(stage.tuning.clone());
    let mut fresh = stage.world();
    if !std::sync::Arc::ptr_eq(fresh.definitions(), &definitions) {
        fresh.set_definitions(definitions);
    }
    stage.spawn_player(&mut fresh);
    begin(world, fresh);
}

fn begin(world: &mut World, fresh: traceur::World) {
    let replayed = world
        .get_resource_mut::<Playback>()
        .and_then(|mut it| it.rewind());
    world.resource_mut::<Session>().leaving = None;
    world.resource_mut::<Notice>().clear();
    menu::close(world);
    world.insert_resource(Simulation::from(replayed.unwrap_or(fresh)));
    runs::begin(world);
}

fn move_on(
    simulation: Res<Simulation>,
    playback: Option<Res<Playback>>,
    mut session: ResMut<Session>,
    mut commands: Commands,
) {
    session.ticks += 1;
    if playback.is_some_and(|playback| playback.is_replay()) {
        return;
    }
    for event in simulation.events() {
        if let EventKind::Puzzle(mechanism::Event::Finished { next }) = &event.kind {
            let named = next
                .as_ref()
                .and_then(|name| session.stage.find_level(name));
            let wait = if session.attended { BREATH } else { INTERVAL };
            session.next = named.or(session.stage.next());
            session.leaving = Some(session.ticks + (wait * simulation.rate()) as u64);
        }
    }
    let now = session.ticks;
    if session.leaving.take_if(|when| *when <= now).is_some() {
        commands.queue(leave);
    }
}

fn leave(world: &mut World) {
    let session = world.resource::<Session>();
    if session.attended {
        // The tuning panel would hide the results.
        world.resource_mut::<Inspector>().panel = false;
        world.resource_mut::<Pointer>().free = false;
        menu::show(world, Page::Results);
    } else if let Some(next) = session.next.clone() {
        go_to(world, &next);
    }
}

/// Begins another level, or stays put and says why it cannot be opened.
pub fn go_to(world: &mut World, level: &Path) {
    if let Err(error) = open(world, level) {
        let warning = format!("The level cannot be opened: {error}");
        world.resource_mut::<Warnings>().add(warning);
    }
}

fn open(world: &mut World, path: &Path) -> Result<(), FileError> {
    let stage = world.resource::<Session>().stage.open(path)?;
    warn(&stage);
    world.resource_mut::<Sounds>().use_files(stage.sounds())?;
    world.resource_mut::<Session>().stage = stage;
    enter(world)
}
