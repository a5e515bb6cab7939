//! The other files that a file names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use traceur::level::Loader;
use traceur::mechanism::{Mention, Origin};
use traceur::motion::file::{Source, printable};
use traceur::project::{Project, Stage};
use traceur::replay::Replay;

use super::{Contents, Report, folder};

const SOUND_EXTENSIONS: [&str; 2] = ["wav", "ogg"];

const BLENDER_HINT: &str = "there are no entities. Blender leaves out custom properties by \
    default: when you export, tick Include > Data > Custom Properties";

pub fn project(project: &Project) -> Report {
    let contents = Contents::Project {
        title: project.title.clone(),
        levels: project.levels.len(),
    };
    let mut report = Report::new(&project.file(), contents);
    sounds(&project.sounds, &mut report);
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
    if level.entities.is_empty() && has_extension(&stage.path, ["glb", "gltf"]) {
        report.notes.push(BLENDER_HINT.to_owned());
    }
    sounds(&level.settings.sounds, report);
    models(stage, report);
    // Outside a project, a finish may well name a level of the game that the map was made for.
    if stage.project.is_some() {
        finishes(stage, report);
    }
}

fn sounds(sounds: &BTreeMap<String, PathBuf>, report: &mut Report) {
    for (event, path) in sounds {
        let fault = match has_extension(path, SOUND_EXTENSIONS) {
            true if path.is_file() => continue,
            true => "does not exist",
            false => "must be a .wav or .ogg file",
        };
        let origin = line_naming(report.file.as_ref(), path);
        let (event, path) = (printable(event), path.display());
        report.warn(
            origin.as_ref(),
            format!("the sound for `{event}`, {path}, {fault}"),
        );
    }
}

fn models(stage: &Stage, report: &mut Report) {
    let mut faults = BTreeMap::new();
    for entity in &stage.level.entities {
        let Some(model) = &entity.common.model else {
            continue;
        };
        let load = || {
            Loader::default()
                .load(folder(&stage.path).join(&**model))
                .err()
        };
        if let Some(error) = faults.entry(model).or_insert_with(load) {
            let (class, name, cause) = (entity.class(), &error.name, &error.cause);
            report.warn(
                Some(&entity.origin),
                format!("the model of this `{class}`, {name}: {cause}"),
            );
        }
    }
}

fn finishes(stage: &Stage, report: &mut Report) {
    let entities = &stage.level.entities;
    for entity in entities {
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

fn has_extension(path: &Path, extensions: [&str; 2]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|each| own.eq_ignore_ascii_case(each))
}

/// The first line of a text file that has the name of `named` in it.
fn line_naming(file: &Path, named: &Path) -> Option<Origin> {
    let source = Source::read(file)
        .ok()
        .filter(|_| has_extension(file, ["toml", "map"]))?;
    let offset = source.text.find(named.file_name()?.to_str()?)?;
    Some(Origin::Line(source.line(offset)))
}
