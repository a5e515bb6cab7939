//! A headless game on a wide floor, with one player and its camera.

use std::{fs, path::PathBuf, time::Duration};

use crate::*;
use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel},
    input::{
        ButtonState, InputPlugin,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
            RawGamepadButtonChangedEvent, RawGamepadEvent,
        },
        keyboard::{Key, KeyboardInput},
        mouse::MouseMotion,
    },
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};
use tempfile::TempDir;
use traceur::{
    level::Level,
    motion::{Buttons, Event, Tuning},
};

pub const RATE: f32 = 60.0;

/// What each tick was given and left behind.
#[derive(Resource, Default)]
pub struct Log {
    pub buttons: Vec<Buttons>,
    pub states: Vec<(Vec3, Vec3)>,
    pub events: Vec<PlayerEvent>,
}

pub struct Game {
    pub app: App,
    pub player: Entity,
    pub camera: Entity,
    pub folder: TempDir,
}

/// An OBJ file of a floor at this height.
pub fn floor(height: f32) -> String {
    let corners = [(-200, -200), (-200, 200), (200, 200), (200, -200)];
    corners
        .map(|(x, z)| format!("v {x} {height} {z}\n"))
        .concat()
        + "f 1 2 3 4\n"
}

impl Game {
    /// The player stands at the origin, facing −Z, and no part of a tick has built up.
    pub fn new(sets: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let level = folder.path().join("floor.obj");
        fs::write(&level, floor(0.0)).unwrap();
        let mut app = App::new();
        let plugins = TraceurPlugins
            .build()
            .disable::<DrawPlugin>()
            .disable::<InspectorPlugin>();
        app.add_plugins((TimePlugin, InputPlugin, plugins))
            .insert_resource(Simulation::new(Level::load(level).unwrap(), RATE))
            .init_resource::<Log>()
            .add_systems(
                FixedUpdate,
                (
                    log_input.before(TraceurSystems::Step),
                    log_result.after(TraceurSystems::Step),
                ),
            );
        for schedule in [FixedUpdate.intern(), RunFixedMainLoop.intern()] {
            let strict = ScheduleBuildSettings {
                ambiguity_detection: LogLevel::Error,
                ..default()
            };
            app.get_schedule_mut(schedule)
                .unwrap()
                .set_build_settings(strict);
        }
        let sets: Vec<_> = sets.iter().map(|set| set.to_string()).collect();
        let player = Player::new(Tuning::load("momentum", &sets).unwrap());
        let player = app.world_mut().spawn((player, Controls::default())).id();
        let camera = app.world_mut().spawn(PlayerCamera::on(player)).id();
        app.finish();
        app.update();
        let mut game = Self {
            app,
            player,
            camera,
            folder,
        };
        game.ticks(60);
        game.app.insert_resource(Log::default());
        game
    }

    pub fn frame(&mut self, seconds: f32) {
        let step = TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(seconds));
        self.app.insert_resource(step).update();
    }

    /// Frames of exactly one tick each.
    pub fn ticks(&mut self, count: u32) {
        self.app
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        (0..count).for_each(|_| self.app.update());
    }

    pub fn key(&mut self, key_code: KeyCode, down: bool) {
        self.app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key: Key::Dead(None),
            state: if down {
                ButtonState::Pressed
            } else {
                ButtonState::Released
            },
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        });
    }

    pub fn mouse(&mut self, x: f32, y: f32) {
        self.app.world_mut().write_message(MouseMotion {
            delta: Vec2::new(x, y),
        });
    }

    pub fn plug_in(&mut self) -> Entity {
        let pad = self.app.world_mut().spawn_empty().id();
        let connection = GamepadConnection::Connected {
            name: "pad".into(),
            vendor_id: None,
            product_id: None,
        };
        self.app
            .world_mut()
            .write_message(GamepadConnectionEvent::new(pad, connection));
        self.frame(0.0);
        pad
    }

    pub fn tilt(&mut self, pad: Entity, axis: GamepadAxis, value: f32) {
        let event = RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(pad, axis, value));
        self.app.world_mut().write_message(event);
    }

    pub fn push(&mut self, pad: Entity, button: GamepadButton, value: f32) {
        let event = RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(pad, button, value));
        self.app.world_mut().write_message(event);
    }

    /// One of the player's components.
    pub fn get<C: Component>(&self) -> &C {
        self.app.world().get(self.player).unwrap()
    }

    pub fn edit(&mut self) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(self.player)
    }

    pub fn eye(&self) -> Transform {
        *self.app.world().get(self.camera).unwrap()
    }

    pub fn log(&self) -> &Log {
        self.app.world().resource()
    }

    pub fn jumps(&self) -> usize {
        let jump = |it: &&PlayerEvent| matches!(it.event, Event::Jumped | Event::AirJumped);
        self.log().events.iter().filter(jump).count()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

fn log_input(intent: Single<&Intent, With<Controls>>, mut log: ResMut<Log>) {
    log.buttons.push(intent.buttons());
}

fn log_result(
    motion: Query<&Motion>,
    mut events: MessageReader<PlayerEvent>,
    mut log: ResMut<Log>,
) {
    log.states.extend(
        motion
            .iter()
            .map(|motion| (motion.position, motion.velocity)),
    );
    log.events.extend(events.read());
}

#[track_caller]
pub fn assert_near(found: f32, wanted: f32, tolerance: f32) {
    assert!(
        (found - wanted).abs() <= tolerance,
        "{found} is not {wanted} ± {tolerance}"
    );
}
