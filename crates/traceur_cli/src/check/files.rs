//! The other files that a file names.

use std::collections::BTreeMap;
use std::path::Path;

use traceur::level::Level;
use traceur::mechanism::Mention;
use traceur::motion::file::printable;
use traceur::project::{Project, Stage};
use traceur::replay::Replay;

use super::{Contents, Report, sounds, with_copies};

const GLTF_EXTENSIONS: [&str; 2] = ["glb", "gltf"];

const BLENDER_HINT: &str = "there are no entities. Blender leaves out custom properties by \
    default: when you export, tick Include > Data > Custom Properties";

pub fn project(project: &Project) -> Report {
    let contents = Contents::Project {
        title: project.title.clone(),
        levels: project.levels.len(),
    };
    let mut report = Report::new(&project.file(), contents);
    sounds::lint(&project.sounds, None, &mut report);
    report
}

pub fn replay(path: &Path, replay: &Replay) -> Report {
    let contents = Contents::Replay {
        level: replay.level().name.clone(),
        ticks: replay.ticks(),
        finish_time: replay.finish_time(),
    };
    let mut report = Report::new(path, contents);
    if let Err(error) = replay.find_level(path) {
        report.warn(None, error.cause);
    }
    report
}

pub fn lint(stage: &Stage, report: &mut Report) {
    let level = &stage.level;
    if level.entities.is_empty() && has_extension(&stage.path, GLTF_EXTENSIONS) {
        report.notes.push(BLENDER_HINT.to_owned());
    }
    sounds::lint(&level.settings.sounds, Some(&level.definitions), report);
    models(level, report);
    // Outside a project, a finish may well name a level of the game that the map was made for.
    if stage.project.is_some() {
        finishes(stage, report);
    }
}

fn models(level: &Level, report: &mut Report) {
    let mut faults = BTreeMap::new();
    for (entity, _) in with_copies(level) {
        let Some(model) = &entity.common.model else {
            continue;
        };
        let path = level.folder.join(&**model);
        let load = || match has_extension(&path, GLTF_EXTENSIONS) {
            true => Level::load(&path).err().map(|error| error.cause),
            false => Some("must be a .glb or .gltf file".to_owned()),
        };
        // Each file is loaded once, however its path is spelt.
        let file = path.canonicalize().unwrap_or(path.clone());
        if let Some(cause) = faults.entry(file).or_insert_with(load) {
            let (class, path) = (entity.class(), printable(&path.to_string_lossy()));
            let cause = format!("the model of this `{class}`, {path}: {cause}");
            report.warn(Some(&entity.origin), cause);
        }
    }
}

fn finishes(stage: &Stage, report: &mut Report) {
    let entities = &stage.level.entities;
    for (entity, _) in with_copies(&stage.level) {
        for mention in entity.mechanism().mentions() {
            if let Mention::Level(name) = mention
                && stage.find_level(&name).is_none()
            {
                let cause = format!("there is no level `{}` to go on to", printable(&name));
                report.warn(Some(&entity.origin), cause);
            }
        }
    }
    if let Some(next) = stage.next()
        && !entities.iter().any(|entity| entity.class() == "finish")
    {
        report.warn(
            None,
            format!(
                "there is no `finish`, so nothing leads on to {}",
                next.display()
            ),
        );
    }
}

pub fn has_extension(path: &Path, extensions: [&str; 2]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|each| own.eq_ignore_ascii_case(each))
}
