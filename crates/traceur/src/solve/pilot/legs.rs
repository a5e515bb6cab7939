//! Running, jumping and swimming toward a point.

use glam::{Vec2, Vec3, Vec3Swizzles};
use traceur_motion::tuning::AirStyle;
use traceur_motion::{Buttons, Character, Gait, Mode, Posture, Query};

use super::super::errand::{Manner, TakeOff};
use super::super::run::Run;
use super::{Wish, top_speed};

/// When braking it goes this fast for each metre that is left, per second.
const BRAKING: f32 = 7.0;

/// It jumps or crouches at what has held it up for this many seconds.
const BLOCKED_SECONDS: f32 = 0.08;

/// This many metres under the aim it no longer glides, since that only delays the end.
const HOPELESS_METRES: f32 = 4.0;

/// A flight that has lasted this many seconds is as settled as it will be.
const ENDLESS_SECONDS: f32 = 20.0;

#[derive(Clone, Copy)]
pub struct Goal {
    pub point: Vec3,
    /// Whether it is a corner of a path over the mesh, which needs no tricks.
    pub is_corner: bool,
    /// For how many seconds it has come no nearer.
    pub stalled: f32,
}

/// Timers are in seconds.
#[derive(Default)]
pub struct Legs {
    /// Since it left the ground, a wall or water.
    airborne: Option<f32>,
    since_jump: Option<f32>,
    since_apex: f32,
    blocked: f32,
    /// Whether the last thing under its feet was a wall.
    off_wall: bool,
    passed_wall: bool,
    crawling: bool,
}

impl Legs {
    pub fn airborne(&self) -> Option<f32> {
        self.airborne
    }

    pub fn is_blocked(&self) -> bool {
        self.blocked > BLOCKED_SECONDS
    }

    /// Whether an errand may end here.
    pub fn is_settled(&self, character: &Character) -> bool {
        character.ground.is_some()
            || matches!(character.mode, Mode::Swimming | Mode::Climbing)
            || self.airborne > Some(ENDLESS_SECONDS)
    }

    pub fn steer(&mut self, run: &Run, manner: &Manner, mut goal: Goal, wish: &mut Wish) {
        let (character, tuning, dt) = (run.character(), &run.player().tuning, run.world.dt());
        let flying = character.ground.is_none()
            && matches!(character.mode, Mode::Airborne(_) | Mode::Dashing(_));
        self.airborne = flying.then(|| self.airborne.unwrap_or(0.0) + dt);
        self.since_jump = self.since_jump.map(|time| time + dt);
        self.since_apex = if character.velocity.y > 0.0 {
            0.0
        } else {
            self.since_apex + dt
        };
        if !flying {
            self.off_wall = character.wall().is_some();
        }
        if let Some(wall) = manner.wall.filter(|_| !goal.is_corner && !self.passed_wall) {
            let offset = (wall - character.position).xz();
            self.passed_wall =
                self.off_wall || offset.length() < 1.5 * tuning.body.radius || goal.stalled > 0.5;
            goal.point = wall.with_y(goal.point.y.max(wall.y));
        }
        let offset = goal.point - character.position;
        let (way, distance) = offset.xz().normalize_and_length();
        let slow = character.velocity.xz().length() < 0.15 * tuning.ground.speed;
        self.blocked = if slow && distance > 0.3 {
            self.blocked + dt
        } else {
            0.0
        };
        wish.sight = if distance > 0.05 {
            offset.with_y(0.0)
        } else {
            character.facing()
        };

        match character.mode {
            Mode::Swimming => {
                (wish.sight, wish.stick) = (offset, way * offset.length().min(1.0));
                wish.buttons.set(
                    Buttons::JUMP,
                    offset.y > 0.0 && (self.is_blocked() || offset.y > distance),
                );
                wish.buttons.set(Buttons::CROUCH, offset.y < -distance);
            }
            Mode::Climbing => {
                (wish.sight, wish.stick) = (
                    character.facing().with_y(offset.y.signum()),
                    character.facing().xz(),
                );
                if goal.stalled > 0.3 && manner.take_off != TakeOff::Never {
                    wish.sight = offset.with_y(0.0);
                    self.jump(run, wish);
                }
            }
            Mode::WallRunning(wall) => {
                let along = wall.normal.xz().perp().normalize_or_zero();
                let along = along * along.dot(character.velocity.xz()).signum();
                (wish.sight, wish.stick) = (Vec3::new(along.x, 0.0, along.y), along);
                if wall.time > manner.wall_time || along.dot(way) < 0.5 && wall.time > 0.1 {
                    self.jump(run, wish);
                }
            }
            _ if flying => self.fly(run, manner, goal, wish),
            _ => self.walk(run, manner, goal, wish),
        }
        let wants_sprint = manner.sprints || self.off_wall;
        let sprint = tuning.sprint.as_ref().is_some_and(|sprint| sprint.toggle);
        keep(
            run,
            wish,
            Buttons::SPRINT,
            wants_sprint,
            sprint.then_some(character.gait == Gait::Sprint),
        );
    }

    fn jump(&mut self, run: &Run, wish: &mut Wish) {
        if wish.press(run, Buttons::JUMP) {
            (self.since_jump, self.since_apex, self.blocked) = (Some(0.0), 0.0, 0.0);
            self.off_wall = false;
        }
    }

    fn walk(&mut self, run: &Run, manner: &Manner, goal: Goal, wish: &mut Wish) {
        let (character, tuning) = (run.character(), &run.player().tuning);
        let offset = goal.point - character.position;
        let ((way, distance), velocity) =
            (offset.xz().normalize_and_length(), character.velocity.xz());
        let top = top_speed(tuning);
        let brakes = manner.brakes && !goal.is_corner || distance == 0.0;
        let tilt = if brakes {
            (distance * BRAKING / top).min(1.0)
        } else {
            1.0
        };
        // Leaning against a sideways drift tightens a turn, whatever the style of control.
        let drift = (velocity - way * velocity.dot(way)) / top;
        wish.stick = (way - 0.8 * drift).normalize_or_zero() * tilt * f32::from(distance > 0.0);
        self.since_jump = None;

        let at_edge = |seconds: f32| {
            let body = tuning.body;
            let ahead = character.position + character.velocity * seconds.max(run.world.dt());
            let down = Vec3::NEG_Y * (2.0 * body.step_height + body.radius);
            run.world
                .query(run.id)
                .ray(ahead + Vec3::Y * body.step_height, down)
                .is_none()
        };
        let leaps = !goal.is_corner
            && distance > 0.3
            && match manner.take_off {
                TakeOff::Never => false,
                TakeOff::AtEdge(lead) => lead >= 0.0 && at_edge(lead),
                TakeOff::Within(metres) => distance < metres || at_edge(0.0),
                TakeOff::Always => velocity.dot(way) > 0.8 * top || at_edge(0.0),
            };
        let beneath = !goal.is_corner && distance < 0.6 && offset.y > tuning.body.step_height;
        self.crawling |= manner.crawls && self.is_blocked() && !goal.is_corner;
        if leaps
            || beneath
            || self.is_blocked() && (!self.crawling || self.blocked > 4.0 * BLOCKED_SECONDS)
        {
            self.jump(run, wish);
        }
        let fast = velocity.dot(way) > 0.9 * top;
        let sliding = character.mode == Mode::Sliding && velocity.dot(way) > 0.7 * top;
        let crouches = self.crawling || manner.slides && (fast || sliding) && !goal.is_corner;
        crouch(run, wish, crouches);
        if manner.dash.is_some_and(|after| after < 0.0) && !goal.is_corner && fast && distance > top
        {
            wish.press(run, Buttons::DASH);
        }
    }

    fn fly(&mut self, run: &Run, manner: &Manner, goal: Goal, wish: &mut Wish) {
        let (character, tuning) = (run.character(), &run.player().tuning);
        let (offset, airborne) = (
            goal.point - character.position,
            self.airborne.unwrap_or(0.0),
        );
        let ((way, distance), velocity) =
            (offset.xz().normalize_and_length(), character.velocity.xz());
        let top = top_speed(tuning);

        // The speed at which falling freely would land on the aim.
        let (rising, gravity) = (character.velocity.y, tuning.gravity.falling);
        let clearance = rising * rising - 2.0 * gravity * offset.y;
        let time_left = (rising + clearance.max(0.0).sqrt()) / gravity;
        let needed = if clearance > 0.0 && time_left > 0.0 {
            distance / time_left
        } else {
            f32::INFINITY
        };
        let falls_short =
            !goal.is_corner && distance > 0.0 && needed > velocity.dot(way).max(0.0) + 0.5;
        let flat_out = velocity.length().max(top);
        let speed = if manner.brakes && !goal.is_corner {
            needed.min(flat_out)
        } else {
            flat_out
        };
        let wanted = way * speed * f32::from(distance > 0.0);
        wish.stick = match tuning.air.style {
            AirStyle::Instant | AirStyle::Approach(_) => (wanted / top).clamp_length_max(1.0),
            AirStyle::Accelerate(style)
                if manner.strafes && falls_short && velocity.normalize_or_zero().dot(way) > 0.9 =>
            {
                let (heading, speed) = velocity.normalize_and_length();
                let room = style.cap.unwrap_or(top) - style.acceleration * top * run.world.dt();
                let cosine = (room / speed).clamp(0.0, 1.0);
                let side = heading.perp() * heading.perp_dot(way).signum();
                heading * cosine + side * (1.0 - cosine * cosine).sqrt()
            }
            _ => Some(wanted - velocity)
                .filter(|error| error.length() > 0.5)
                .map_or(way, Vec2::normalize),
        };

        let helps = falls_short || !manner.brakes && !goal.is_corner;
        let glides = manner.glides && helps && offset.y < HOPELESS_METRES;
        let holds = self.since_jump.is_none_or(|time| time < manner.hold)
            && rising > 0.0
            && run.player().holds(Buttons::JUMP);
        wish.buttons.set(Buttons::JUMP, holds);
        wish.buttons.set(Buttons::GLIDE, glides);
        let late =
            matches!(manner.take_off, TakeOff::AtEdge(lead) if airborne >= -lead - run.world.dt());
        let first = self.since_jump.is_none()
            && (late || self.off_wall)
            && !goal.is_corner
            && distance > 0.3;
        let again = manner
            .air_jump
            .is_some_and(|delay| self.since_apex > delay || self.is_blocked() && rising < 0.0);
        if first || again && helps && offset.y < 3.0 * HOPELESS_METRES {
            self.jump(run, wish);
        }
        if helps
            && manner.dash.is_some_and(|after| airborne > after)
            && self.since_jump.is_some()
            && offset.y < HOPELESS_METRES
        {
            // A dash goes along the stick, so the stick leaves off steering for each press.
            if wish.press(run, Buttons::DASH) && !manner.strafes {
                wish.stick = way;
            }
        }
        if !manner.custom.0.is_empty() && airborne > manner.custom.1 {
            wish.sight = offset.with_y(offset.y.max(0.5 * distance));
            wish.buttons |= manner.custom.0;
        }
        let lands_sliding = manner.slides && rising < 0.0 && manner.take_off == TakeOff::Always;
        crouch(run, wish, lands_sliding || self.crawling);
    }
}

fn crouch(run: &Run, wish: &mut Wish, wanted: bool) {
    let toggles = run
        .player()
        .tuning
        .crouch
        .as_ref()
        .is_some_and(|crouch| crouch.toggle);
    let crouched = run.character().posture == Posture::Crouched;
    keep(
        run,
        wish,
        Buttons::CROUCH,
        wanted,
        toggles.then_some(crouched),
    );
}

/// Holds a button or not. If it is a toggle, whose state is given, presses it until that is right.
fn keep(run: &Run, wish: &mut Wish, button: Buttons, wanted: bool, toggled: Option<bool>) {
    match toggled {
        None => wish.buttons.set(button, wanted),
        Some(on) if on != wanted => _ = wish.press(run, button),
        Some(_) => {}
    }
}
