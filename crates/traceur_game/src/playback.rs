//! Plays an input script in place of the devices.

use std::{io, path::Path};

use bevy::prelude::*;
use bevy_traceur::{Aim, Intent, Motion, TraceurSystems};
use traceur::{
    motion::{
        camera::Look,
        file::{self, FileError, Source},
    },
    script::Script,
};

use crate::screenshot::Screenshots;

pub fn plugin(app: &mut App) {
    let scripted = resource_exists::<Playback>;
    app.configure_sets(
        RunFixedMainLoop,
        TraceurSystems::Gather.run_if(not(scripted)),
    )
    .add_systems(
        FixedUpdate,
        play.after(TraceurSystems::Edit)
            .before(TraceurSystems::Step)
            .run_if(scripted),
    );
}

/// A script, and how many of its ticks have run.
#[derive(Resource)]
pub struct Playback {
    script: Script,
    elapsed: u64,
}

impl Playback {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let source = match path.to_str() {
            Some("-") => Source::decode("<stdin>", &file::read_from("<stdin>", io::stdin())?),
            _ => Source::read(path)?,
        };
        Ok(Self {
            script: Script::parse(&source)?,
            elapsed: 0,
        })
    }
}

fn play(
    mut playback: ResMut<Playback>,
    player: Single<(&Motion, &mut Intent, &mut Aim)>,
    screenshots: Option<Res<Screenshots>>,
    mut clock: ResMut<Time<Fixed>>,
    mut exit: MessageWriter<AppExit>,
) {
    let (motion, mut intent, mut aim) = player.into_inner();
    *intent = Intent::default();
    if let Some(input) = playback.script.input(playback.elapsed, motion) {
        intent.movement = Vec2::new(input.right, input.forward);
        intent.hold(input.buttons);
        aim.0 = Look {
            yaw: input.yaw,
            pitch: input.pitch,
        };
    }
    playback.elapsed += 1;
    if playback.elapsed == playback.script.ticks() && screenshots.is_none() {
        // This frame may have had time for more ticks than the script has left.
        clock.discard_overstep(std::time::Duration::MAX);
        exit.write(AppExit::Success);
    }
}
