//! A headless game on a wide floor, with one player and its camera.

use std::{collections::BTreeSet, fs, path::PathBuf, sync::Arc, time::Duration};

use crate::{
    simulation::{Edits, Tick},
    *,
};
use bevy::{
    ecs::schedule::{InternedScheduleLabel, LogLevel, ScheduleBuildSettings, ScheduleLabel},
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
    motion::{Buttons, Tuning},
};

pub const RATE: f32 = 60.0;

/// What each tick was given and left behind.
#[derive(Resource, Default)]
pub struct Log {
    pub buttons: Vec<Buttons>,
    pub states: Vec<(Vec3, Vec3)>,
    pub events: Vec<WorldEvent>,
    pub faults: Vec<Entity>,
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

/// Ambiguity is an error in every schedule that Traceur adds to.
fn forbid_ambiguity(app: &mut App, schedules: &[InternedScheduleLabel]) {
    for &schedule in schedules {
        let strict = ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..default()
        };
        app.get_schedule_mut(schedule)
            .unwrap()
            .set_build_settings(strict);
    }
}

impl Game {
    /// The player stands at the origin, facing −Z, and no part of a tick has built up.
    pub fn new(sets: &[&str]) -> Self {
        let mut game = Self::void(|app| {
            forbid_ambiguity(app, &[FixedPostUpdate.intern(), RunFixedMainLoop.intern()]);
        });
        let level = game.path("floor.obj");
        fs::write(&level, floor(0.0)).unwrap();
        let sets: Vec<_> = sets.iter().map(|set| set.to_string()).collect();
        let player = Player::new(Tuning::load("momentum", &sets).unwrap());
        game.edit().insert(player);
        game.app
            .insert_resource(Simulation::new(Level::load(level).unwrap(), RATE));
        game.frame(0.0);
        game.ticks(60);
        game.app.insert_resource(Log::default());
        game
    }

    /// No level, and no frame has run. The temporary folder holds the assets.
    pub fn void(more: impl FnOnce(&mut App)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let assets = AssetPlugin {
            file_path: folder.path().display().to_string(),
            watch_for_changes_override: Some(false),
            ..default()
        };
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, InputPlugin, assets))
            .add_plugins((SimulationPlugin, CameraPlugin, FilesPlugin, DevicesPlugin))
            .init_asset::<Mesh>()
            .init_resource::<Log>()
            .add_observer(|on: On<Insert, Fault>, mut log: ResMut<Log>| log.faults.push(on.entity))
            .add_systems(FixedUpdate, log_input)
            .add_systems(FixedLast, log_result);
        #[cfg(feature = "avian")]
        app.add_plugins(AvianPlugin);
        forbid_ambiguity(&mut app, &[Edits.intern(), Tick.intern()]);
        more(&mut app);
        let player = app
            .world_mut()
            .spawn((Player::default(), Controls::default()))
            .id();
        let camera = app.world_mut().spawn(PlayerCamera::on(player)).id();
        app.finish();
        app.cleanup();
        Self {
            app,
            player,
            camera,
            folder,
        }
    }

    /// Runs frames until something that is loading has done so.
    pub fn wait_for(&mut self, done: impl Fn(&Self) -> bool) {
        for _ in 0..5000 {
            if done(self) {
                return;
            }
            self.ticks(1);
            std::thread::sleep(Duration::from_millis(4));
        }
        panic!("it never happened");
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn exists(&self, entity: Entity) -> bool {
        self.app.world().get_entity(entity).is_ok()
    }

    pub fn place(&self, entity: Entity) -> Vec3 {
        self.app
            .world()
            .get::<Transform>(entity)
            .unwrap()
            .translation
    }

    pub fn transform(&mut self, entity: Entity) -> Mut<'_, Transform> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    /// The player's feet after the last tick.
    pub fn feet(&self) -> Vec3 {
        self.get::<Motion>().position
    }

    pub fn teleport(&mut self, x: f32, y: f32, z: f32) {
        let player = self.player;
        self.transform(player).translation = Vec3::new(x, y, z);
        self.edit().set_velocity(Vec3::ZERO);
    }

    pub fn simulation(&self) -> &Simulation {
        self.app.world().resource()
    }

    /// How many different shapes the world's solids have.
    pub fn shapes(&self) -> usize {
        let solids = self.simulation().scene().solids();
        BTreeSet::from_iter(solids.filter_map(|(_, it)| it.as_shape().map(Arc::as_ptr))).len()
    }

    pub fn simulation_mut(&mut self) -> Mut<'_, Simulation> {
        self.app.world_mut().resource_mut()
    }

    pub fn load<A: Asset>(&self, path: &'static str) -> Handle<A> {
        self.app.world().resource::<AssetServer>().load(path)
    }

    pub fn mesh(&mut self, mesh: impl Into<Mesh>) -> Mesh3d {
        Mesh3d(
            self.app
                .world_mut()
                .resource_mut::<Assets<Mesh>>()
                .add(mesh),
        )
    }

    /// Every entity with this component.
    pub fn all<C: Component>(&mut self) -> Vec<Entity> {
        let world = self.app.world_mut();
        world
            .query_filtered::<Entity, With<C>>()
            .iter(world)
            .collect()
    }

    /// The logged events of this kind.
    pub fn events(&self, kind: &str) -> Vec<&WorldEvent> {
        let events = self.log().events.iter();
        events.filter(|it| it.event.kind.name() == kind).collect()
    }

    /// The one fault that has been reported of this entity.
    #[track_caller]
    pub fn fault(&self, entity: Entity) -> &str {
        let reports = self.log().faults.iter().filter(|&&it| it == entity);
        assert_eq!(reports.count(), 1);
        &self.app.world().get::<Fault>(entity).unwrap().0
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
        self.events("jumped").len() + self.events("air_jumped").len()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

fn log_input(intent: Single<&Intent, With<Controls>>, mut log: ResMut<Log>) {
    log.buttons.push(intent.buttons());
}

fn log_result(motion: Query<&Motion>, mut events: MessageReader<WorldEvent>, mut log: ResMut<Log>) {
    log.states.extend(
        motion
            .iter()
            .map(|motion| (motion.position, motion.velocity)),
    );
    log.events.extend(events.read().cloned());
}

#[track_caller]
pub fn assert_near(found: f32, wanted: f32, tolerance: f32) {
    assert!(
        (found - wanted).abs() <= tolerance,
        "{found} is not {wanted} ± {tolerance}"
    );
}
