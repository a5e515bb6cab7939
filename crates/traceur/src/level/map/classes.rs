//! Which entities are in the level, and what their brushes are.

use std::collections::{BTreeMap, BTreeSet};

use traceur_motion::file::{mistyped, printable};

use super::geometry::Brushes;
use super::parts::Entity;
use super::{STARTS, quake};
use crate::Registry;
use crate::level::Role;
use crate::level::draft::Draft;

/// The spawn flag of an entity that is absent on normal skill.
const NOT_ON_NORMAL_SKILL: i64 = 512;

/// Classes whose brushes are solid where they were drawn.
const SOLID: &str = "worldspawn func_group func_detail func_detail_wall func_detail_fence \
    func_wall func_static func_pendulum func_bossgate func_breakable func_explosive func_object \
    func_conveyor func_timer func_clock";

/// Classes whose brushes all have one role.
const ROLES: [(Role, &str); 3] = [
    (
        Role::Decor,
        "func_illusionary func_detail_illusionary func_illusionary_visblocker",
    ),
    (Role::Water, "func_water water"),
    (Role::Ladder, "func_ladder trigger_ladder ladder"),
];

/// Classes that add no geometry, by how their names begin. An episode gate is open in a new game.
const UNSEEN: &str = "trigger_ info_ light item_ weapon_ ammo_ key_ holdable_ monster_ misc_ \
    ambient_ path_ point_ target_ team_ trap_ shooter_ env_ event_ air_bubbles _skybox _decal \
    func_areaportal func_episodegate func_killbox func_monsterclip";

/// Classes of the games that are a slip away from one that the loader acts on.
const LOOKALIKES: &str = "info_player_start2";

/// What is made of the classes that are no mechanism. Each is worked out once.
#[derive(Default)]
pub struct Others(BTreeMap<String, (Brushes, Option<String>)>);

impl Others {
    /// What the brushes of an entity of this class are. It warns of an unknown or mistyped one.
    pub fn brushes(&mut self, draft: &mut Draft, entity: &Entity, class: String) -> Brushes {
        let entry = self.0.entry(class);
        let (brushes, warning) =
            entry.or_insert_with_key(|name| judge(name, &draft.loader.registry));
        if let Some(cause) = warning {
            draft.warn(Some(entity.offset), &*cause);
        }
        *brushes
    }
}

fn judge(name: &str, registry: &Registry) -> (Brushes, Option<String>) {
    let is_among = |names: &str| names.split(' ').any(|each| each == name);
    let acted_on = || quake::classes().chain(STARTS);
    let mut roles = ROLES.iter();
    if let Some(&(role, _)) = roles.find(|(_, names)| is_among(names)) {
        return (Brushes::Only(role), None);
    } else if is_among(SOLID) {
        return (Brushes::ByTexture, None);
    } else if acted_on().any(|each| each == name) || is_among(LOOKALIKES) {
        return (Brushes::Unseen, None);
    }
    let lists = ROLES.map(|(_, names)| names).into_iter().chain([SOLID]);
    let known = lists.flat_map(|names| names.split(' ')).chain(acted_on());
    let meant = mistyped(name, known.chain(registry.mechanisms.names()));
    let is_unseen = UNSEEN.split(' ').any(|start| name.starts_with(start));
    let warning = (meant.is_some() || !is_unseen).then(|| {
        let advice = meant.map(|meant| format!("; did you mean `{meant}`?"));
        let (name, advice) = (printable(name), advice.unwrap_or_default());
        format!("unknown entity class `{name}`{advice}")
    });
    match is_unseen {
        true => (Brushes::Unseen, warning),
        false => (Brushes::ByTexture, warning),
    }
}

/// The entities of a single-player game on normal skill, as the editor would export them.
pub fn present<'a, 'b>(
    entities: &'b [Entity<'a>],
    quake3: bool,
) -> impl Iterator<Item = &'b Entity<'a>> {
    let omitted = omitted_containers(entities);
    entities.iter().filter(move |entity| {
        let wrong_skill = entity.has_flag(NOT_ON_NORMAL_SKILL) && !quake3;
        !wrong_skill && entity.number("notsingle") == 0.0 && !omitted.contains(container(entity))
    })
}

/// The id of the TrenchBroom group or layer that holds an entity; empty for the default layer.
fn container<'a>(entity: &'a Entity) -> &'a str {
    match (entity.text("_tb_type"), entity.text("_tb_group")) {
        ("_tb_layer", _) => entity.text("_tb_id"),
        (_, "") => entity.text("_tb_layer"),
        (_, group) => group,
    }
}

/// The layers that are omitted from export, and the groups within them at any depth.
fn omitted_containers<'a>(entities: &'a [Entity]) -> BTreeSet<&'a str> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    let mut pending = Vec::new();
    for entity in entities {
        if entity.number("_tb_layer_omit_from_export") != 0.0 {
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
