//! A project's levels, with how well each has been played.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use traceur::level::Medals;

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
        let listings = project.levels.iter();
        let listings = listings.map(|path| list(world, path, &mut warnings));
        (
            listings.collect(),
            project.position(&stage.path).unwrap_or(0),
        )
    })
}

/// A level that cannot be loaded goes by its file's name. Choosing it tells what is wrong.
fn list(world: &World, path: &Path, warnings: &mut Warnings) -> Listing {
    let stage = world.resource::<Session>().stage.open(path).ok();
    let file = stage.as_ref().and_then(|stage| {
        let (begun, player) = stage.begin();
        best::file(world.resource::<Store>(), stage, &begun, player)
    });
    let level = stage.as_ref().map(|stage| &stage.level);
    let file_name = || path.file_name().unwrap_or_default().display().to_string();
    Listing {
        path: path.to_owned(),
        name: level.map_or_else(file_name, |level| level.name.clone()),
        medals: level.map(|level| level.settings.medals).unwrap_or_default(),
        best: file.and_then(|file| best::load(&file, warnings)?.finish_time()),
    }
}
