//! Settings that are well formed, but cannot do what they seem to say.

use std::collections::BTreeSet;

use glam::Vec3;
use traceur::mechanism::Mention;
use traceur::mechanism::classes::{Checkpoint, Door, Marker, Platform, Rotator, Teleporter};
use traceur::motion::Tuning;
use traceur::motion::file::printable;
use traceur::project::Stage;
use traceur::{Entity, Hue};

use super::Report;
use super::start::standing_fault;
use crate::pilot::Pilot;

pub(super) fn lint(stage: &Stage, report: &mut Report) {
    let (world, id) = stage.begin();
    let (mut pilot, mut markers) = (Pilot { world, id }, BTreeSet::new());
    for entity in &stage.level.entities {
        let name = entity.settings::<Marker>().and(entity.common.name.as_ref());
        let twin = name.filter(|&name| !markers.insert(name));
        let faults = [
            twin.map(|name| format!("is not the first called `{}`", printable(name))),
            entity.settings().and_then(path_fault),
            axis_fault(entity),
            arrival_fault(entity, &mut pilot),
            ability_fault(entity, &stage.tuning),
        ];
        for fault in faults.into_iter().flatten() {
            report.warn(
                Some(&entity.origin),
                format!("this `{}` {fault}", entity.class()),
            );
        }
    }
}

fn path_fault(platform: &Platform) -> Option<String> {
    let last = platform.path.len() + platform.via.len();
    let named = platform.stops.iter().chain([&platform.loop_to]).max()?;
    if platform.via.is_empty() && platform.path.iter().all(|point| point.0 == [0.0; 3]) {
        Some("has a path of no length".to_owned())
    } else {
        (*named > last).then(|| format!("names waypoint {named}, but its last is {last}"))
    }
}

fn axis_fault(entity: &Entity) -> Option<String> {
    let door = entity.settings().map(|door: &Door| door.axis);
    let axis = door.or(entity.settings().map(|rotator: &Rotator| rotator.axis))?;
    (axis == [0.0; 3]).then(|| "has an `axis` with no direction".to_owned())
}

/// A player may be teleported into the air, but not respawned over nothing.
fn arrival_fault(entity: &Entity, pilot: &mut Pilot) -> Option<String> {
    let checkpoint = entity.settings::<Checkpoint>();
    let to = match checkpoint {
        Some(checkpoint) => &checkpoint.to,
        None => &entity.settings::<Teleporter>()?.to,
    };
    let feet: Vec3 = match to {
        Some(name) => {
            pilot
                .world
                .thing(*pilot.world.named(name).first()?)?
                .pose()
                .translation
        }
        None if checkpoint.is_some() => entity.pose.translation,
        None => return Some("has no `to`".to_owned()),
    };
    // The floor there may belong to any colour.
    let mut faults = Hue::ALL.into_iter().map(|hue| {
        pilot.world.set_colour(Some(hue), None);
        standing_fault(pilot, feet, checkpoint.is_some())
    });
    let fault = faults.try_fold("", |_, fault| fault)?;
    Some(format!("puts a player at {feet:.2}, which {fault}"))
}

fn ability_fault(entity: &Entity, tuning: &Tuning) -> Option<String> {
    let mut mentions = entity.mechanism().mentions().into_iter();
    let name = mentions.find_map(|mention| match mention {
        Mention::Ability(name) => Some(name),
        _ => None,
    })?;
    let absent = match &*name {
        "air_jump" => tuning.jump.is_none_or(|jump| jump.air_jumps == 0),
        _ => serde_json::to_value(tuning).ok()?.get(&*name)?.is_null(),
    };
    absent.then(|| {
        format!(
            "gives `{}`, a move that the level's tuning lacks",
            printable(&name)
        )
    })
}
