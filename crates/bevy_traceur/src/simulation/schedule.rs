//! The order of a frame.

use bevy::{
    ecs::{
        message::signal_message_update_system,
        schedule::{ScheduleLabel, SingleThreadedExecutor},
    },
    prelude::*,
};

use super::{Simulation, WorldEvent, lifecycle, tick};
use crate::{animation, enemy, orders, player, solid, target, thing, track};

/// Runs the [`Simulation`]. It needs Bevy's `TimePlugin`, and no window, renderer or device.
///
/// Pausing `Time<Virtual>` pauses it: no ticks run and no velocity is lost.
pub struct SimulationPlugin;

/// The stages of a frame. A tick runs in `FixedPostUpdate`, so a game's systems in `FixedUpdate` come
/// before it with no ordering.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TraceurSystems {
    /// Spawns and edits reach the world. In `RunFixedMainLoop` before the ticks, and again in
    /// `FixedPostUpdate` before each.
    Edit,
    /// Devices write [`Intent`](crate::Intent) and [`Aim`](crate::Aim). In `RunFixedMainLoop`,
    /// before the ticks.
    Gather,
    /// The world steps, components follow it and events are sent. In `FixedPostUpdate`.
    Step,
    /// Transforms are placed between the last two ticks. In `RunFixedMainLoop`, after the ticks.
    Interpolate,
    /// Cameras are placed. In `RunFixedMainLoop`, so `Update` sees the frame as it will be drawn.
    Camera,
}

/// Takes edits to the world. It runs from several places, and being one schedule it sees each
/// change once.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edits;

/// One tick, and what follows from it.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tick;

/// Where optional plugins add to [`Edits`] and [`Tick`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    Files,
    Before,
    Main,
    After,
}

/// What the ground is still waiting for. Nothing joins the world meanwhile, or it would fall.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Loading {
    pub files: bool,
    pub solids: bool,
    pub colliders: bool,
}

impl Loading {
    pub fn any(&self) -> bool {
        *self != Self::default()
    }
}

impl Plugin for SimulationPlugin {
    fn build(&self, app: &mut App) {
        use TraceurSystems::*;
        for label in [Edits.intern(), Tick.intern()] {
            app.edit_schedule(label, |schedule| {
                // Every system here writes the world, so threads would only wait on each other.
                schedule
                    .set_executor(SingleThreadedExecutor::new())
                    .configure_sets(
                        (Phase::Files, Phase::Before, Phase::Main, Phase::After).chain(),
                    );
            });
        }
        let edits = (
            lifecycle::renew,
            track::take_edits,
            solid::follow::follow,
            thing::join,
            enemy::join,
            player::join,
            player::take_edits,
            orders::obey,
            lifecycle::adopt.run_if(|simulation: Res<Simulation>| simulation.fresh),
        );
        let tick = (
            target::follow,
            tick::step,
            player::mirror,
            lifecycle::adopt,
            tick::report,
            track::mirror,
            animation::describe,
        );
        let running = resource_exists::<Simulation>;
        app.add_message::<WorldEvent>()
            .init_resource::<Simulation>()
            .init_resource::<Loading>()
            .init_resource::<solid::follow::Unshaped>()
            .add_observer(lifecycle::leave)
            .add_observer(solid::follow::note_removal)
            .add_observer(solid::follow::note_disabling::<Add>)
            .add_observer(solid::follow::note_disabling::<Remove>)
            .add_observer(target::leave)
            .add_systems(Edits, edits.chain().in_set(Phase::Main))
            .add_systems(Tick, tick.chain().in_set(Phase::Main))
            .configure_sets(
                FixedPostUpdate,
                (Edit, Step)
                    .chain()
                    .before(signal_message_update_system)
                    .distributive_run_if(running),
            )
            .configure_sets(
                RunFixedMainLoop,
                (
                    (Edit, Gather)
                        .chain()
                        .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
                    (Interpolate, Camera)
                        .chain()
                        .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
                )
                    .distributive_run_if(running),
            )
            .add_systems(
                FixedPostUpdate,
                (run_edits.in_set(Edit), run_tick.in_set(Step)),
            )
            .add_systems(
                RunFixedMainLoop,
                (
                    (run_edits, keep_time).chain().in_set(Edit),
                    (run_edits, player::interpolate, track::interpolate)
                        .chain()
                        .in_set(Interpolate),
                ),
            );
    }
}

fn run_edits(world: &mut World) {
    world.run_schedule(Edits);
}

fn run_tick(world: &mut World) {
    if world.resource::<Simulation>().fresh {
        run_edits(world);
    }
    world.run_schedule(Tick);
}

fn keep_time(simulation: Res<Simulation>, mut clock: ResMut<Time<Fixed>>) {
    clock.set_timestep_hz(simulation.rate().into());
}
