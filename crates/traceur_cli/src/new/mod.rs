//! `traceur new`: makes a project that plays at once.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use traceur::Registry;
use traceur::motion::file::FileError;
use traceur::project::Project;

use crate::editor::{self, File, TRENCHBROOM_FOLDER};
use crate::{Outcome, stream};

/// What a project begins with, besides its own file.
const CONTENT: [(&str, &str); 4] = [
    (
        "levels/first.toml",
        include_str!("template/levels/first.toml"),
    ),
    (
        "levels/second.map",
        include_str!("template/levels/second.map"),
    ),
    ("tuning.toml", include_str!("template/tuning.toml")),
    (
        "definitions.toml",
        include_str!("template/definitions.toml"),
    ),
];

/// Where TrenchBroom looks for its user's games.
const TRENCHBROOM_GAMES: &str = if cfg!(windows) {
    r"%APPDATA%\TrenchBroom\games"
} else if cfg!(target_os = "macos") {
    "~/Library/Application Support/TrenchBroom/games"
} else {
    "~/.TrenchBroom/games"
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to fill. Nothing in it is replaced, and a project gains only the editor files that it lacks
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Arguments {
    pub fn run(self, registry: &Registry) -> Result<Outcome, FileError> {
        let folder = &self.folder;
        if stream::is_standard(folder) || folder.is_file() {
            return Err(FileError::new(
                folder.display().to_string(),
                "is not a folder",
            ));
        }
        let (files, what) = if folder.join(Project::FILE).exists() {
            let project = Project::load(folder)?;
            (editor::files(registry, &project.palette), "Added to")
        } else {
            // The project file comes last, so that running again completes what a failure left.
            let files = [editor::files(registry, &[]), content(folder)];
            (files.concat(), "Made")
        };
        let mut written = 0;
        for (path, contents) in &files {
            let path = folder.join(path);
            let is_new = create(&path, contents).map_err(|error| {
                FileError::new(
                    path.display().to_string(),
                    format!("cannot be written: {error}"),
                )
            })?;
            written += usize::from(is_new);
        }
        let kept = match files.len() - written {
            0 => String::new(),
            kept => format!("; {kept} already existed and were left alone"),
        };
        let (name, games) = (folder.display(), folder.join(TRENCHBROOM_FOLDER));
        let word = stream::shell_word(folder);
        stream::print(format_args!(
            "{what} the project {name}: {written} new files{kept}.\n  \
             Play it:      traceur-play {word}\n  \
             Check it:     traceur check {word}\n  \
             TrenchBroom:  copy the folder {} into {TRENCHBROOM_GAMES}, and set the game's path to {name}",
            games.display(),
        ))?;
        Ok(Outcome::Success)
    }
}

fn content(folder: &Path) -> Vec<File> {
    // Once its control characters are gone, a JSON string is a TOML string.
    let title = Project::default_title(folder).replace(char::is_control, " ");
    let title = serde_json::Value::from(title).to_string();
    let project = include_str!("template/project.toml").replace("\"TITLE\"", &title);
    let files = CONTENT
        .into_iter()
        .chain([(Project::FILE, project.as_str())]);
    files
        .map(|(path, text)| (path.into(), text.into()))
        .collect()
}

/// Writes a whole new file and says so, or leaves whatever has its name.
fn create(path: &Path, contents: &[u8]) -> io::Result<bool> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = match fs::File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => return Ok(false),
        file => file?,
    };
    let written = file.write_all(contents);
    written.or_else(|error| fs::remove_file(path).and(Err(error)))?;
    Ok(true)
}
