//! Settings that are well formed, but cannot do what they seem to say.

use std::collections::BTreeSet;

use serde_json::Value;
use traceur::Entity;
use traceur::enemy::Spawner;
use traceur::level::Level;
use traceur::mechanism::Mention;
use traceur::mechanism::classes::{Door, Marker, Platform, Rotator, Teleporter};
use traceur::motion::Body;
use traceur::motion::file::printable;
use traceur::project::Stage;

use super::{Report, with_copies};

pub fn lint(stage: &Stage, report: &mut Report) {
    let tuning = serde_json::to_value(&*stage.tuning).unwrap_or_default();
    let mut markers = BTreeSet::new();
    for (entity, copies) in with_copies(&stage.level) {
        let name = entity.settings::<Marker>().and(entity.common.name.as_ref());
        let twin = name.filter(|&name| !markers.insert(name) || copies > 1);
        let aimless = entity.settings().filter(|it: &&Teleporter| it.to.is_none());
        let faults = [
            twin.map(|name| format!("is not the first called `{}`", printable(name))),
            entity.settings().and_then(path_fault),
            axis_fault(entity),
            aimless.map(|_| "has no `to`".to_owned()),
            ability_fault(entity, &tuning),
        ];
        for fault in faults.into_iter().flatten() {
            report.warn_of(entity, fault);
        }
    }
}

/// Past its budget a navmesh leaves out the ground that is furthest from anyone.
pub fn lint_navmesh(level: &Level, report: &mut Report) {
    let mut entities = level.entities.iter();
    if entities.any(|each| each.settings::<Spawner>().is_some())
        && !level.fits_navmesh(&Body::default())
    {
        let cause = "the level is too large for its navmesh; walking enemies find paths only near \
            the start and where they are placed";
        report.warn(None, cause);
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

fn ability_fault(entity: &Entity, tuning: &Value) -> Option<String> {
    let mut mentions = entity.mechanism().mentions().into_iter();
    let name = mentions.find_map(|mention| match mention {
        Mention::Ability(name) => Some(name),
        _ => None,
    })?;
    let absent = match &*name {
        "air_jump" => tuning["jump"]["air_jumps"].as_u64().unwrap_or(0) == 0,
        _ => tuning.get(&*name)?.is_null(),
    };
    absent.then(|| {
        format!(
            "gives `{}`, a move that the level's tuning lacks",
            printable(&name)
        )
    })
}
