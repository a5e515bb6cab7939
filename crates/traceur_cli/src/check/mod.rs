//! `traceur check`: loads files and says what is in them, and what is wrong.

mod start;

use std::fmt;
use std::path::{Path, PathBuf};

use glam::Vec3;
use serde::Serialize;
use traceur::level::Level;
use traceur::motion::Tuning;
use traceur::motion::file::{FileError, Source};
use traceur::script::Script;

use crate::options::Simulation;
use crate::pilot::Pilot;
use crate::{Outcome, stream};
pub use start::start_fault;

#[derive(clap::Args)]
pub struct Arguments {
    /// Levels, tuning files (.toml) and input scripts (.jsonl)
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    simulation: Simulation,
}

#[derive(Serialize)]
struct Report {
    file: String,
    #[serde(flatten)]
    contents: Contents,
    warnings: Vec<String>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Contents {
    Level {
        name: String,
        triangles: usize,
        bounds: [Vec3; 2],
        spawn: Vec3,
        #[serde(skip_serializing_if = "Option::is_none")]
        brushes: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        patches: Option<usize>,
    },
    Tuning,
    Script {
        ticks: u64,
    },
    Unusable {
        error: String,
        line: Option<usize>,
    },
}

enum Loaded {
    Level(Box<Level>),
    Tuning,
    Script(Script),
}

impl Arguments {
    pub fn run(self, registry: &traceur::Registry) -> Result<Outcome, FileError> {
        let tuning = self.simulation.options()?.load_tuning(registry)?;
        let mut outcome = Outcome::Success;
        for path in &self.files {
            let loaded = load(path);
            if let Err(error) = &loaded {
                stream::tell(format_args!("error: {error}"));
                outcome = Outcome::Unusable;
            }
            if loaded.is_ok() || self.json {
                stream::report(&Report::new(path, loaded, &tuning), self.json)?;
            }
        }
        Ok(outcome)
    }
}

fn load(path: &Path) -> Result<Loaded, FileError> {
    let input = stream::is_standard(path)
        .then(stream::read_level)
        .transpose()?;
    let name = input.as_ref().map_or(path, |(name, _)| Path::new(name));
    let text = || match &input {
        Some((name, bytes)) => Ok(Source::decode(name, bytes)),
        None => Source::read(path),
    };
    let level = || match &input {
        Some((name, bytes)) => Level::from_bytes(name, bytes),
        None => Level::load(path),
    };
    let level = || level().map(|level| Loaded::Level(level.into()));
    match name
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase()
        .to_str()
    {
        Some("jsonl" | "ndjson" | "json") => Script::parse(&text()?).map(Loaded::Script),
        Some("toml") => level().or_else(|as_level| {
            let tuning = Tuning::from_source(&text()?).map(|_| Loaded::Tuning);
            tuning.map_err(|as_tuning| std::cmp::max_by_key(as_tuning, as_level, progress))
        }),
        _ => level(),
    }
}

/// Ranks a reader's failure by how well it understood the file, which tells what kind was meant.
fn progress(error: &FileError) -> impl Ord + use<> {
    let place = error.line().zip(error.column()).unwrap_or((usize::MAX, 0));
    (
        place,
        !error.cause.starts_with("unknown key"),
        error.cause.ends_with('?'),
    )
}

impl Report {
    fn new(path: &Path, loaded: Result<Loaded, FileError>, tuning: &Tuning) -> Self {
        let mut warnings = Vec::new();
        let contents = match loaded {
            Ok(Loaded::Level(level)) => {
                warnings.extend(level.warnings.iter().map(ToString::to_string));
                let world = traceur::World::new((*level).clone().into(), 60.0);
                let pilot = Pilot::new(world, &tuning.clone().into(), level.start.position, 0.0);
                warnings.extend(start_fault(&pilot));
                Contents::Level {
                    triangles: level.triangles(),
                    bounds: [level.bounds.min, level.bounds.max],
                    spawn: level.start.position,
                    brushes: level.counts.map(|counts| counts.brushes),
                    patches: level.counts.map(|counts| counts.patches),
                    name: level.name,
                }
            }
            Ok(Loaded::Tuning) => Contents::Tuning,
            Ok(Loaded::Script(script)) => Contents::Script {
                ticks: script.ticks(),
            },
            Err(error) => Contents::Unusable {
                line: error.line(),
                error: error.cause,
            },
        };
        Self {
            file: path.display().to_string(),
            contents,
            warnings,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: ", self.file)?;
        match &self.contents {
            Contents::Level {
                triangles,
                bounds: [min, max],
                spawn,
                brushes,
                patches,
                ..
            } => {
                write!(out, "a level of {triangles} triangles")?;
                if let (Some(brushes), Some(patches)) = (brushes, patches) {
                    write!(out, ", from {brushes} brushes and {patches} patches")?;
                }
                write!(out, "\n  bounds {min:.2} to {max:.2}\n  start {spawn:.2}")?;
            }
            Contents::Tuning => write!(out, "a valid tuning")?,
            Contents::Script { ticks } => write!(out, "an input script of {ticks} ticks")?,
            Contents::Unusable { error, .. } => write!(out, "{error}")?,
        }
        self.warnings
            .iter()
            .try_for_each(|warning| write!(out, "\n  warning: {warning}"))
    }
}
