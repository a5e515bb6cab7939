//! The arguments that several commands share.

use std::path::{Path, PathBuf};

use traceur::Registry;
use traceur::motion::file::FileError;
use traceur::project::{Options, Stage};

use crate::stream;

/// What every command that simulates takes.
#[derive(clap::Args)]
#[command(next_help_heading = "Simulation")]
pub struct Simulation {
    /// A preset's name or a tuning file [default: the level's own, else momentum]
    #[arg(long, value_name = "PRESET|FILE")]
    pub tuning: Option<String>,
    /// Change one setting, as in --set body.step_height=0.3; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub sets: Vec<String>,
    /// Ticks a second
    #[arg(long, value_name = "HZ", default_value_t = 60.0, allow_negative_numbers = true, value_parser = traceur::arguments::rate)]
    pub rate: f32,
    /// Leave the level's enemies out
    #[arg(long)]
    pub no_enemies: bool,
}

impl Simulation {
    /// The option that names a file, for [`stream::keep_apart`].
    pub fn file(&self) -> stream::Named<'_> {
        ("--tuning", self.tuning.as_deref().map(Path::new))
    }

    /// Reads standard input if the tuning is there, so it is called once.
    pub fn options(&self) -> Result<Options, FileError> {
        let piped = self.file().1.filter(|path| stream::is_standard(path));
        Ok(Options {
            tuning: self.tuning.clone(),
            tuning_source: piped.map(stream::read).transpose()?,
            sets: self.sets.clone(),
            rate: self.rate,
            no_enemies: self.no_enemies,
            spawn: None,
        })
    }

    /// Loads a level or a project to simulate, and passes the level's warnings on.
    pub fn stage(&self, target: &Path, registry: &Registry) -> Result<Stage, FileError> {
        stream::keep_apart(&[("LEVEL", Some(target)), self.file()], &[])?;
        let options = self.options()?;
        let stage = if stream::is_standard(target) {
            let (name, bytes) = stream::read_level()?;
            Stage::from_bytes(&name, &bytes, &options, registry)?
        } else {
            Stage::load(target, &options, registry)?
        };
        for warning in &stage.level.warnings {
            stream::tell(format_args!("warning: {}: {warning}", stage.path.display()));
        }
        Ok(stage)
    }
}

/// Where to write a plot. A name that promises another format is refused.
pub fn svg(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    match path.extension() {
        Some(extension) if !extension.eq_ignore_ascii_case("svg") => {
            Err("plots are SVG, so the name must end in .svg")
        }
        _ => Ok(path),
    }
}
