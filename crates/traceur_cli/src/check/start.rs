//! Whether a player can begin where the level says.

use traceur::level::{Found, Level};
use traceur::{EventKind, Who, combat};

use super::Report;
use super::standing::{Fault, Needs};
use crate::pilot::Pilot;

pub(super) fn lint(level: &Level, pilot: &Pilot, report: &mut Report) {
    let note = &level.start_note;
    if note.found == Found::Guessed {
        let guess = "the start is a guess, as the level has none that can be used";
        report.notes.push(guess.to_owned());
    }
    if let Some(fault) = start_fault(pilot) {
        report.warn(note.origin.as_ref(), fault);
    }
}

/// What is wrong with where the pilot stands, if anything. Platforms and closed doors count.
pub fn start_fault(pilot: &Pilot) -> Option<String> {
    let (feet, body) = (pilot.character().position, &pilot.player().tuning.body);
    let fault = Fault::of(&pilot.world, body, feet, Needs::Both);
    let fault = fault.or_else(|| dies_at_once(pilot.clone()).then_some(Fault::Deadly))?;
    Some(format!("the start at {feet:.2} {fault}"))
}

fn dies_at_once(mut pilot: Pilot) -> bool {
    pilot.step(pilot.character().neutral_input());
    let died = EventKind::Combat(combat::Event::Died);
    (pilot.world.events().iter())
        .any(|event| event.who == Who::Player(pilot.id) && event.kind == died)
}
