//! Turns an errand into inputs, a tick at a time.

mod hands;
mod legs;

use glam::{Vec2, Vec3, Vec3Swizzles};
use traceur_motion::{Buttons, Character, Input, Tuning};

use self::hands::Hands;
use self::legs::Legs;
use super::errand::{Errand, Leg};
use super::run::Run;

/// No errand lasts longer, in seconds.
const LONGEST_SECONDS: f32 = 40.0;

/// How far from the aim the navmesh is searched for a place to leap from, in metres.
const LEAP_METRES: f32 = 60.0;

/// How far before the mesh's end it turns for an aim that is off the mesh, in metres.
const RUN_UP_METRES: f32 = 2.5;

/// A corner or an aim this near in plan, in metres, has been reached.
const NEAR_METRES: f32 = 0.3;

/// Something that has come no nearer for this many seconds is given up, or for longer if a door or
/// a lift may yet clear the way.
const STALLED_SECONDS: [f32; 2] = [0.6, 1.8];

/// What the pilot wants on one tick.
#[derive(Default)]
struct Wish {
    /// The level direction to move in, whose length is the stick's tilt.
    stick: Vec2,
    /// The way to look.
    sight: Vec3,
    buttons: Buttons,
}

impl Wish {
    /// Presses a button, letting it go first if it is down. Returns whether this tick is the press.
    fn press(&mut self, run: &Run, button: Buttons) -> bool {
        let fresh = !run.player().holds(button);
        self.buttons.set(button, fresh);
        fresh
    }

    fn input(&self, character: &Character) -> Input {
        let level = self.sight.xz();
        let ahead = level.normalize_or(character.facing().xz());
        Input {
            forward: self.stick.dot(ahead),
            right: self.stick.dot(ahead.perp()),
            yaw: libm::atan2f(-ahead.x, -ahead.y),
            pitch: libm::atan2f(self.sight.y, level.length()).clamp(-1.55, 1.55),
            buttons: self.buttons,
        }
    }
}

pub struct Pilot {
    errand: Errand,
    /// The corners that are still ahead, the next one last.
    corners: Vec<Vec3>,
    /// Where it was when it turned toward the next corner or the aim.
    turned_at: Vec3,
    legs: Legs,
    hands: Hands,
    /// In seconds: since it began, since the last corner, and since it last came nearer.
    time: f32,
    straight: f32,
    stalled: f32,
    nearest: f32,
    arrived: bool,
}

impl Pilot {
    pub fn new(errand: Errand, run: &Run) -> Self {
        let feet = run.character().position;
        let corners = errand.by_mesh.then(|| corners(run, errand.aim)).flatten();
        Self {
            errand,
            corners: corners.unwrap_or_default(),
            turned_at: feet,
            legs: Legs::default(),
            hands: Hands::new(&errand),
            time: 0.0,
            straight: 0.0,
            stalled: 0.0,
            nearest: f32::INFINITY,
            arrived: false,
        }
    }

    /// Plays a leg again, giving each input to `note`.
    pub fn repeat(leg: &Leg, run: &mut Run, mut note: impl FnMut(Input, &mut Run)) {
        let mut pilot = Self::new(leg.errand, run);
        for _ in 0..leg.ticks {
            let Some(input) = pilot.input(run) else { break };
            run.step(input);
            note(input, run);
        }
    }

    /// The next input, or `None` once the errand is done or has failed.
    pub fn input(&mut self, run: &Run) -> Option<Input> {
        let (character, dt) = (run.character(), run.world.dt());
        self.time += dt;
        let mut wish = Wish::default();
        let setting_off = self.time > self.errand.delay;
        let target = if setting_off {
            self.advance(run)
        } else {
            character.position
        };
        let stopping = self.hands.has_stopped() || !setting_off;
        let goal = legs::Goal {
            point: if stopping { character.position } else { target },
            is_corner: !self.corners.is_empty(),
            stalled: self.stalled,
        };
        self.legs.steer(run, &self.errand.manner, goal, &mut wish);
        if stopping {
            self.stalled = 0.0;
        }
        let spent = self.stalled > STALLED_SECONDS[usize::from(!run.world.is_at_rest())]
            || self.straight > self.errand.patience;
        let situation = hands::Situation {
            arrived: self.arrived || spent,
            stalled: self.stalled > 0.0 && self.legs.is_blocked(),
            airborne: self.legs.airborne(),
        };
        let busy = self.hands.work(run, &self.errand, situation, &mut wish);
        let done = setting_off && !busy && self.legs.is_settled(character);
        (!done && self.time < LONGEST_SECONDS).then(|| wish.input(character))
    }

    /// Notes the way made, and gives the point to go to now.
    fn advance(&mut self, run: &Run) -> Vec3 {
        let (character, dt) = (run.character(), run.world.dt());
        let feet = character.position;
        let stride = character.velocity.xz().length() * dt;
        let is_past = |from: Vec3, point: Vec3| {
            let offset = (point - feet).xz();
            let behind = offset.dot((point - from).xz()) < 0.0 && offset.length() < 1.5;
            offset.length() < NEAR_METRES.max(stride) || behind
        };
        while let Some(&corner) = self.corners.last()
            && is_past(self.turned_at, corner)
        {
            self.corners.pop();
            (self.turned_at, self.nearest) = (feet, f32::INFINITY);
        }
        let target = self.corners.last().copied().unwrap_or(self.errand.aim);
        if self.corners.is_empty() {
            self.straight += dt;
            let level = (target.y - feet.y).abs() < run.player().tuning.body.height;
            self.arrived |= level && is_past(self.turned_at, target);
        }
        let distance = target.distance(feet);
        self.stalled += dt;
        if distance < self.nearest - 0.05 {
            (self.nearest, self.stalled) = (distance, 0.0);
        }
        target
    }
}

/// The way toward `aim`, last corner first: through open doors if it can, else through closed ones.
fn corners(run: &Run, aim: Vec3) -> Option<Vec<Vec3>> {
    let navigator = run.world.navigator(&run.player().tuning.body);
    let mesh = navigator.mesh();
    let from = mesh.under(run.character().position)?;
    let beneath = mesh
        .under(aim)
        .filter(|&to| mesh.island(to) == mesh.island(from));
    let to = beneath.or_else(|| mesh.snap_within(from, aim, LEAP_METRES))?;
    let path = navigator
        .path(from, to)
        .or_else(|| navigator.unbarred().path(from, to))?;
    let mut corners = path.points;
    if beneath.is_none_or(|spot| spot.point.distance(aim) > 0.5) {
        let last = corners.pop()?;
        let before = *corners.last()?;
        corners.push(last + (before - last).clamp_length_max(RUN_UP_METRES));
    }
    corners.reverse();
    corners.pop();
    Some(corners)
}

/// The fastest that it runs.
pub fn top_speed(tuning: &Tuning) -> f32 {
    tuning
        .sprint
        .as_ref()
        .map_or(tuning.ground.speed, |sprint| sprint.speed)
}
