//! A game's own meshes and scenes, as things to stand on.

pub(crate) mod follow;
mod geometry;
mod lodgers;
mod meshes;
mod moulds;

use bevy::prelude::*;
use traceur::collide::{Layers, Surface};

pub(crate) use self::{
    geometry::Geometry,
    lodgers::Lodgers,
    meshes::{Meshes, Unready},
    moulds::Moulds,
};

/// Makes this entity's mesh solid, and every mesh beneath it, such as a glTF scene's. Materials are
/// left alone.
///
/// Each mesh follows its own transform, and carries and pushes characters as it goes; move it in
/// `FixedUpdate` for them to ride smoothly. Players, enemies and things wait to join the world while
/// a solid's asset is loading, so that none falls through it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default, Debug, PartialEq, Clone)]
#[require(Transform)]
pub struct Solid {
    /// The size of a box about the entity's origin, to use in place of any meshes.
    pub cuboid: Option<Vec3>,
    /// What it is made of.
    pub matter: Matter,
    /// Scales ground friction: 1 is ordinary and 0.1 is ice.
    pub friction: f32,
    /// Whether it can be run along as a wall.
    pub grip: bool,
}

/// What a [`Solid`] does to a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
pub enum Matter {
    /// Blocks it.
    #[default]
    Firm,
    /// Is a closed volume to swim in.
    Water,
    /// Is a closed volume to climb in.
    Ladder,
}

/// Leaves this entity, and those beneath it, out of the [`Solid`] above it.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default, Debug, Clone)]
pub struct NotSolid;

impl Solid {
    /// A box of this size about the entity's origin, which needs no mesh.
    pub fn cuboid(size: Vec3) -> Self {
        Self {
            cuboid: Some(size),
            ..default()
        }
    }

    fn surface(&self) -> Result<Surface, String> {
        let (friction, grip) = (self.friction, self.grip);
        if !(0.0..f32::INFINITY).contains(&friction) {
            return Err("its solid's friction must be a number from 0 up".into());
        }
        Ok(Surface {
            friction,
            grip,
            ..default()
        })
    }

    fn layers(&self) -> Layers {
        match self.matter {
            Matter::Firm => Layers::SOLID,
            Matter::Water => Layers::WATER,
            Matter::Ladder => Layers::LADDER,
        }
    }
}

impl Default for Solid {
    fn default() -> Self {
        Self {
            cuboid: None,
            matter: Matter::Firm,
            friction: 1.0,
            grip: true,
        }
    }
}
