//! Writes a line of JSON after each tick.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::{prelude::*, window::ExitSystems};
use bevy_traceur::{Player, Simulation, TraceurSystems};
use traceur::{motion::file, trace::TraceLine};

use crate::fail;

pub fn plugin(app: &mut App) {
    let tracing = resource_exists::<Trace>;
    app.add_systems(
        FixedPostUpdate,
        record.after(TraceurSystems::Step).run_if(tracing),
    )
    .add_systems(
        Last,
        save.after(ExitSystems)
            .run_if(tracing.and_then(on_message::<AppExit>)),
    );
}

/// Where the trace goes.
#[derive(Resource)]
pub enum Trace {
    /// Line by line, as the game runs.
    StandardOutput,
    /// Kept until the game ends, so that the file is replaced whole or not at all.
    File(PathBuf, String),
}

impl Trace {
    pub fn to(path: &Path) -> Self {
        match path.to_str() {
            Some("-") => Self::StandardOutput,
            _ => Self::File(path.to_owned(), String::new()),
        }
    }
}

fn record(
    simulation: Res<Simulation>,
    player: Single<Entity, With<Player>>,
    mut trace: ResMut<Trace>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let line = simulation
        .id(*player)
        .and_then(|id| TraceLine::new(&simulation, id));
    let line = serde_json::to_string(&line)? + "\n";
    match &mut *trace {
        Trace::File(_, lines) => lines.push_str(&line),
        Trace::StandardOutput => {
            // A reader such as `head` has had all that it wants.
            if io::stdout().write_all(line.as_bytes()).is_err() {
                exit.write(AppExit::Success);
            }
        }
    }
    Ok(())
}

fn save(trace: Res<Trace>, mut exit: MessageWriter<AppExit>) {
    if let Trace::File(path, lines) = &*trace {
        exit.write_batch(file::write(path, lines).err().map(fail));
    }
}
