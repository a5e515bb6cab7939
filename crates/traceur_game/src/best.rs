//! The player's progress: a folder for each level, and in it the best run under each set of rules.
//!
//! A time is only beaten under the rules that it was set under, so trying another tuning or editing
//! the level loses nothing.

use std::{
    fs,
    path::{Path, PathBuf},
};

use traceur::{
    PlayerId, World,
    motion::{Tuning, file::FileError},
    project::{Project, Stage},
    replay::Replay,
};

use crate::{
    store::{self, Store, hash},
    warnings::Warnings,
};

/// A level's folder. A project's is known by its title, so its progress follows it when it is moved.
fn folder(store: &Store, project: Option<&Project>, level: &Path) -> Option<PathBuf> {
    let listed = project.and_then(|project| {
        let listed = &project.levels[project.position(level)?];
        let within = listed.strip_prefix(&project.folder).unwrap_or(listed);
        Some(format!("{}\n{}", project.title, within.display()))
    });
    let whole = level.canonicalize().unwrap_or(level.to_owned());
    let identity = hash(listed.unwrap_or_else(|| whole.display().to_string()));
    let name = whole.file_stem()?.display();
    Some(store.best.as_ref()?.join(format!("{name}-{identity:016x}")))
}

/// The file for the best run of a stage under the rules that `world` has now.
pub fn file(store: &Store, stage: &Stage, world: &World, player: PlayerId) -> Option<PathBuf> {
    let tuning = Tuning {
        camera: Default::default(),
        ..Tuning::clone(&world.player(player)?.tuning)
    };
    let definitions = world.definitions().sources();
    let definitions: Vec<_> = definitions.map(|(source, _)| &source.text).collect();
    let fingerprint = world.level_identity().fingerprint;
    let rules = (fingerprint, world.options(), tuning, definitions);
    let rules = hash(serde_json::to_string(&rules).ok()?);
    let folder = folder(store, stage.project.as_ref(), &stage.path)?;
    Some(folder.join(format!("{rules:016x}.{}", Replay::EXTENSION)))
}

/// The runs in a level's folder, latest first.
fn runs(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let dated = files.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it.path())));
    let is_run = |path: &Path| path.extension().is_some_and(|it| it == Replay::EXTENSION);
    let mut dated: Vec<_> = dated.filter(|it| is_run(&it.1)).collect();
    dated.sort();
    dated.into_iter().rev().map(|it| it.1).collect()
}

/// Whether a project's level has ever been finished, under any rules.
pub fn is_finished(store: &Store, project: &Project, level: &Path) -> bool {
    folder(store, Some(project), level).is_some_and(|folder| !runs(&folder).is_empty())
}

/// The run in `file`, if there is a usable one.
pub fn load(file: &Path, warnings: &mut Warnings) -> Option<Replay> {
    let loaded = store::load(file, Replay::load, warnings);
    warnings.unless(loaded)?
}

/// The run in `file`, or else the level's latest under any other rules.
pub fn rival(file: &Path, warnings: &mut Warnings) -> Option<Replay> {
    let others = || {
        runs(file.parent()?)
            .iter()
            .find_map(|it| Replay::load(it).ok())
    };
    load(file, warnings).or_else(others)
}

/// Keeps a finished run if it beats the one in `file`. Gives the time that there was to beat.
pub fn offer(file: &Path, run: &Replay, warnings: &mut Warnings) -> Result<Option<f32>, FileError> {
    let record = store::load(file, Replay::load, warnings)?.and_then(|best| best.finish_time());
    let beats = |time| record.is_none_or(|record| time < record);
    if run.finish_time().is_some_and(beats) {
        store::make_room(file)?;
        run.save(file)?;
    }
    Ok(record)
}
