//! Steps the world on Bevy's fixed clock: components in, transforms and messages out.

use std::sync::Arc;

use bevy::prelude::*;
use traceur::{
    PlayerId,
    level::Level,
    motion::{
        Character, Event,
        camera::{Look, Rig},
    },
};

use crate::{Aim, InputLock, Intent, Motion, Player};

/// Runs the [`Simulation`]. It needs no window, renderer or device.
///
/// Pausing `Time<Virtual>` pauses it: no ticks run and no velocity is lost.
pub struct SimulationPlugin;

impl Plugin for SimulationPlugin {
    fn build(&self, app: &mut App) {
        use TraceurSystems::*;
        let before_loop = RunFixedMainLoopSystems::BeforeFixedMainLoop;
        let after_loop = RunFixedMainLoopSystems::AfterFixedMainLoop;
        let running = resource_exists::<Simulation>;
        app.add_message::<PlayerEvent>()
            .configure_sets(FixedUpdate, (Edit, Step).chain().run_if(running))
            .configure_sets(
                RunFixedMainLoop,
                (
                    (Edit, Gather).chain().in_set(before_loop).run_if(running),
                    (Interpolate, Camera)
                        .chain()
                        .in_set(after_loop)
                        .run_if(running),
                ),
            )
            .add_systems(FixedUpdate, (take_edits.in_set(Edit), step.in_set(Step)))
            .add_systems(
                RunFixedMainLoop,
                (
                    (keep_time, take_edits).chain().in_set(Edit),
                    (take_edits, interpolate).chain().in_set(Interpolate),
                ),
            );
    }
}

/// The stages of a frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TraceurSystems {
    /// Spawns, despawns and edits reach the world. In `RunFixedMainLoop` before the ticks, and
    /// again in `FixedUpdate` before each.
    Edit,
    /// Devices write [`Intent`] and [`Aim`]. In `RunFixedMainLoop`, before the ticks.
    Gather,
    /// The world steps, [`Motion`] mirrors it and [`PlayerEvent`]s are sent. In `FixedUpdate`.
    Step,
    /// Players' transforms are placed between the last two ticks. In `RunFixedMainLoop`.
    Interpolate,
    /// Cameras are placed. In `RunFixedMainLoop`, so `Update` sees the frame as it will be drawn.
    Camera,
}

/// The engine-free world, and which entity is which of its players.
///
/// Inserting a new one changes the level, and players carry on in it from where they are.
#[derive(Resource, Deref, DerefMut)]
pub struct Simulation {
    #[deref]
    world: traceur::World,
    rate: f32,
    players: Vec<(Entity, PlayerId)>,
}

impl Simulation {
    /// A world that ticks `rate` times a second. It sets `Time<Fixed>` to match.
    pub fn new(level: Level, rate: f32) -> Self {
        Self {
            world: traceur::World::new(Arc::new(level), rate),
            rate,
            players: Vec::new(),
        }
    }

    /// Ticks a second.
    pub fn rate(&self) -> f32 {
        self.rate
    }

    /// The world's id for a [`Player`] entity.
    pub fn id(&self, entity: Entity) -> Option<PlayerId> {
        let pair = self.players.iter().find(|pair| pair.0 == entity);
        pair.map(|&(_, id)| id)
    }

    /// Where the level says that a player begins.
    pub fn start(&self) -> Transform {
        let start = self.level().start;
        Transform::from_translation(start.position).with_rotation(Quat::from_rotation_y(start.yaw))
    }
}

/// Something that a player did during a tick.
#[derive(Message, Clone, Copy, Debug)]
pub struct PlayerEvent {
    /// The [`Player`] entity.
    pub player: Entity,
    /// What happened.
    pub event: Event,
}

/// A player's interpolation and camera state.
#[derive(Component, Deref, DerefMut)]
pub(crate) struct PlayerRig {
    #[deref]
    rig: Rig,
    /// The translation last written, by which a user's own write is told from it.
    shown: Vec3,
}

impl PlayerRig {
    fn new(character: &Character, player: &Player) -> Self {
        Self {
            rig: Rig::new(character, &player.tuning),
            shown: character.position,
        }
    }
}

fn keep_time(simulation: Res<Simulation>, mut clock: ResMut<Time<Fixed>>) {
    clock.set_timestep_hz(simulation.rate.into());
}

type Joined<'a> = (Mut<'a, Motion>, Mut<'a, PlayerRig>);

fn take_edits(
    mut simulation: ResMut<Simulation>,
    mut entities: Query<(Entity, Ref<Player>, &mut Transform, Option<Joined>)>,
    mut commands: Commands,
) {
    let Simulation { world, players, .. } = &mut *simulation;
    players.retain(|&(entity, id)| {
        if !entities.contains(entity) {
            world.despawn_player(id);
            commands.entity(entity).try_remove::<(Motion, PlayerRig)>();
        }
        entities.contains(entity)
    });

    for (entity, player, mut transform, joined) in &mut entities {
        let feet = transform.translation;
        let (yaw, ..) = transform.rotation.to_euler(EulerRot::YXZ);
        let known = simulation.id(entity);
        let id = known.unwrap_or_else(|| simulation.spawn_player(player.tuning.clone(), feet, yaw));
        if known.is_none() {
            simulation.players.push((entity, id));
        }
        let Some(owned) = simulation.player_mut(id) else {
            continue;
        };
        if player.is_changed() {
            owned.tuning = player.tuning.clone();
        }
        let Some((mut motion, mut rig)) = joined else {
            let character = Character::new(feet, yaw);
            let rig = PlayerRig::new(&character, &player);
            let aim = Aim(Look { yaw, pitch: 0.0 });
            commands
                .entity(entity)
                .insert_if_new((Motion(character), aim))
                .insert(rig);
            continue;
        };
        if feet != rig.shown {
            (motion.position, rig.shown) = (feet, feet);
        }
        if motion.is_changed() || known.is_none() {
            if motion.position != owned.character.position {
                // A cut shows on this frame, even if it holds no tick.
                *rig = PlayerRig::new(&motion, &player);
                transform.translation = motion.position;
            }
            owned.character = motion.0.clone();
        }
    }
}

fn step(
    mut simulation: ResMut<Simulation>,
    mut asked: Query<(&mut Intent, &Aim, Has<InputLock>)>,
    mut mirrors: Query<(&mut Motion, &mut PlayerRig)>,
    mut messages: MessageWriter<PlayerEvent>,
) {
    let Simulation { world, players, .. } = &mut *simulation;
    let inputs = players.iter().filter_map(|&(entity, id)| {
        let (mut intent, aim, locked) = asked.get_mut(entity).ok()?;
        Some((id, intent.take(aim.0, locked)))
    });
    world.step(&inputs.collect::<Vec<_>>());

    for &(player, id) in &*players {
        let (Some(owned), Ok((mut motion, mut rig))) = (world.player(id), mirrors.get_mut(player))
        else {
            continue;
        };
        let own = world
            .events()
            .iter()
            .filter(|event| event.who == traceur::Who::Player(id));
        let events = own.filter_map(traceur::Event::motion);
        motion.bypass_change_detection().0 = owned.character.clone();
        rig.observe(&owned.character, &owned.tuning, events.clone());
        messages.write_batch(events.map(|&event| PlayerEvent { player, event }));
    }
}

fn interpolate(
    time: Res<Time>,
    clock: Res<Time<Fixed>>,
    mut players: Query<(&Player, &mut PlayerRig, &mut Transform)>,
) {
    for (player, mut rig, mut transform) in &mut players {
        rig.advance(
            &player.tuning.camera,
            clock.overstep_fraction(),
            time.delta_secs(),
        );
        let figure = rig.figure();
        rig.shown = figure.feet;
        (transform.translation, transform.rotation) = (figure.feet, figure.rotation);
    }
}
