//! The arguments that several commands share.

use std::path::Path;
use std::sync::Arc;

use traceur::level::Level;
use traceur::motion::Tuning;
use traceur::motion::file::FileError;

use crate::stream;

/// What every command that simulates takes.
#[derive(clap::Args)]
#[command(next_help_heading = "Simulation")]
pub struct Simulation {
    /// A preset's name or a tuning file
    #[arg(long, value_name = "PRESET|FILE", default_value = "momentum")]
    pub tuning: String,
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
    pub fn tuning(&self) -> Result<Tuning, FileError> {
        let path = Path::new(&self.tuning);
        if stream::is_standard(path) {
            return Tuning::from_source(&stream::read(path)?)?.with(&self.sets);
        }
        Tuning::load(&self.tuning, &self.sets)
    }
}

/// Loads a level to simulate, and passes its warnings on.
pub fn level(name_or_path: &Path) -> Result<Arc<Level>, FileError> {
    let level = if stream::is_standard(name_or_path) {
        stream::read_level().and_then(|(name, bytes)| Level::from_bytes(&name, &bytes))?
    } else {
        Level::load(name_or_path)?
    };
    for warning in &level.warnings {
        stream::tell(format_args!(
            "warning: {}: {warning}",
            name_or_path.display()
        ));
    }
    Ok(Arc::new(level))
}
