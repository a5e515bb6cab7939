//! Where the best runs are kept: a folder for each level, and in it a file for each set of rules.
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
    replay::Replay,
};

/// 64-bit FNV-1a. The standard hasher may change between Rust releases.
fn hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// The file for the best run of `level` under the rules that `world` has now.
pub fn file(level: &Path, world: &World, player: PlayerId) -> Option<PathBuf> {
    let level = level.canonicalize().unwrap_or(level.to_owned());
    let name = level.file_stem()?.display();
    let folder = format!("{name}-{:016x}", hash(&level.to_string_lossy()));
    let tuning = Tuning {
        camera: Default::default(),
        ..Tuning::clone(&world.player(player)?.tuning)
    };
    let definitions = world.definitions().sources();
    let definitions: Vec<_> = definitions.map(|(source, _)| &source.text).collect();
    let fingerprint = world.level_identity().fingerprint;
    let rules = (fingerprint, world.options(), tuning, definitions);
    let rules = hash(&serde_json::to_string(&rules).ok()?);
    let folder = dirs::data_dir()?.join("traceur").join("best").join(folder);
    Some(folder.join(format!("{rules:016x}.{}", Replay::EXTENSION)))
}

/// The run in `file`, or else the level's latest under any other rules.
pub fn rival(file: &Path) -> Option<Replay> {
    Replay::load(file).ok().or_else(|| {
        let others = fs::read_dir(file.parent()?).ok()?.flatten();
        let dated = others.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it.path())));
        let mut dated: Vec<_> = dated.collect();
        dated.sort();
        dated.iter().rev().find_map(|it| Replay::load(&it.1).ok())
    })
}

/// Keeps a finished run if it beats the one in `file`, and says whether it did.
pub fn offer(file: &Path, run: &Replay) -> Result<bool, FileError> {
    let record = Replay::load(file).ok().and_then(|best| best.finish_time());
    let beats = |time| record.is_none_or(|record| time < record);
    if !run.finish_time().is_some_and(beats) {
        return Ok(false);
    }
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder)
        .map_err(|error| FileError::new(folder.display().to_string(), error))?;
    run.save(file).map(|()| true)
}
