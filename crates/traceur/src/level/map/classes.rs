//! Which entities are in the level, and what their brushes are.

use std::collections::{BTreeMap, BTreeSet};

use super::syntax::Entity;
use crate::level::Role;

/// The spawn flag of an entity that is absent on normal skill.
const NOT_ON_NORMAL_SKILL: i64 = 512;

/// Classes whose brushes are solid where they were drawn.
const SOLID: &str = "worldspawn func_group func_detail func_detail_wall func_detail_fence \
    func_wall func_static func_door func_door_secret func_door_rotating func_button func_plat \
    func_train func_rotating func_bobbing func_pendulum func_bossgate func_breakable \
    func_explosive func_object func_conveyor func_timer func_clock";

/// Classes that add no geometry, by how their names begin. An episode gate is open in a new game.
const UNSEEN: &str = "trigger_ info_ light item_ weapon_ ammo_ key_ holdable_ monster_ enemy misc_ \
    ambient_ path_ point_ target_ team_ trap_ shooter_ env_ event_ air_bubbles _skybox _decal \
    func_areaportal func_episodegate func_killbox func_monsterclip";

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    /// Its brushes are what their textures say.
    Geometry,
    /// Its brushes all have one role.
    Only(Role),
    /// It adds no geometry.
    Unseen,
}

impl Class {
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        Some(match name.as_str() {
            "func_illusionary" | "func_detail_illusionary" | "func_illusionary_visblocker" => {
                Self::Only(Role::Decor)
            }
            "func_water" | "water" => Self::Only(Role::Water),
            "func_ladder" | "trigger_ladder" | "ladder" => Self::Only(Role::Ladder),
            _ if SOLID.split(' ').any(|solid| solid == name) => Self::Geometry,
            _ if UNSEEN.split(' ').any(|start| name.starts_with(start)) => Self::Unseen,
            _ => return None,
        })
    }
}

/// The entities of a single-player game on normal skill, as the editor would export them.
pub fn present<'a, 'b>(
    entities: &'b [Entity<'a>],
    quake3: bool,
) -> impl Iterator<Item = &'b Entity<'a>> {
    let omitted = omitted_containers(entities);
    entities.iter().filter(move |entity| {
        let wrong_skill = integer(entity, "spawnflags") & NOT_ON_NORMAL_SKILL != 0 && !quake3;
        !wrong_skill && integer(entity, "notsingle") == 0 && !omitted.contains(container(entity))
    })
}

/// Quake reads what is not a number as zero.
fn integer(entity: &Entity, key: &str) -> i64 {
    entity.text(key).parse::<f64>().unwrap_or(0.0) as i64
}

/// The id of the TrenchBroom group or layer that holds an entity; empty for the default layer.
fn container<'a>(entity: &Entity<'a>) -> &'a str {
    match (entity.text("_tb_type"), entity.text("_tb_group")) {
        ("_tb_layer", _) => entity.text("_tb_id"),
        (_, "") => entity.text("_tb_layer"),
        (_, group) => group,
    }
}

/// The layers that are omitted from export, and the groups within them at any depth.
fn omitted_containers<'a>(entities: &[Entity<'a>]) -> BTreeSet<&'a str> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    let mut pending = Vec::new();
    for entity in entities {
        if integer(entity, "_tb_layer_omit_from_export") != 0 {
            pending.push(container(entity));
        } else if entity.text("_tb_type") == "_tb_group" {
            let siblings = groups.entry(container(entity)).or_default();
            siblings.push(entity.text("_tb_id"));
        }
    }
    let mut omitted = BTreeSet::new();
    while let Some(id) = pending.pop() {
        omitted.insert(id);
        pending.extend(groups.remove(id).unwrap_or_default());
    }
    omitted
}
