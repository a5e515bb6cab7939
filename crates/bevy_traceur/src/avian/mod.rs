//! A game's Avian colliders, as solids.
//!
//! Every shape is turned into Traceur's own triangles and capsules, so a character meets it as it
//! meets a level. Static colliders go into the world's scene. The rest are [`Bodies`], which the world
//! asks as its host.

mod blows;
mod bodies;
mod colliders;
mod dynamic;
mod push;
mod shapes;

use avian3d::prelude::{CollisionLayers, PhysicsSystems};
use bevy::{ecs::entity_disabling::Disabled, prelude::*};

pub(crate) use self::bodies::Bodies;
use crate::{
    TraceurSystems,
    simulation::{Edits, Phase, Tick},
};

/// Has characters, shots and cameras meet Avian's colliders. The game adds `PhysicsPlugins` itself,
/// in their default schedule, and each tick runs just after theirs.
pub struct AvianPlugin;

impl Plugin for AvianPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<AvianSettings>()
            .init_resource::<Bodies>()
            .init_resource::<colliders::Mirrors>()
            .add_observer(colliders::note::<Remove, colliders::Removable>)
            .add_observer(colliders::note::<Add, Disabled>)
            .configure_sets(
                FixedPostUpdate,
                TraceurSystems::Edit.after(PhysicsSystems::Last),
            )
            .add_systems(Edits, colliders::await_constructors.in_set(Phase::Before))
            .add_systems(
                Tick,
                (
                    colliders::follow.in_set(Phase::Before),
                    (push::push, blows::knock).chain().in_set(Phase::After),
                ),
            );
    }
}

/// How characters meet Avian's colliders.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Resource, Default, Debug, PartialEq, Clone)]
pub struct AvianSettings {
    /// The layers of every character, shot and camera. They pass through a collider that does not
    /// interact with these, and through every `Sensor`.
    pub layers: CollisionLayers,
    /// Whether static colliders go into the world's own scene, where they are quicker to query, props
    /// tumble on them and enemies find paths round them. If not, snapshots leave them out.
    pub mirror: bool,
    /// How fast a character pushes a dynamic body along, in m/s.
    pub push_speed: f32,
    /// How hard it can push, in newtons.
    pub strength: f32,
    /// Its mass in kilograms, against a dynamic body that runs into it.
    pub mass: f32,
}

impl Default for AvianSettings {
    fn default() -> Self {
        Self {
            layers: CollisionLayers::default(),
            mirror: true,
            push_speed: 3.0,
            strength: 1500.0,
            mass: 80.0,
        }
    }
}
