//! `traceur pack`: puts the game and a project in one folder, which plays without Rust.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use traceur::Registry;
use traceur::motion::file::FileError;
use traceur::project::Project;
use walkdir::{DirEntry, WalkDir};

use crate::{Outcome, check, stream};

/// The folder beside itself in which the game looks for a project.
const PROJECT_FOLDER: &str = "project";
/// What the game can read. Sources, notes and whatever else lies in a project stay private.
const EXTENSIONS: [&str; 14] = [
    "toml", "map", "glb", "gltf", "bin", "glbin", "glbuf", "obj", "mtl", "png", "jpg", "jpeg",
    "wav", "ogg",
];
/// How the names of the files that must go along with other people's work begin.
const NOTICES: [&str; 4] = ["licence", "license", "copying", "credits"];
/// Folders that only editors use.
const EDITOR_FOLDERS: [&str; 3] = ["schemas", "trenchbroom", "autosave"];

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The folder to make, which must not exist [default: DIR-game, beside DIR]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// The game program, which may be built for another system [default: the traceur-play beside this program]
    #[arg(long, value_name = "FILE")]
    game: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, registry: &Registry) -> Result<Outcome, FileError> {
        let folder = Project::folder_of(&self.folder).unwrap_or(&self.folder);
        let warnings = check::warnings(&Project::load(folder)?, registry)?;
        for warning in &warnings {
            stream::tell(format_args!("warning: {warning}"));
        }
        let game = self.game()?;
        let source = Path::new(".").join(folder).canonicalize();
        let source = source.map_err(fault(folder))?;
        let out = self.out.unwrap_or_else(|| {
            let mut name = source.clone().into_os_string();
            name.push("-game");
            name.into()
        });
        if out.exists() {
            let cause = "already exists; remove it, or choose another folder with --out";
            return Err(FileError::new(out.display().to_string(), cause));
        }

        // It is made under a hidden name, so that a failure leaves nothing behind.
        let draft = tempfile::tempdir_in(Path::new(".").join(out.parent().unwrap_or(&out)));
        let draft = draft.map_err(fault(&out))?;
        let whole = draft.path().join("game");
        let copy = whole.join(PROJECT_FOLDER);
        let count = copy_project(&source, &copy)?;
        confirm(&copy, warnings.len(), registry).map_err(|lack| {
            let lack = lack.replace(&copy.display().to_string(), &folder.display().to_string());
            let cause = format!("needs a file that is outside it, hidden or an editor's: {lack}");
            FileError::new(folder.display().to_string(), cause)
        })?;
        let program = Path::new("play").with_extension(game.extension().unwrap_or_default());
        fs::copy(&game, whole.join(&program)).map_err(fault(&game))?;
        fs::rename(&whole, &out).map_err(fault(&out))?;
        stream::print(format_args!(
            "Packed the game and {count} files into {}.\n  Play it:  {}",
            out.display(),
            stream::shell_word(&out.join(program)),
        ))?;
        Ok(Outcome::Success)
    }

    fn game(&self) -> Result<PathBuf, FileError> {
        let name = Path::new("traceur-play").with_extension(env::consts::EXE_EXTENSION);
        let beside = env::current_exe().unwrap_or_default().with_file_name(name);
        match self.game.clone().unwrap_or(beside) {
            game if game.is_file() => Ok(game),
            game => Err(FileError::new(
                game.display().to_string(),
                "the game program is not here; install traceur_game, or name the program with --game",
            )),
        }
    }
}

/// Copies what the game can use, and counts it.
fn copy_project(from: &Path, to: &Path) -> Result<usize, FileError> {
    let entries = WalkDir::new(from).min_depth(1).follow_links(true);
    let mut count = 0;
    for entry in entries.into_iter().filter_entry(is_wanted) {
        let entry = entry.map_err(|error| fault(from)(io::Error::other(error)))?;
        if entry.file_type().is_file() {
            let file = entry.path();
            let copy = to.join(file.strip_prefix(from).unwrap_or(file));
            let folder = fs::create_dir_all(copy.parent().unwrap_or(to));
            folder
                .and_then(|()| fs::copy(file, copy))
                .map_err(fault(file))?;
            count += 1;
        }
    }
    Ok(count)
}

fn is_wanted(entry: &DirEntry) -> bool {
    let lower = |text: &OsStr| text.to_string_lossy().to_lowercase();
    let name = lower(entry.file_name());
    let extension = lower(entry.path().extension().unwrap_or_default());
    !name.starts_with('.')
        && if entry.file_type().is_dir() {
            let packed = entry.path().join(PROJECT_FOLDER).join(Project::FILE);
            !EDITOR_FOLDERS.contains(&name.as_str()) && !packed.exists()
        } else {
            EXTENSIONS.contains(&extension.as_str())
                || NOTICES.iter().any(|notice| name.starts_with(notice))
        }
}

/// Says what the copy lacks, if it does not check as well as the original did.
fn confirm(copy: &Path, expected: usize, registry: &Registry) -> Result<(), String> {
    let warnings = Project::load(copy).and_then(|project| check::warnings(&project, registry));
    match warnings.map_err(|error| error.to_string())? {
        warnings if warnings.len() > expected => Err(warnings.join("; ")),
        _ => Ok(()),
    }
}

fn fault(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |error| {
        FileError::new(
            path.display().to_string(),
            format!("cannot be packed: {error}"),
        )
    }
}
