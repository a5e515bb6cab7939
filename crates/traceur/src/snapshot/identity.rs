//! Telling one level from another.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use traceur_collide::Shape;

use super::Digest;
use super::shared::Numbering;
use crate::level::{Level, Material, Piece, Role};
use crate::{Entity, World};

/// Which level something was made in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelIdentity {
    /// Its title.
    pub name: String,
    /// A hash of all in it that affects play. Comments, paint, labels and decor do not.
    pub fingerprint: u64,
}

impl LevelIdentity {
    pub(super) fn must_match(&self, present: &Self) -> Result<(), String> {
        let (then, now) = (&self.name, &present.name);
        if self.fingerprint == present.fingerprint {
            Ok(())
        } else if then == now {
            Err(format!("the level `{now}` has changed since it was made"))
        } else {
            Err(format!("was made in another level: `{then}`, not `{now}`"))
        }
    }
}

/// What is worked out once about a world's level, when it is first wanted. Clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inventory(Arc<OnceLock<Contents>>);

#[derive(Debug)]
pub(super) struct Contents {
    fingerprint: u64,
    pub entities: Numbering<Entity>,
    pub shapes: Numbering<Shape>,
}

impl World {
    /// What snapshots and replays know its level by.
    pub fn level_identity(&self) -> LevelIdentity {
        LevelIdentity {
            name: self.level.name.clone(),
            fingerprint: self.contents().fingerprint,
        }
    }

    pub(super) fn contents(&self) -> &Contents {
        self.inventory.0.get_or_init(|| {
            let (level, scene) = (&self.level, self.level.scene());
            let fixed = scene.solids().filter_map(|(_, solid)| solid.as_shape());
            let of_entities = level.entities.iter().flat_map(|entity| entity.shapes());
            Contents {
                fingerprint: fingerprint(level),
                entities: level.entities.iter().collect(),
                shapes: fixed.chain(of_entities).collect(),
            }
        })
    }
}

fn fingerprint(level: &Level) -> u64 {
    let mut digest = Digest::default();
    add_geometry(&mut digest, &level.pieces, &level.materials);
    digest.add(&(level.start.position, level.start.yaw, level.kill_plane()));
    digest.add(&(&level.settings.kit, level.settings.world_colour));
    for entity in &level.entities {
        let (settings, figure) = (entity.mechanism().settings(), entity.figure());
        digest.add(&(entity.class(), settings, &entity.common, entity.pose));
        add_geometry(&mut digest, &figure.pieces, &figure.materials);
    }
    digest.finish()
}

fn add_geometry(digest: &mut Digest, pieces: &[Piece], materials: &[Material]) {
    for piece in pieces.iter().filter(|piece| piece.role != Role::Decor) {
        digest.add(&(piece.role, piece.form));
        for (triangle, material) in piece.faces(materials) {
            digest.add(&(triangle, material.friction, material.grip));
        }
    }
}
