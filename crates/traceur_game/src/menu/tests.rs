//! The whole game but its picture, driven by Bevy's own device messages.

use std::{fs, path::PathBuf};

use bevy::{
    input::{
        ButtonState, InputPlugin,
        gamepad::{
            GamepadButton::{DPadDown, DPadLeft, DPadRight, DPadUp, East, North, South, Start},
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
            RawGamepadButtonChangedEvent, RawGamepadEvent,
        },
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::{WindowEvent, WindowFocused},
};
use bevy_traceur::{
    Controls, DevicesPlugin, Inspector, Player, Preferences, Simulation, SimulationPlugin, Switch,
    draw::Ghost, sound::Sounds,
};
use tempfile::TempDir;
use traceur::{level::Medal, project::Stage};

use super::{Menu, Page, page::Reading};
use crate::{
    hud::Notice,
    runs::{Rival, Runs, Verdict},
    session::{self, Session},
    settings::Settings,
    store::Store,
    warnings::Warnings,
};

/// A walk of about half a second to the finish.
const LEVEL: &str = "
medals = { gold = 0.1, silver = 1, bronze = 3 }
start = { at = [0, 0, 0] }
box = [{ at = [0, -1, 0], size = [99, 1, 99] }]
finish = [{ at = [0, 0, -5], size = [40, 3, 3] }]";

/// A project of two levels and a third that is missing, and the player's files.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        let project = "title = 'Trial'\nlevels = ['one.toml', 'two.toml', 'lost.toml']";
        fs::create_dir(home.path("project")).unwrap();
        for (name, text) in [("traceur", project), ("one", LEVEL), ("two", LEVEL)] {
            fs::write(home.path(&format!("project/{name}.toml")), text).unwrap();
        }
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The game at a project's title, with a gamepad plugged in.
    fn open(&self, project: &str) -> Game {
        let store = Store {
            settings: Some(self.path("settings.toml")),
            best: Some(self.path("best")),
        };
        let mut warnings = Warnings::default();
        let (settings, controls) = Settings::load(&store, &mut warnings);
        let stage = Stage::load(&self.path(project), &default(), &default()).unwrap();
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, InputPlugin, SimulationPlugin, DevicesPlugin))
            .add_plugins(crate::logic)
            .add_message::<WindowEvent>()
            .init_resource::<Inspector>()
            .init_resource::<Notice>()
            .init_resource::<Sounds>()
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .insert_resource(Runs::new(Rival::Best, None))
            .insert_resource(settings)
            .insert_resource(store)
            .insert_resource(warnings);
        let world = app.world_mut();
        let player = world.spawn((Player::default(), controls)).id();
        world.spawn(bevy_traceur::PlayerCamera::on(player));
        world.insert_resource(Session::new(stage, player, true));
        session::enter(world).unwrap();
        super::show(world, Page::Title);
        let pad = world.spawn_empty().id();
        let connection = GamepadConnection::Connected {
            name: "pad".into(),
            vendor_id: None,
            product_id: None,
        };
        world.write_message(GamepadConnectionEvent::new(pad, connection));
        app.finish();
        app.update();
        Game { app, player, pad }
    }
}

struct Game {
    app: App,
    player: Entity,
    pad: Entity,
}

impl Game {
    fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    fn own<C: Component>(&self) -> &C {
        self.app.world().get(self.player).unwrap()
    }

    fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.app.update());
    }

    fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
        self.frames(2);
    }

    fn press(&mut self, buttons: &[GamepadButton]) {
        for (&button, value) in buttons.iter().flat_map(|it| [(it, 1.0), (it, 0.0)]) {
            let change = RawGamepadButtonChangedEvent::new(self.pad, button, value);
            self.send(RawGamepadEvent::Button(change));
        }
    }

    fn tilt(&mut self, axis: GamepadAxis, value: f32) {
        let change = RawGamepadAxisChangedEvent::new(self.pad, axis, value);
        self.send(RawGamepadEvent::Axis(change));
    }

    fn key(&mut self, key_code: KeyCode) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.send(WindowEvent::KeyboardInput(KeyboardInput {
                key_code,
                logical_key: Key::Dead(None),
                state,
                text: None,
                repeat: false,
                window: Entity::PLACEHOLDER,
            }));
        }
    }

    fn page(&self) -> Option<Page> {
        self.get::<Menu>().page()
    }

    fn focus(&self) -> &super::Row {
        &self.get::<Menu>().rows[self.get::<Menu>().focus()]
    }

    /// Goes down to a row with the d-pad.
    fn find(&mut self, label: &str) {
        for _ in 0..self.get::<Menu>().rows.len() {
            if self.focus().label == label {
                return;
            }
            self.press(&[DPadDown]);
        }
        panic!("{:?} has no row {label}", self.page());
    }

    fn choose(&mut self, labels: &[&str]) {
        for label in labels {
            self.find(label);
            self.press(&[South]);
        }
    }

    /// Stands for so many ticks, and then walks until the results are up.
    fn finish(&mut self, wait: u32) -> (f32, Verdict) {
        self.frames(wait);
        self.tilt(GamepadAxis::LeftStickY, 1.0);
        self.frames(180);
        assert_eq!(self.page(), Some(Page::Results));
        assert_eq!(self.get::<Menu>().focus(), 0, "the held stick moved it");
        self.tilt(GamepadAxis::LeftStickY, 0.0);
        self.get::<Runs>().result.unwrap()
    }

    fn warnings(&self) -> String {
        self.get::<Warnings>().lines().collect()
    }
}

#[test]
fn a_gamepad_plays_from_the_title_to_a_medal_and_only_a_faster_run_replaces_the_best() {
    let home = Home::new();
    let mut game = home.open("project");
    game.frames(30);
    assert_eq!(game.get::<Simulation>().tick(), 0);
    game.choose(&["Play"]);
    let (slow, verdict) = game.finish(90);
    assert_eq!(verdict, Verdict::First);

    game.choose(&["Run again"]);
    let world = game.app.world_mut();
    let ghost = world.query::<&Ghost>().single(world).unwrap();
    assert_eq!(ghost.0.finish_time(), Some(slow));
    let (fast, verdict) = game.finish(0);
    assert_eq!(verdict, Verdict::Against(slow));
    game.choose(&["Run again"]);
    assert_eq!(game.finish(30).1, Verdict::Against(fast));

    // Progress follows a project that is moved.
    fs::rename(home.path("project"), home.path("moved")).unwrap();
    let mut game = home.open("moved");
    game.choose(&["Levels"]);
    assert_eq!(
        game.focus().reading,
        Reading::Best(Some(fast), Some(Medal::Silver))
    );
    game.press(&[East]);
    game.choose(&["Continue"]);
    assert!(game.get::<Session>().stage.path.ends_with("two.toml"));
}

#[test]
fn pause_stops_the_clock_and_the_button_that_resumes_does_not_jump() {
    let home = Home::new();
    let mut game = home.open("project");
    game.choose(&["Play"]);
    game.frames(30);
    game.press(&[Start]);
    let tick = game.get::<Simulation>().tick();
    game.frames(30);
    assert_eq!(
        (game.page(), game.get::<Simulation>().tick()),
        (Some(Page::Pause), tick)
    );
    game.choose(&["Resume"]);
    assert!(game.get::<Simulation>().tick() > tick);
    assert!(game.own::<bevy_traceur::Motion>().position.y < 0.05);

    for focused in [true, false] {
        assert_eq!(game.page(), None);
        let window = Entity::PLACEHOLDER;
        game.send(WindowEvent::WindowFocused(WindowFocused {
            window,
            focused,
        }));
    }
    assert_eq!(game.page(), Some(Page::Pause));
    game.press(&[GamepadButton::Select]);
    assert!(game.page().is_none() && game.get::<Simulation>().tick() < 10);
}

#[test]
fn a_stick_moves_one_row_a_push_and_repeats_when_held() {
    let home = Home::new();
    let mut game = home.open("project");
    for tilt in [-0.7, -0.9, -0.55, -0.8, 0.0] {
        game.tilt(GamepadAxis::LeftStickY, tilt);
    }
    assert_eq!(game.focus().label, "Levels");
    game.tilt(GamepadAxis::LeftStickY, -1.0);
    game.frames(120);
    assert_eq!(game.focus().label, "Quit");
}

#[test]
fn settings_take_effect_and_are_kept_and_leave_the_best_time_standing() {
    let home = Home::new();
    let mut game = home.open("project");
    game.choose(&["Play"]);
    let (time, _) = game.finish(0);
    game.choose(&["Main menu", "Settings"]);
    game.press(&[DPadRight, DPadRight]);
    game.choose(&["Invert look", "Sprint"]);
    game.find("Volume");
    game.press(&[DPadRight, DPadLeft]);
    game.find("Field of view");
    game.press(&[DPadLeft]);

    let mut game = home.open("project");
    let wanted = Preferences {
        mouse: 1.1,
        invert: true,
        field_of_view: -5.0,
        ..default()
    };
    assert_eq!(*game.own::<Preferences>(), wanted);
    assert_eq!(
        game.own::<Controls>().toggles,
        traceur::motion::Buttons::SPRINT
    );
    assert_eq!(game.get::<Sounds>().volume, 0.95 * 0.95);
    game.choose(&["Levels", "one"]);
    assert_eq!(game.finish(0), (time, Verdict::Against(time)));
}

#[test]
fn rebinding_swaps_with_the_control_that_it_robs_and_can_be_cancelled_and_reset() {
    let home = Home::new();
    let mut game = home.open("project");
    game.choose(&["Settings", "Controls", "Jump"]);
    game.press(&[North, South]);
    game.key(KeyCode::KeyJ);
    game.press(&[South, Start, South]);
    game.key(KeyCode::Escape);
    assert_eq!(
        (game.page(), &*game.focus().label),
        (Some(Page::Controls), "Jump")
    );

    let mut game = home.open("project");
    let bound = |game: &Game, name| game.own::<Controls>().switches(name).to_vec();
    assert_eq!(
        bound(&game, "jump"),
        [Switch::Key(KeyCode::KeyJ), Switch::Pad(North)]
    );
    assert_eq!(
        bound(&game, "colour"),
        [Switch::Key(KeyCode::Tab), Switch::Pad(South)]
    );
    game.choose(&["Settings", "Controls"]);
    game.press(&[DPadUp, DPadUp, South]);
    assert_eq!(
        *home.open("project").own::<Controls>(),
        crate::rules::controls()
    );
}

#[test]
fn unusable_settings_are_set_aside_and_never_overwritten() {
    let home = Home::new();
    let cases = [
        ("volume = 30\nmouse = [", "settings.toml:2"),
        ("volume = 300", "from 0 to 100"),
        ("format = 2\nhaptics = true", "needs a newer"),
        ("[bindings]\njump = ['Spcae']", "settings.toml:2"),
        ("[bindings]\njmup = ['J']", "jump"),
        ("\0\0\0\0", "settings.toml:1"),
    ];
    for (number, (text, wanted)) in (1..).zip(cases) {
        fs::write(home.path("settings.toml"), text).unwrap();
        let mut game = home.open("project");
        let (said, aside) = (game.warnings(), format!("settings.toml.set-aside-{number}"));
        assert!(said.contains(wanted) && said.contains(&aside), "{said}");
        assert_eq!(*game.get::<Settings>(), Settings::default());
        game.choose(&["Settings", "Invert look"]);
        assert_eq!(home.read(&aside), text);
        assert!(home.read("settings.toml").starts_with("format = 1\n"));
    }

    let mut game = home.open("project");
    fs::write(home.path("settings.toml"), "format = 9").unwrap();
    game.choose(&["Settings", "Invert look"]);
    assert_eq!(home.read("settings.toml.set-aside-7"), "format = 9");
}

#[test]
fn settings_are_read_as_any_editor_saves_them() {
    let home = Home::new();
    let text = "# Réglages\r\n\r\n\tvolume = 50\r\n[bindings]\r\njump = ['j']";
    let marked = format!("\u{feff}{text}");
    let wide = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    for bytes in [
        text.into(),
        marked.clone().into(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
    ] {
        fs::write::<_, Vec<u8>>(home.path("settings.toml"), bytes).unwrap();
        let game = home.open("project");
        assert_eq!((&*game.warnings(), game.get::<Sounds>().volume), ("", 0.25));
        assert_eq!(
            game.own::<Controls>().switches("jump"),
            [Switch::Key(KeyCode::KeyJ)]
        );
    }
}

#[test]
fn oversized_settings_are_set_aside_whole() {
    let (home, length) = (Home::new(), traceur::motion::file::FILE_LIMIT_BYTES + 1);
    (fs::File::create(home.path("settings.toml"))
        .unwrap()
        .set_len(length))
    .unwrap();
    assert!(home.open("project").warnings().contains("limit"));
    let aside = fs::metadata(home.path("settings.toml.set-aside-1"));
    assert_eq!(aside.unwrap().len(), length);
}

#[test]
fn a_damaged_best_run_is_set_aside_and_the_next_finish_is_kept() {
    let home = Home::new();
    let mut game = home.open("project");
    game.choose(&["Play"]);
    game.finish(0);
    let only = |folder| {
        fs::read_dir(folder)
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .path()
    };
    let file = only(only(home.path("best")));
    let cut = fs::read(&file).unwrap()[..100].to_vec();
    fs::write(&file, &cut).unwrap();

    let mut game = home.open("project");
    assert!(game.warnings().contains("replay.set-aside-1"));
    game.choose(&["Play"]);
    assert_eq!(game.finish(0).1, Verdict::First);
    assert_eq!(
        fs::read(file.with_added_extension("set-aside-1")).unwrap(),
        cut
    );
}

#[test]
fn what_cannot_be_opened_or_kept_is_reported_and_the_game_goes_on() {
    let home = Home::new();
    fs::write(home.path("best"), "a file in the folder's way").unwrap();
    let mut game = home.open("project");
    game.choose(&["Levels", "lost.toml"]);
    assert!(game.page() == Some(Page::Levels) && game.warnings().contains("lost.toml"));
    game.choose(&["two"]);
    assert_eq!(game.finish(0).1, Verdict::Uncounted);
    assert!(game.warnings().contains("not kept"));
}
