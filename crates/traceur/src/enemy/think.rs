//! The order of an enemy's turn.

use std::sync::Arc;

use super::definition::Transition;
use super::{Effort, Event, Intent, Moment, Turn, cover, senses};

/// Returns where the enemy wants to go.
pub(super) fn think(turn: &mut Turn) -> Intent {
    senses::update(turn);
    cover::review(turn);
    turn.enemy_mut().wind_up = None;
    let intent = if turn.has_come(turn.enemy().steadied) {
        change_state(turn);
        behave(turn)
    } else {
        Intent::Stay
    };
    if turn.claim.is_none() {
        turn.give_up_token();
    }
    intent
}

/// Takes at most one transition a turn, so that no ring of them can run for ever.
fn change_state(turn: &mut Turn) {
    let (definition, current) = (turn.definition, turn.enemy().state);
    let from = definition.state(current);
    if std::mem::take(&mut turn.enemy_mut().newborn) {
        from.enter.iter().for_each(|action| turn.run(action));
        return turn.stay_awake();
    }
    let from_any = definition
        .transitions
        .iter()
        .filter(|way| way.to != current);
    let is_open = |way: &&Transition| {
        let mut conditions = way.conditions.iter();
        conditions.all(|(condition, answer)| turn.run(condition) == *answer)
    };
    let Some(way) = from_any.chain(&from.transitions).find(is_open) else {
        return;
    };
    let to = definition.state(way.to);
    if !Arc::ptr_eq(&from.abilities, &to.abilities) {
        turn.world.interrupt(turn.id);
    }
    // It may be about to fall, or to fly.
    turn.enemy_mut().drive.resting &= from.hovers == to.hovers;
    from.exit.iter().for_each(|action| turn.run(action));
    let now = Moment(turn.world.tick);
    let enemy = turn.enemy_mut();
    (enemy.state, enemy.entered, enemy.arrived) = (way.to, now, false);
    turn.emit(Event::ChangedState {
        state: to.name.clone(),
    });
    to.enter.iter().for_each(|action| turn.run(action));
    // The new state's transitions have yet to say what they are waiting for.
    turn.stay_awake();
}

fn behave(turn: &mut Turn) -> Intent {
    let state = turn.definition.state(turn.enemy().state);
    let mut intent = turn.run(&state.movement);
    cover::leave_for(turn, intent);
    for ability in state.abilities.iter() {
        if turn.enemy().gone {
            break;
        }
        let Effort { wind_up, stands } = turn.run(ability);
        let enemy = turn.enemy_mut();
        if wind_up > enemy.wind_up {
            enemy.wind_up = wind_up;
        }
        if stands && intent != Intent::Arrived {
            intent = Intent::Stay;
        }
    }
    turn.enemy_mut().interrupted = false;
    intent
}
