//! Saves the window's picture at chosen ticks, then exits.
//!
//! The clock is driven by counting ticks, so the picture is the same on any machine. Nothing is
//! drawn on the way there.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
    time::{TimeSystems, TimeUpdateStrategy},
};
use traceur::motion::file::FileError;

use crate::{fail, session::Session};

/// Frames drawn before a picture is taken: meshes upload, and text is laid out and then placed.
const SETTLING_FRAMES: u32 = 4;
/// So many ticks before a picture get a frame each, for the camera to ease as it does in play.
const SINGLE_TICKS: u64 = 60;
/// The most ticks in one of the frames before those.
const LONGEST_STRIDE: u64 = 1000;

pub fn plugin(app: &mut App) {
    app.add_systems(
        First,
        drive
            .before(TimeSystems)
            .run_if(resource_exists::<Screenshots>),
    );
}

/// The pictures still to take.
#[derive(Resource)]
pub struct Screenshots {
    /// Latest first.
    wanted: Vec<(u64, PathBuf)>,
    frames_held: u32,
}

impl Screenshots {
    /// With several ticks, each file has its tick's number added to its name.
    pub fn new(path: &Path, mut ticks: Vec<u64>) -> Self {
        ticks.sort_by(|a, b| b.cmp(a));
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = |tick| match ticks.len() {
            1 => path.to_owned(),
            _ => path.with_file_name(format!("{stem}-{tick:04}.png")),
        };
        let wanted = ticks.iter().map(|&tick| (tick, name(tick))).collect();
        Self {
            wanted,
            frames_held: 0,
        }
    }
}

fn drive(
    mut shots: ResMut<Screenshots>,
    session: Res<Session>,
    (server, models): (Res<AssetServer>, Query<&WorldAssetRoot>),
    mut strategy: ResMut<TimeUpdateStrategy>,
    (mut time, mut clock): (ResMut<Time<Virtual>>, ResMut<Time<Fixed>>),
    mut camera: Single<&mut Camera>,
    mut commands: Commands,
) {
    let Some(&(tick, _)) = shots.wanted.last() else {
        commands.write_message(AppExit::Success);
        return;
    };
    // A frame shows the moment between its last two ticks: this puts that moment on the last.
    let lead = clock
        .timestep()
        .saturating_sub(clock.overstep() + Duration::from_nanos(1));
    clock.accumulate_overstep(lead);

    let left = tick.saturating_sub(session.ticks);
    let stride = left
        .saturating_sub(SINGLE_TICKS)
        .clamp(1, LONGEST_STRIDE)
        .min(left);
    *strategy = TimeUpdateStrategy::FixedTimesteps(stride as u32);
    time.set_max_delta(Duration::MAX);
    let arrived = left == 0;
    camera.is_active = arrived;
    let is_loading = |model: &WorldAssetRoot| {
        let states = server.get_load_states(&model.0);
        states.is_some_and(|(own, _, whole)| {
            !own.is_failed() && !whole.is_failed() && !whole.is_loaded()
        })
    };
    let ready = arrived && !models.iter().any(is_loading);
    shots.frames_held += u32::from(ready);
    if ready && shots.frames_held == SETTLING_FRAMES {
        commands.spawn(Screenshot::primary_window()).observe(save);
    }
}

fn save(captured: On<ScreenshotCaptured>, mut shots: ResMut<Screenshots>, mut commands: Commands) {
    let Some((_, path)) = shots.wanted.pop() else {
        return;
    };
    shots.frames_held = 0;
    if let Err(error) = write(&captured.image, &path) {
        commands.write_message(fail(error));
    }
}

fn write(image: &Image, path: &Path) -> Result<(), FileError> {
    let encoded = || -> Result<Vec<u8>> {
        let mut bytes = std::io::Cursor::new(Vec::new());
        let format = ImageFormat::Png
            .as_image_crate_format()
            .ok_or("PNG is not built in")?;
        image
            .clone()
            .try_into_dynamic()?
            .to_rgb8()
            .write_to(&mut bytes, format)?;
        Ok(bytes.into_inner())
    };
    let bytes = encoded().map_err(|error| FileError::new(path.display().to_string(), error))?;
    traceur::motion::file::write(path, bytes)
}
