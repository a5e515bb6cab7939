//! The order of a character's step.

use super::{Character, Mode, Step};
use crate::maths::count_down;
use crate::moves::{
    air, climb, custom, dash, ground, jump, mantle, platform, slide, stance, swim, wall_run,
};
use crate::{Event, Input, Query, Tuning, Upset};

impl Character {
    /// Runs one tick of `dt` seconds. It allocates nothing.
    pub fn step(
        &mut self,
        tuning: &Tuning,
        input: Input,
        dt: f32,
        query: &dyn Query,
        events: &mut dyn FnMut(Event),
    ) {
        if !dt.is_normal() || dt < 0.0 {
            return;
        }
        let step = &mut Step::new(self, tuning, input, dt, query, events);

        // Catch up with the world.
        let upset = step.motor.recover(step.character);
        match upset {
            Some(Upset::Teleported) => step.emit(Event::Teleported),
            Some(Upset::Crushed(by)) => step.emit(Event::Crushed { by }),
            None => {}
        }
        let platform = platform::velocity(step);
        ground::notice(step, upset == Some(Upset::Teleported));
        let velocity_before = step.character.velocity;
        jump::listen(step);
        stance::update(step);

        // Begin moves, each able to replace the one before. A jump comes before friction, so one on
        // the landing tick loses no speed, and after the wall-run, which would erase it.
        swim::begin(step);
        climb::begin(step);
        slide::begin(step);
        wall_run::begin(step);
        jump::begin(step);
        dash::begin(step);
        custom::begin(step);

        // Move, in exactly one mode.
        match step.character.mode {
            Mode::Grounded => ground::run(step),
            Mode::Airborne(state) => air::run(step, state),
            Mode::Sliding => slide::run(step),
            Mode::WallRunning(state) => wall_run::run(step, state),
            Mode::Mantling(state) => mantle::run(step, state),
            Mode::Dashing(state) => dash::run(step, state),
            Mode::Swimming => swim::run(step),
            Mode::Climbing => climb::run(step),
            Mode::Custom(index) => custom::run(step, index),
        }

        platform::change(step, platform);
        platform::turn_view(step);
        let character = &mut *step.character;
        character.is_thrown &= matches!(character.mode, Mode::Airborne(_));
        count_down(&mut character.ladder_cooldown, dt);
        character.slide.elapse(dt);
        character.wall.elapse(dt);
        character.dashes.elapse(tuning, dt);
        character.acceleration = (character.velocity - velocity_before) / dt;
        step.motor.remember(character);
    }
}
