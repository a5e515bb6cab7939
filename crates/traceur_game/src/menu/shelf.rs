//! A project's levels, with how well each has been played.

use std::path::{Path, PathBuf};

use bevy::{prelude::*, tasks::ComputeTaskPool};
use traceur::{level::Medals, project::Stage};

use crate::{best, session::Session, store::Store, warnings::Warnings};

pub struct Listing {
    pub path: PathBuf,
    pub name: String,
    pub medals: Medals,
    /// In seconds, under the rules that the level has now.
    pub best: Option<f32>,
}

/// Every level of the session's project, and the place among them of the one that it is in.
pub fn take_stock(world: &mut World) -> (Vec<Listing>, usize) {
    world.resource_scope(|world, mut warnings: Mut<Warnings>| {
        let stage = &world.resource::<Session>().stage;
        let Some(project) = &stage.project else {
            return default();
        };
        let store = world.resource::<Store>();
        // Every level has to be loaded to know its rules, so each gets a task.
        let listings = ComputeTaskPool::get().scope(|tasks| {
            for path in &project.levels {
                tasks.spawn(async move { list(stage, store, path) });
            }
        });
        let timed = listings.into_iter().map(|(listing, file)| Listing {
            best: file.and_then(|file| best::load(&file, &mut warnings)?.finish_time()),
            ..listing
        });
        (timed.collect(), project.position(&stage.path).unwrap_or(0))
    })
}

/// A listing with no time yet, and the file of its best run.
///
/// A level that cannot be loaded goes by its file's name. Choosing it tells what is wrong.
fn list(current: &Stage, store: &Store, path: &Path) -> (Listing, Option<PathBuf>) {
    let stage = current.open(path).ok();
    let file = stage.as_ref().and_then(|stage| {
        let (begun, player) = stage.begin();
        best::file(store, stage, &begun, player)
    });
    let level = stage.as_ref().map(|stage| &stage.level);
    let file_name = || path.file_name().unwrap_or_default().display().to_string();
    let listing = Listing {
        path: path.to_owned(),
        name: level.map_or_else(file_name, |level| level.name.clone()),
        medals: level.map(|level| level.settings.medals).unwrap_or_default(),
        best: None,
    };
    (listing, file)
}
