//! Plays an input script or a replay in place of the devices.

use std::{io, path::Path, sync::Arc, time::Duration};

use bevy::prelude::*;
use bevy_traceur::{Aim, Intent, Motion, Simulation, TraceurSystems, draw::Ghost};
use traceur::{
    Registry,
    motion::{
        camera::Look,
        file::{self, FileError, Source},
    },
    replay::Replay,
    script::Script,
};

use crate::{hud::Notice, screenshot::Screenshots};

/// How long the last picture of a replay stays, in real time.
const LINGER: Duration = Duration::from_secs(2);

pub fn plugin(app: &mut App) {
    use TraceurSystems::*;
    let scripted = resource_exists::<Playback>;
    app.configure_sets(RunFixedMainLoop, Gather.run_if(not(scripted)))
        .add_systems(
            FixedPostUpdate,
            (play.after(Edit).before(Step), compare.after(Step)).run_if(scripted),
        )
        .add_systems(Update, close.run_if(scripted));
}

enum Inputs {
    Script(Script),
    /// With the world that it begins in.
    Replay(Arc<Replay>, Box<traceur::World>),
}

/// What plays, and how many of its ticks have run.
#[derive(Resource)]
pub struct Playback {
    inputs: Inputs,
    elapsed: u64,
    has_diverged: bool,
    /// How long ago it ended.
    over: Option<Duration>,
}

impl Playback {
    fn new(inputs: Inputs) -> Self {
        Self {
            inputs,
            elapsed: 0,
            has_diverged: false,
            over: None,
        }
    }

    pub fn script(path: &Path, registry: &Registry) -> Result<Self, FileError> {
        let source = match path.to_str() {
            Some("-") => Source::decode("<stdin>", &file::read_from("<stdin>", io::stdin())?),
            _ => Source::read(path)?,
        };
        Ok(Self::new(Inputs::Script(Script::parse_for(
            &source, registry,
        )?)))
    }

    pub fn replay(replay: Arc<Replay>, start: traceur::World) -> Self {
        Self::new(Inputs::Replay(replay, start.into()))
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.inputs, Inputs::Replay(..))
    }

    /// Takes a replay back to its start, and gives the world there.
    pub fn rewind(&mut self) -> Option<traceur::World> {
        let Inputs::Replay(_, start) = &self.inputs else {
            return None;
        };
        (self.elapsed, self.has_diverged) = (0, false);
        Some(traceur::World::clone(start))
    }

    fn ticks(&self) -> u64 {
        match &self.inputs {
            Inputs::Script(script) => script.ticks(),
            Inputs::Replay(replay, _) => replay.ticks(),
        }
    }
}

fn play(
    mut playback: ResMut<Playback>,
    player: Single<(&Motion, &mut Intent, &mut Aim)>,
    screenshots: Option<Res<Screenshots>>,
    (mut time, mut clock): (ResMut<Time<Virtual>>, ResMut<Time<Fixed>>),
) {
    let (motion, mut intent, mut aim) = player.into_inner();
    *intent = Intent::default();
    let input = match &playback.inputs {
        Inputs::Script(script) => script.input(playback.elapsed, motion),
        Inputs::Replay(replay, _) => replay.input(playback.elapsed),
    };
    if let Some(input) = input {
        intent.movement = Vec2::new(input.right, input.forward);
        intent.hold(input.buttons);
        aim.0 = Look {
            yaw: input.yaw,
            pitch: input.pitch,
        };
    }
    playback.elapsed += 1;
    if playback.elapsed >= playback.ticks() && screenshots.is_none() {
        // This frame may have had time for more ticks than there are inputs left.
        clock.discard_overstep(Duration::MAX);
        time.pause();
        playback.over.get_or_insert_default();
    }
}

/// Once a replay no longer plays as it did, its recorded path is shown beside it.
fn compare(
    simulation: Res<Simulation>,
    mut playback: ResMut<Playback>,
    mut notice: ResMut<Notice>,
    mut commands: Commands,
) {
    if let Inputs::Replay(replay, _) = &playback.inputs
        && !playback.has_diverged
        && simulation.tick() <= replay.ticks()
        && !replay.agrees_with(&simulation)
    {
        let tick = simulation.tick();
        let text =
            format!("This differs from the recording at tick {tick}. The ghost is as it was.");
        eprintln!("warning: {text}");
        notice.keep(text);
        commands.spawn(Ghost(replay.clone()));
        playback.has_diverged = true;
    }
}

fn close(time: Res<Time<Real>>, mut playback: ResMut<Playback>, mut exit: MessageWriter<AppExit>) {
    let linger = if playback.is_replay() {
        LINGER
    } else {
        Duration::ZERO
    };
    if let Some(over) = &mut playback.over {
        *over += time.delta();
        if *over >= linger {
            exit.write(AppExit::Success);
        }
    }
}
