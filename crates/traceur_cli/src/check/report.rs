//! What `check` has to say about one file.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::path::Path;

use glam::Vec3;
use serde::{Serialize, Serializer};
use traceur::Entity;
use traceur::mechanism::Origin;
use traceur::motion::file::{FileError, printable};

#[derive(Serialize)]
pub struct Report {
    pub file: String,
    #[serde(flatten)]
    contents: Contents,
    /// What is probably a mistake, each beginning with its file and its line or node.
    pub warnings: Vec<String>,
    /// What is worth knowing, though it may be just as intended.
    pub notes: Vec<String>,
    /// Entities on one line often have the same fault.
    #[serde(skip)]
    said: BTreeSet<String>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Contents {
    Project {
        title: String,
        levels: usize,
    },
    Level {
        name: String,
        triangles: usize,
        entities: usize,
        bounds: [Vec3; 2],
        spawn: Vec3,
        #[serde(skip_serializing_if = "Option::is_none")]
        brushes: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        patches: Option<usize>,
    },
    Tuning,
    Definitions,
    Script {
        ticks: u64,
    },
    Replay {
        level: String,
        ticks: u64,
        finish_time: Option<f32>,
    },
    #[serde(serialize_with = "serialize_error")]
    Unusable(FileError),
}

fn serialize_error<S: Serializer>(error: &FileError, out: S) -> Result<S::Ok, S::Error> {
    serde_json::json!({ "error": error.cause, "in": error.name, "line": error.line() })
        .serialize(out)
}

impl Report {
    pub fn new(path: &Path, contents: Contents) -> Self {
        Self {
            file: path.display().to_string(),
            contents,
            warnings: Vec::new(),
            notes: Vec::new(),
            said: BTreeSet::new(),
        }
    }

    pub fn unusable(path: &Path, error: FileError) -> Self {
        Self::new(path, Contents::Unusable(error))
    }

    pub fn error(&self) -> Option<&FileError> {
        match &self.contents {
            Contents::Unusable(error) => Some(error),
            _ => None,
        }
    }

    /// Warns of something that an entity does.
    pub fn warn_of(&mut self, entity: &Entity, deed: impl Display) {
        let class = entity.class();
        self.warn(Some(&entity.origin), format_args!("this `{class}` {deed}"));
    }

    pub fn warn(&mut self, origin: Option<&Origin>, cause: impl Display) {
        let file = &self.file;
        let warning = match origin {
            Some(Origin::Line(line)) => format!("{file}:{line}: {cause}"),
            Some(node @ Origin::Node(_)) => format!("{file}: {node}: {cause}"),
            Some(Origin::Code) | None => format!("{file}: {cause}"),
        };
        if self.said.insert(warning.clone()) {
            self.warnings.push(warning);
        }
    }
}

impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.file, self.contents)?;
        for (kind, remarks) in [("note", &self.notes), ("warning", &self.warnings)] {
            (remarks.iter()).try_for_each(|remark| write!(out, "\n  {kind}: {remark}"))?;
        }
        Ok(())
    }
}

impl Display for Contents {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count =
            |count: usize, one, many| format!("{count} {}", if count == 1 { one } else { many });
        match self {
            Self::Project { title, levels } => {
                let title = printable(title);
                write!(
                    out,
                    "the project `{title}`, of {}",
                    count(*levels, "level", "levels")
                )
            }
            Self::Level {
                triangles,
                entities,
                bounds: [min, max],
                spawn,
                brushes,
                patches,
                ..
            } => {
                let triangles = count(*triangles, "triangle", "triangles");
                let entities = count(*entities, "entity", "entities");
                write!(out, "a level of {triangles} and {entities}")?;
                if let (&Some(brushes), &Some(patches)) = (brushes, patches) {
                    let brushes = count(brushes, "brush", "brushes");
                    write!(
                        out,
                        ", from {brushes} and {}",
                        count(patches, "patch", "patches")
                    )?;
                }
                write!(out, "\n  bounds {min:.2} to {max:.2}\n  start {spawn:.2}")
            }
            Self::Tuning => write!(out, "a valid tuning"),
            Self::Definitions => write!(out, "valid definitions"),
            Self::Script { ticks } => write!(out, "an input script of {ticks} ticks"),
            Self::Replay {
                level,
                ticks,
                finish_time,
            } => {
                let level = printable(level);
                write!(out, "a replay of {ticks} ticks in `{level}`, which ")?;
                match finish_time {
                    Some(seconds) => write!(out, "finishes in {seconds:.2} s"),
                    None => write!(out, "does not finish"),
                }
            }
            Self::Unusable(error) => write!(out, "{}", error.cause),
        }
    }
}
