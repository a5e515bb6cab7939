//! What every move has to hand during a tick.

use glam::Vec3;

use crate::maths::flat;
use crate::{
    Abilities, Body, Buttons, Character, Event, Flight, Input, Mode, Motor, Query, Report, Tuning,
};

/// A slower rise than this is rounding; in m/s.
const LEAST_RISE: f32 = 0.01;

/// One tick of one character.
pub struct Step<'a> {
    /// The character.
    pub character: &'a mut Character,
    /// Its tuning.
    pub tuning: &'a Tuning,
    /// Its body in the world, with the world's [`Query`].
    pub motor: Motor<'a>,
    /// The tick's length in seconds.
    pub dt: f32,
    /// The controls, with the stick no more than fully tilted.
    pub input: Input,
    /// The buttons that went down this tick.
    pub pressed: Buttons,
    /// The level unit direction of the view.
    pub facing: Vec3,
    /// The level direction asked for. Its length is the stick's tilt.
    pub wish: Vec3,
    events: &'a mut dyn FnMut(Event),
}

impl<'a> Step<'a> {
    pub(super) fn new(
        character: &'a mut Character,
        tuning: &'a Tuning,
        input: Input,
        dt: f32,
        query: &'a dyn Query,
        events: &'a mut dyn FnMut(Event),
    ) -> Self {
        let finite_or =
            |value: f32, otherwise: f32| if value.is_finite() { value } else { otherwise };
        let motor = Motor::new(
            &Body {
                height: character.height(tuning),
                ..tuning.body
            },
            character.up,
            query,
        );
        let [forward, right] =
            [input.forward, input.right].map(|axis| finite_or(axis, 0.0).clamp(-1.0, 1.0));
        let stick = glam::Vec2::new(forward, right).clamp_length_max(1.0);
        let steepest = 89_f32.to_radians();
        character.up = motor.up;
        character.yaw = finite_or(input.yaw, finite_or(character.yaw, 0.0));
        character.pitch =
            finite_or(input.pitch, finite_or(character.pitch, 0.0)).clamp(-steepest, steepest);
        let input = Input {
            forward: stick.x,
            right: stick.y,
            buttons: input.buttons,
            ..character.neutral_input()
        };
        let pressed = input.buttons - std::mem::replace(&mut character.held, input.buttons);
        let facing = character.facing();
        let wish = facing * input.forward + facing.cross(motor.up) * input.right;
        Self {
            character,
            tuning,
            motor,
            dt,
            input,
            pressed,
            facing,
            wish,
            events,
        }
    }

    /// Sends an event.
    pub fn emit(&mut self, event: Event) {
        (self.events)(event);
    }

    /// Whether the button is down.
    pub fn holds(&self, button: Buttons) -> bool {
        self.input.buttons.contains(button)
    }

    /// Changes mode, and says so.
    pub fn enter(&mut self, mode: Mode) {
        let before = std::mem::replace(&mut self.character.mode, mode);
        if std::mem::discriminant(&before) != std::mem::discriminant(&mode) {
            self.emit(Event::ModeChanged {
                from: before.name(),
                to: mode.name(),
            });
        }
    }

    /// The velocity without its part along `up`.
    pub fn level_velocity(&self) -> Vec3 {
        flat(self.character.velocity, self.motor.up)
    }

    /// The speed along `up`.
    pub fn rising(&self) -> f32 {
        self.character.velocity.dot(self.motor.up)
    }

    /// Whether it is on its way up, by more than rounding.
    pub(crate) fn is_rising(&self) -> bool {
        self.rising() > LEAST_RISE
    }

    /// Sets the velocity from its level part and its speed along `up`.
    pub fn set_velocity(&mut self, level: Vec3, rising: f32) {
        self.character.velocity = level + self.motor.up * rising;
    }

    /// The middle of the capsule.
    pub fn centre(&self) -> Vec3 {
        self.character.position + self.motor.up * (self.motor.body.height / 2.0)
    }

    /// Moves along the ground at the character's velocity for `dt` seconds.
    pub fn walk(&mut self, dt: f32) -> Report {
        let report = self.motor.walk(self.character, dt);
        self.note(&report);
        report
    }

    /// Moves through the air by `motion`.
    pub fn fly(&mut self, motion: Vec3, flight: Flight) -> Report {
        let report = self.motor.fly(self.character, motion, self.dt, flight);
        self.note(&report);
        report
    }

    /// An ability's settings, if the tuning has it and the character may use it.
    pub(crate) fn ability<T>(&self, settings: &'a Option<T>, ability: Abilities) -> Option<&'a T> {
        settings
            .as_ref()
            .filter(|_| self.character.abilities.contains(ability))
    }

    fn note(&mut self, report: &Report) {
        if report.stepped != 0.0 {
            self.emit(Event::Stepped {
                height: report.stepped,
            });
        }
        if let Some(wall) = report
            .wall
            .as_ref()
            .filter(|_| self.character.pushed != Vec3::ZERO)
        {
            let outward = flat(wall.normal, self.motor.up).normalize_or_zero();
            self.character.pushed -= outward * self.character.pushed.dot(outward).min(0.0);
        }
    }
}
