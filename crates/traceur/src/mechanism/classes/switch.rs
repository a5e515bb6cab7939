//! What buttons, levers, targets and plates have in common.

use traceur_motion::maths::count_down;

use crate::mechanism::{Event, Turn};

/// Switches a thing, audibly. Returns whether that changed anything.
pub(super) fn flip(on: bool, turn: &mut Turn) -> bool {
    let changed = turn.switch(on);
    if changed {
        turn.emit(Event::Switched { on });
    }
    changed
}

/// Spends a tick of a switch's time, and turns it off when none is left.
pub(super) fn time_out(left: &mut f32, turn: &mut Turn) {
    if turn.is_on() {
        count_down(left, turn.world.dt());
        flip(*left > 0.0, turn);
        turn.keep_ticking();
    }
}
