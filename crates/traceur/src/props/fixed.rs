//! What stands in for the physics without the `props` feature. No prop gets a hull, so none moves.

use glam::Vec3;
use traceur_collide::Shape;

use super::island::Island;
use crate::World;

#[derive(Debug, Default)]
pub struct Hull {
    pub centre: Vec3,
    pub inner: f32,
    pub outer: f32,
}

impl Hull {
    pub fn of(_shape: &Shape) -> Option<Self> {
        None
    }
}

pub fn simulate(_world: &World, _island: &mut Island) {}
