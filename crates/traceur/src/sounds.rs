//! The names that a level's or a project's `sounds` can give a file to.

use traceur_motion::file::unknown;

use crate::combat::{Definitions, Section};

const NAMES: &str = "
    stepped jumped air_jumped wall_jumped landed dashed slid mantled glided crouched stood
    teleported crushed wall_running swimming climbing door_opened door_closed unlocked locked
    started stopped switched aligned colour_changed picked_up checkpoint launched warped text
    finished grabbed released thrown bumped returned hurt died healed respawned fired tracer
    impact exploded reload_began reloaded armed cut marked sheathe_began sheathed parry_began
    parried projectiles_capped wound_up appeared alerted lost_target changed_state swung
    out_of_rounds staggered menu_moved menu_chose custom wind scraping";

/// Each kind of event that is heard, the loops, the menus' sounds, and `custom`, which plays for a
/// game's own events.
pub fn built_in() -> impl Iterator<Item = &'static str> {
    NAMES.split_whitespace()
}

/// Says why nothing would play the sound of this name, unless a game's own Rust sends an event of it.
pub fn check(name: &str, definitions: &Definitions) -> Result<(), String> {
    let weapons = || definitions.names(Section::Weapons);
    match name.strip_prefix("fired.") {
        Some(weapon) if weapons().any(|known| known == weapon) => Ok(()),
        Some(weapon) => Err(unknown("weapon", weapon, weapons())),
        None if built_in().any(|known| known == name) => Ok(()),
        None => Err(unknown("sound", name, built_in())),
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use super::*;

    #[test]
    fn a_misspelt_sound_or_weapon_is_put_right() {
        let check = |name| check(name, &Definitions::built_in());
        assert_eq!(["jumped", "fired.rifle"].map(check), [Ok(()), Ok(())]);
        assert!(check("door_open").unwrap_err().contains("`door_opened`?"));
        assert!(check("fired.rilfe").unwrap_err().contains("`rifle`?"));
    }

    #[test]
    fn every_kind_of_event_is_a_sound() {
        let (mut paths, mut families) =
            (vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src")], 0);
        paths.push(paths[0].join("../../traceur_motion/src"));
        while let Some(path) = paths.pop() {
            let inner = fs::read_dir(&path).into_iter().flatten();
            paths.extend(inner.map(|entry| entry.unwrap().path()));
            let text = fs::read_to_string(&path).unwrap_or_default();
            let mut lines = text.lines().skip_while(|&line| line != "pub enum Event {");
            families += usize::from(lines.next().is_some());
            let body = lines.take_while(|&line| line != "}");
            let words = body.filter_map(|line| line.trim().split([' ', ',', '(']).next());
            for variant in words.filter(|word| word.starts_with(char::is_uppercase)) {
                let is_it = |name: &str| name.replace('_', "").eq_ignore_ascii_case(variant);
                assert!(
                    variant == "ModeChanged" || built_in().any(is_it),
                    "{variant}"
                );
            }
        }
        assert_eq!(families, 5);
    }
}
