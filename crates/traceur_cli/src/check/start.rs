//! Whether a player can begin where the level says.

use glam::Vec3;
use traceur::collide::{Capsule, Filter, Layers};
use traceur::level::{COORDINATE_LIMIT_METRES, Found};
use traceur::mechanism::Origin;
use traceur::project::Stage;

use super::Report;
use crate::pilot::Pilot;

pub(super) fn lint(stage: &Stage, report: &mut Report) {
    let note = &stage.level.start_note;
    if note.found == Found::Guessed {
        let guess = "the start is a guess, as the level has none that can be used";
        report.notes.push(guess.to_owned());
    }
    // The loader's own warning gives the line, but knows nothing of nodes.
    let raised = note.origin.iter().filter(|_| note.found == Found::Raised);
    for origin in note.buried.iter().chain(raised) {
        if matches!(origin, Origin::Node(_)) {
            report.warn(Some(origin), "this start is inside a solid");
        }
    }
    let (world, id) = stage.begin();
    if let Some(fault) = start_fault(&Pilot { world, id }) {
        report.warn(note.origin.as_ref(), fault);
    }
}

/// What is wrong with where the pilot stands, if anything. Platforms and closed doors count.
pub fn start_fault(pilot: &Pilot) -> Option<String> {
    let feet = pilot.player().character.position;
    standing_fault(pilot, feet, true).map(|fault| format!("the start at {feet:.2} {fault}"))
}

/// What would be wrong if the pilot's feet were here.
pub(super) fn standing_fault(pilot: &Pilot, feet: Vec3, needs_floor: bool) -> Option<&'static str> {
    let world = &pilot.world;
    let (body, scene) = (&pilot.player().tuning.body, world.scene());
    // Feet set on a slope or beside a stair overlap a little, and are eased out unnoticed.
    let slack = body.radius / 2.0;
    let core = Capsule::standing(
        feet + Vec3::Y * slack,
        Vec3::Y,
        body.radius - slack,
        body.height - 2.0 * slack,
    );
    let footing = Filter::only(Layers::SOLID | Layers::WATER | Layers::LADDER);
    let fall = Vec3::NEG_Y * (feet.y - world.kill_plane()).min(2.0 * COORDINATE_LIMIT_METRES);
    let whole = Capsule::standing(feet, Vec3::Y, body.radius, body.height);
    let fault = if scene.overlaps(core, Filter::only(Layers::SOLID)) {
        "is inside a solid"
    } else if feet.y < world.kill_plane() {
        "is below the kill plane"
    } else if needs_floor
        && !scene.overlaps(whole, footing)
        && scene.sweep(whole, fall, footing).is_none()
    {
        "is over nothing"
    } else {
        return None;
    };
    Some(fault)
}
