//! The entities that have solids in a scene.

use bevy::{ecs::entity::EntityHashMap, platform::collections::HashMap, prelude::*};
use traceur::collide::{Pose, Scene, Solid, SolidKey};

use super::moulds::Casting;
use crate::placement::{Placement, is_teleport};

/// Every call takes the same scene.
#[derive(Default)]
pub struct Lodgers {
    lodgers: EntityHashMap<Lodger>,
    owners: HashMap<SolidKey, Entity>,
}

struct Lodger {
    keys: Vec<SolidKey>,
    /// Where its solids were built.
    built: Placement,
    pose: Pose,
}

impl Lodgers {
    pub fn insert(&mut self, scene: &mut Scene, entity: Entity, casting: Casting) {
        self.remove(scene, entity);
        let Casting {
            solids,
            built,
            pose,
        } = casting;
        let moved = built.pose.inverse().then(&pose);
        let placed = |solid: Solid| {
            if pose == built.pose {
                solid
            } else {
                solid.at(moved)
            }
        };
        let keys: Vec<_> = (solids.into_iter().map(|solid| scene.insert(placed(solid)))).collect();
        self.owners.extend(keys.iter().map(|&key| (key, entity)));
        self.lodgers.insert(entity, Lodger { keys, built, pose });
    }

    /// Returns whether it had any.
    pub fn remove(&mut self, scene: &mut Scene, entity: Entity) -> bool {
        let lodger = self.lodgers.remove(&entity);
        for key in lodger.iter().flat_map(|lodger| &lodger.keys) {
            scene.remove(*key);
            self.owners.remove(key);
        }
        lodger.is_some()
    }

    /// Moves its solids, with their riders unless it has been teleported.
    pub fn move_to(&mut self, scene: &mut Scene, entity: Entity, pose: Pose) {
        let Some(lodger) = self.lodgers.get_mut(&entity).filter(|it| it.pose != pose) else {
            return;
        };
        let was = std::mem::replace(&mut lodger.pose, pose);
        let moved = lodger.built.pose.inverse().then(&pose);
        for &key in &lodger.keys {
            if is_teleport(was.translation, pose.translation) {
                scene.place(key, moved);
            } else {
                scene.set_pose(key, moved);
            }
        }
    }

    /// What its solids were built with, if it has any.
    pub fn stretch(&self, entity: Entity) -> Option<Mat3> {
        Some(self.lodgers.get(&entity)?.built.stretch)
    }

    pub fn owner(&self, key: SolidKey) -> Option<Entity> {
        self.owners.get(&key).copied()
    }

    #[cfg(feature = "avian")]
    pub fn keys(&self, entity: Entity) -> &[SolidKey] {
        self.lodgers.get(&entity).map_or(&[], |lodger| &lodger.keys)
    }

    #[cfg(feature = "avian")]
    pub fn is_empty(&self) -> bool {
        self.lodgers.is_empty()
    }
}
