//! Works the workshop through its widgets.

use std::{fs, path::Path, sync::Arc};

use bevy::math::Vec3;
use bevy_egui::egui::Ui;
use serde_json::json;
use traceur::{
    PlayerId, Registry, World,
    combat::{Definitions, Section},
    level::Level,
    motion::{Tuning, file::Source},
};

use super::Workshop;
use crate::inspector::tests::{Desk, Screen};

struct Bench {
    workshop: Workshop,
    section: Section,
    world: World,
    player: PlayerId,
}

impl Screen for Bench {
    fn show(&mut self, ui: &mut Ui) {
        (self.workshop).ui(ui, self.section, &mut self.world, Some(self.player));
    }
}

fn load(path: &Path) -> Definitions {
    Definitions::load(&Registry::default(), &[Source::read(path).unwrap()]).unwrap()
}

/// A player on a floor, in a game whose one file of definitions holds `text`.
fn bench(section: Section, path: &Path, text: &str) -> Desk<Bench> {
    fs::write(path, text).unwrap();
    let floor = b"box = [{ at = [0, -1, 0], size = [30, 1, 30] }]";
    let mut world = World::new(
        Arc::new(Level::from_bytes("floor.toml", floor).unwrap()),
        60.0,
    );
    world.set_definitions(Arc::new(load(path)));
    let player = world.spawn_player(
        Arc::new(Tuning::preset("momentum").unwrap()),
        Vec3::ZERO,
        0.0,
    );
    Desk::showing(Bench {
        workshop: Workshop::default(),
        section,
        world,
        player,
    })
}

impl Desk<Bench> {
    fn create(&mut self, name: &str, verb: &str) {
        self.click("new name");
        self.write(name);
        self.click(verb);
    }

    /// Picks from the dropdown that shows `shown`.
    fn pick(&mut self, shown: &str, wanted: &str) {
        self.click(shown);
        self.click(wanted);
    }

    /// Clicks the first drawing of `word` that follows the first `key`.
    fn click_after(&mut self, key: &str, word: &str) {
        let found = self.words[self.find(key)..].iter().find(|it| it.0 == word);
        self.click_at(found.expect(word).1);
    }
}

#[test]
fn an_enemy_is_made_tried_and_saved_through_the_widgets() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    let mut desk = bench(Section::Enemies, &path, "# Mine.\n[values]\ntough = 90\n");
    desk.create("wasp", "New");
    desk.enter("health", "35");
    desk.pick("ground_chase", "hover_chase");
    for ability in ["shoot", "explode"] {
        desk.click_after("abilities", "add");
        desk.click(ability);
    }
    desk.pick("single", "spread");

    // It flies at the player and fires five shots at once.
    desk.click("Spawn");
    let mut trial = desk.world.clone();
    let fires = (0..120).find(|_| {
        trial.step(&[]);
        trial.projectile_count() > 0
    });
    assert!(fires.is_some() && trial.projectile_count() == 5);

    // An edit reaches the one that is alive.
    desk.click_after("health", "=");
    desk.click("tough");
    let (_, wasp) = desk.world.enemies().next().unwrap();
    assert!(wasp.health.max == 90.0 && wasp.position().z < -7.0);
    desk.click("Clear");
    assert_eq!(desk.world.enemies().count(), 0);

    desk.click("Save");
    let wanted = json!({
        "health": "tough",
        "movement": { "hover_chase": {} },
        "abilities": [{ "shoot": { "pattern": "spread" } }, { "explode": {} }],
    });
    assert_eq!(
        load(&path).written(Section::Enemies, "wasp").unwrap().1,
        wanted
    );
    assert!(fs::read_to_string(&path).unwrap().starts_with("# Mine."));
}

#[test]
fn states_are_added_and_linked_and_a_broken_link_is_not_applied() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    let text =
        "[enemies.a]\nmovement = 'stationary'\n\n# Dozing.\n[[enemies.a.states]]\nname = 'idle'\n";
    let mut desk = bench(Section::Enemies, &path, text);
    desk.click_after("states", "add");
    desk.click_after("transitions", "add");
    desk.open_within("1. idle", "transitions");
    desk.click_after("to", "idle");
    desk.click("unnamed");
    desk.click_after("when", "add");
    desk.click("has_target");
    desk.click("Save");
    let saved = load(&path).written(Section::Enemies, "a").unwrap().1;
    let link = json!([{ "to": "unnamed", "when": [{ "has_target": {} }] }]);
    assert_eq!(
        (&saved["transitions"], &saved["movement"]),
        (&link, &json!("stationary"))
    );
    assert!(fs::read_to_string(&path).unwrap().contains("# Dozing."));

    let before = desk.world.definitions().clone();
    desk.click("remove");
    assert!(desk.shows("Not applied") && desk.shows("unknown state `unnamed`"));
    assert!(Arc::ptr_eq(&before, desk.world.definitions()));
}

#[test]
fn a_built_in_is_saved_to_the_named_file_and_can_be_edited_again() {
    let folder = tempfile::tempdir().unwrap();
    let (path, fresh) = (
        folder.path().join("mine.toml"),
        folder.path().join("mine.toml2"),
    );
    let mut desk = bench(Section::Patterns, &path, "");
    desk.click(path.to_str().unwrap());
    desk.write_at_end("2");
    for (count, shots) in [("7", 7), ("9", 9)] {
        desk.enter("count", count);
        desk.click("Save");
        let id = traceur::combat::PatternId::of("burst");
        assert_eq!(desk.world.definitions().pattern(id).unwrap().shots(), shots);
        assert_eq!(load(&fresh).pattern(id).unwrap().shots(), shots);
    }
    desk.click("Fire");
    assert_eq!(desk.world.projectile_count(), 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), "");
}

#[test]
fn looking_at_a_definition_changes_nothing_and_a_new_one_of_any_kind_is_sound() {
    let folder = tempfile::tempdir().unwrap();
    for section in Section::ALL {
        let mut desk = bench(section, &folder.path().join("mine.toml"), "");
        let before = desk.world.definitions().clone();
        for name in before.names(section) {
            desk.workshop.chosen[section as usize] = name.to_owned();
            desk.send([]);
            assert!(Arc::ptr_eq(&before, desk.world.definitions()) && !desk.shows("Not applied"));
        }
        desk.create("copied", "Copy");
        desk.create("made", "New");
        let names = desk.world.definitions().names(section);
        assert_eq!(names.count(), before.names(section).count() + 2);
    }
}
