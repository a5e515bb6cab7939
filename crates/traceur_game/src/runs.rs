//! Records each run, keeps the best, and sets a ghost against the player.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{prelude::*, window::ExitSystems};
use bevy_traceur::{Simulation, TraceurSystems, draw::Ghost};
use traceur::{
    motion::file::FileError,
    replay::{Recorder, Replay},
};

use crate::{
    best, fail,
    hud::Notice,
    lettering::clock,
    playback::Playback,
    session::{Session, has_finish},
    settings::Settings,
    store::Store,
    warnings::Warnings,
};

pub fn plugin(app: &mut App) {
    app.add_systems(FixedPostUpdate, record.after(TraceurSystems::Step))
        .add_systems(Last, save.after(ExitSystems).run_if(on_message::<AppExit>));
}

/// Whom the player races.
#[derive(Clone)]
pub enum Rival {
    Nobody,
    Best,
    /// This run, in the first level.
    Chosen(Arc<Replay>),
}

/// How a finished run compares with the player's best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// It was not played by the level's rules throughout, or could not be kept.
    Uncounted,
    First,
    /// The best before it took this many seconds.
    Against(f32),
}

struct Run {
    recorder: Recorder,
    level: PathBuf,
    /// Where it goes if it is the best. A run from another start has no such place.
    best: Option<PathBuf>,
}

#[derive(Resource)]
pub struct Runs {
    rival: Rival,
    /// What `--record` names.
    file: Option<PathBuf>,
    current: Option<Run>,
    /// The last finish: its time in seconds, and how that compares.
    pub result: Option<(f32, Verdict)>,
    /// The levels that have been played, in order, and whether a finished run of each is on file.
    levels: Vec<(PathBuf, bool)>,
}

impl Runs {
    pub fn new(rival: Rival, file: Option<PathBuf>) -> Self {
        Self {
            rival,
            file,
            current: None,
            result: None,
            levels: Vec::new(),
        }
    }

    /// A level's place among those that have been played.
    fn place(&mut self, level: &Path) -> usize {
        let known = self.levels.iter().position(|entry| entry.0 == level);
        known.unwrap_or_else(|| {
            self.levels.push((level.to_owned(), false));
            self.levels.len() - 1
        })
    }

    /// Ends the run and writes it to `--record`'s file, unless it would replace a finished one
    /// without having finished. Later levels have their number added to the name.
    fn end(&mut self) -> Result<(), FileError> {
        let (Some(run), Some(mut file)) = (self.current.take(), self.file.clone()) else {
            return Ok(());
        };
        let (place, replay) = (self.place(&run.level), run.recorder.finish());
        let finished = &mut self.levels[place].1;
        if *finished && replay.finish_time().is_none() {
            return Ok(());
        }
        *finished = replay.finish_time().is_some();
        if place > 0 {
            let stem = file.file_stem().unwrap_or_default().display();
            file = file.with_file_name(format!("{stem}-{}.{}", place + 1, Replay::EXTENSION));
        }
        replay.save(&file)
    }
}

/// Ends the last run, and begins one in the simulation, which has yet to tick.
pub fn begin(world: &mut World) {
    let ghosts: Vec<_> = (world.query_filtered::<Entity, With<Ghost>>().iter(world)).collect();
    for ghost in ghosts {
        world.despawn(ghost);
    }
    if let Err(error) = world.resource_mut::<Runs>().end() {
        world.write_message(fail(error));
    }
    let (simulation, stage) = (
        world.resource::<Simulation>(),
        &world.resource::<Session>().stage,
    );
    let Some((player, _)) = simulation.players().next() else {
        return;
    };
    let is_watching = world.get_resource().is_some_and(Playback::is_replay);
    let best = best::file(world.resource::<Store>(), stage, simulation, player);
    let counts = has_finish(&stage.level) && stage.options.spawn.is_none() && !is_watching;
    let run = Run {
        recorder: Recorder::new(simulation, player, &stage.path),
        level: stage.path.clone(),
        best: best.filter(|_| counts),
    };

    let file = run
        .best
        .clone()
        .filter(|_| world.resource::<Settings>().ghost);
    let mut runs = world.resource_mut::<Runs>();
    let place = runs.place(&run.level);
    runs.current = Some(run);
    let rival = match (place, runs.rival.clone()) {
        (_, Rival::Nobody) => None,
        (0, Rival::Chosen(replay)) => Some(replay),
        _ => {
            let mut warnings = world.resource_mut::<Warnings>();
            file.and_then(|file| best::rival(&file, &mut warnings))
                .map(Arc::new)
        }
    };
    world.spawn_batch(rival.map(Ghost));
}

fn record(
    (simulation, session, store): (Res<Simulation>, Res<Session>, Res<Store>),
    mut runs: ResMut<Runs>,
    (mut notice, mut warnings): (ResMut<Notice>, ResMut<Warnings>),
) {
    let is_asked_for = runs.file.is_some();
    let Some((id, run)) = simulation.id(session.player).zip(runs.current.as_mut()) else {
        return;
    };
    // A level that has been reloaded is a new world, which the recording cannot follow.
    let follows = run.recorder.replay().ticks() + 1 == simulation.tick();
    // Recording hashes the whole world, which is spared where nothing could come of it.
    let is_wanted = is_asked_for || run.best.is_some();
    match simulation.input(id).filter(|_| follows && is_wanted) {
        Some(input) => run.recorder.record(&simulation, input),
        None => run.best = None,
    }
    if session.runner(&simulation).and_then(|it| it.finished) != Some(simulation.tick()) {
        return;
    }
    // Nor does a run count if its rules were changed on the way.
    let rules = best::file(&store, &session.stage, &simulation, id);
    let file = run.best.take().filter(|file| Some(file) == rules.as_ref());
    let verdict = match file.map(|file| best::offer(&file, run.recorder.replay(), &mut warnings)) {
        Some(Ok(record)) => record.map_or(Verdict::First, Verdict::Against),
        Some(Err(error)) => {
            warnings.add(format!("The run was not kept: {error}"));
            Verdict::Uncounted
        }
        None => Verdict::Uncounted,
    };
    let seconds = simulation.tick() as f32 / simulation.rate();
    runs.result = Some((seconds, verdict));
    notice.keep(format!("Finished in {}", clock(seconds)));
}

fn save(mut runs: ResMut<Runs>, mut exit: MessageWriter<AppExit>) {
    exit.write_batch(runs.end().err().map(fail));
}
