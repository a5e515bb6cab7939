//! `traceur check`: loads files and says what is in them, and what is wrong.

mod arrivals;
mod enemies;
mod files;
mod kind;
mod report;
mod settings;
mod sounds;
mod standing;
mod start;
mod wiring;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use traceur::combat::Definitions;
use traceur::level::Level;
use traceur::motion::file::{self, FileError, Source};
use traceur::project::{Options, Project, Stage};
use traceur::replay::Replay;
use traceur::script::Script;
use traceur::{Entity, Registry};

use self::report::{Contents, Report};
pub use self::start::start_fault;
use crate::editor::Kind;
use crate::options::Simulation;
use crate::pilot::Pilot;
use crate::{Outcome, stream};

#[derive(clap::Args)]
pub struct Arguments {
    /// Project folders, levels, tunings, definitions, input scripts (.jsonl) and replays
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
    /// Exit with status 1 if there is a warning
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    simulation: Simulation,
}

impl Arguments {
    pub fn run(self, registry: &Registry) -> Result<Outcome, FileError> {
        let options = &Options {
            // They have no bearing on any fault, and would have a navmesh baked.
            no_enemies: true,
            ..self.simulation.options()?
        };
        if self.simulation.tuning.is_some() {
            options.load_tuning(registry)?;
        }
        let checker = Checker { options, registry };
        let mut outcome = Outcome::Success;
        for report in self.files.iter().flat_map(|path| checker.target(path)) {
            if let Some(error) = report.error() {
                stream::tell(format_args!("error: {error}"));
                outcome = Outcome::Unusable;
            } else if self.strict && !report.warnings.is_empty() {
                outcome = outcome.max(Outcome::No);
            }
            if self.json || report.error().is_none() {
                stream::report(&report, self.json)?;
            }
        }
        Ok(outcome)
    }
}

/// The warnings about all of a project's files, or the first error in them.
pub fn warnings(project: &Project, registry: &Registry) -> Result<Vec<String>, FileError> {
    let options = &Options {
        no_enemies: true,
        ..Options::default()
    };
    let reports = Checker { options, registry }.project(project);
    match reports.iter().find_map(Report::error) {
        Some(error) => Err(error.clone()),
        None => Ok(reports.into_iter().flat_map(|it| it.warnings).collect()),
    }
}

struct Checker<'a> {
    options: &'a Options,
    registry: &'a Registry,
}

impl Checker<'_> {
    /// One report for a file, and for a project one for each of its files.
    fn target(&self, path: &Path) -> Vec<Report> {
        let reports = match Project::folder_of(path) {
            Some(folder) => Project::load(folder).map(|project| self.project(&project)),
            None => self.file(path).map(|report| vec![report]),
        };
        reports.unwrap_or_else(|error| vec![Report::unusable(path, error)])
    }

    fn project(&self, project: &Project) -> Vec<Report> {
        let mut reports = vec![files::project(project)];
        // Every level would only repeat a fault in what they share.
        if let Err(error) = self.shared(project, &mut reports) {
            reports.push(Report::unusable(error.name.clone().as_ref(), error));
            return reports;
        }
        reports.extend(project.levels.iter().map(|path| {
            let stage = Stage::load_in(Some(project), path, self.options, self.registry);
            stage.map_or_else(|error| Report::unusable(path, error), |stage| level(&stage))
        }));
        reports
    }

    fn shared(&self, project: &Project, reports: &mut Vec<Report>) -> Result<(), FileError> {
        if let Some(tuning) = &project.tuning {
            self.registry.moves.load(tuning, &[])?;
            let file = Some(Path::new(tuning)).filter(|path| path.is_file());
            reports.extend(file.map(|path| Report::new(path, Contents::Tuning)));
        }
        project.loader(self.registry)?;
        let files = project.definitions.iter();
        reports.extend(files.map(|path| Report::new(path, Contents::Definitions)));
        Ok(())
    }

    fn file(&self, path: &Path) -> Result<Report, FileError> {
        let piped = stream::is_standard(path).then(stream::read_level);
        let piped = piped.transpose()?;
        let name = piped.as_ref().map_or(path, |(name, _)| Path::new(name));
        let bytes = || match &piped {
            Some((_, bytes)) => Ok(bytes.clone()),
            None => file::read(path),
        };
        let text = || Ok(Source::decode(name.display().to_string(), &bytes()?));
        let as_level = || match &piped {
            Some((name, bytes)) => Stage::from_bytes(name, bytes, self.options, self.registry),
            None => Stage::load(path, self.options, self.registry),
        };
        let extension = name.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("jsonl" | "ndjson" | "json") => {
                let ticks = Script::parse_for(&text()?, self.registry)?.ticks();
                Ok(Report::new(path, Contents::Script { ticks }))
            }
            Some(Replay::EXTENSION) => {
                let replay = Replay::from_bytes(&name.display().to_string(), &bytes()?)?;
                Ok(files::replay(path, &replay))
            }
            Some("toml") => match as_level() {
                Ok(stage) => Ok(level(&stage)),
                Err(as_level) => self.other_toml(path, &text()?, as_level),
            },
            _ => Ok(level(&as_level()?)),
        }
    }

    fn other_toml(
        &self,
        path: &Path,
        source: &Source,
        as_level: FileError,
    ) -> Result<Report, FileError> {
        let contents = match Kind::of(source, self.registry)? {
            Kind::Level => return Err(as_level),
            Kind::Tuning => {
                let options = Options {
                    tuning_source: Some(source.clone()),
                    ..Options::default()
                };
                options.load_tuning(self.registry)?;
                Contents::Tuning
            }
            Kind::Definitions => {
                self.definitions(path, source)?;
                Contents::Definitions
            }
            Kind::Project => {
                let mut report = files::project(&Project::parse(source, folder(path))?);
                report.file = path.display().to_string();
                let cause = format!("only a file called {} makes a project", Project::FILE);
                report.warn(None, cause);
                return Ok(report);
            }
        };
        Ok(Report::new(path, contents))
    }

    /// Definitions may name those in their project's other files.
    fn definitions(&self, path: &Path, source: &Source) -> Result<Definitions, FileError> {
        let listed = Project::around(path)?.map(|project| project.definitions);
        let listed = listed.iter().flatten();
        let others = listed.filter(|other| other.canonicalize().ok() != path.canonicalize().ok());
        let sources = others.map(|other| Source::read(other));
        let sources = sources.chain([Ok(source.clone())]);
        Definitions::load(self.registry, &sources.collect::<Result<Vec<_>, _>>()?)
    }
}

fn level(stage: &Stage) -> Report {
    let level: &Level = &stage.level;
    let contents = Contents::Level {
        name: level.name.clone(),
        triangles: level.triangles(),
        entities: level.entities.len(),
        bounds: [level.bounds.min, level.bounds.max],
        spawn: level.start.position,
        brushes: level.counts.map(|counts| counts.brushes),
        patches: level.counts.map(|counts| counts.patches),
    };
    let mut report = Report::new(&stage.path, contents);
    for warning in &level.warnings {
        report.warn(None, warning);
    }
    let (world, id) = stage.begin();
    let pilot = Pilot { world, id };
    start::lint(level, &pilot, &mut report);
    wiring::lint(level, &mut report);
    settings::lint(stage, &mut report);
    settings::lint_navmesh(level, &mut report);
    arrivals::lint(stage, pilot.world, &mut report);
    files::lint(stage, &mut report);
    report
}

/// Each entity as it is written, with how many copies of it a repeat makes.
fn with_copies(level: &Level) -> impl Iterator<Item = (&Entity, usize)> {
    let runs =
        (level.entities).chunk_by(|one, next| Arc::ptr_eq(one.mechanism(), next.mechanism()));
    runs.map(|copies| (&*copies[0], copies.len()))
}

fn folder(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}
