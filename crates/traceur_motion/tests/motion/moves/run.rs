//! A character in a scene, and the controls to drive it.

use glam::Vec3;
use traceur_collide::{Capsule, Filter, Layers, Pose, Scene, SolidId};
use traceur_motion::{Buttons, Character, Event, Input, Tuning};

/// No test waits longer than this for something to happen, in seconds.
const PATIENCE: f32 = 20.0;

/// No controls, facing +x. So the right hand is toward +z.
pub const IDLE: Input = Input {
    forward: 0.0,
    right: 0.0,
    yaw: -std::f32::consts::FRAC_PI_2,
    pitch: 0.0,
    buttons: Buttons::NONE,
};

/// Forward, along +x.
pub const AHEAD: Input = Input {
    forward: 1.0,
    ..IDLE
};

/// Variations on an input.
pub trait Controls {
    /// With these buttons down too.
    fn with(self, buttons: Buttons) -> Input;
    /// Facing `degrees` from +x toward +z.
    fn facing(self, degrees: f32) -> Input;
    /// Looking `degrees` up.
    fn pitched(self, degrees: f32) -> Input;
    /// With the stick here.
    fn stick(self, forward: f32, right: f32) -> Input;
}

impl Controls for Input {
    fn with(mut self, buttons: Buttons) -> Input {
        self.buttons |= buttons;
        self
    }

    fn facing(mut self, degrees: f32) -> Input {
        self.yaw = IDLE.yaw - degrees.to_radians();
        self
    }

    fn pitched(mut self, degrees: f32) -> Input {
        self.pitch = degrees.to_radians();
        self
    }

    fn stick(mut self, forward: f32, right: f32) -> Input {
        (self.forward, self.right) = (forward, right);
        self
    }
}

/// A preset's name, then any changes as `key=value`, separated by spaces.
pub fn tuning(words: &str) -> Tuning {
    let mut words = words.split(' ');
    let preset = words.next().unwrap();
    Tuning::load(preset, &words.map(String::from).collect::<Vec<_>>()).unwrap()
}

/// A character on the move. It dereferences to the character.
#[derive(Clone)]
pub struct Run {
    pub character: Character,
    pub tuning: Tuning,
    pub scene: Scene,
    pub dt: f32,
    /// Every event so far.
    pub events: Vec<Event>,
    /// The character after each tick so far.
    pub path: Vec<Character>,
    extra_yaw: f32,
    /// Names the case in a failure.
    case: String,
}

impl Run {
    /// At rest at the origin, with the [`tuning`] that `words` give.
    pub fn new(words: &str, scene: &Scene, rate: f32) -> Self {
        Self {
            character: Character::new(Vec3::ZERO, IDLE.yaw),
            tuning: tuning(words),
            scene: scene.clone(),
            dt: 1.0 / rate,
            events: Vec::new(),
            path: Vec::new(),
            extra_yaw: 0.0,
            case: format!("{words} at {rate} Hz"),
        }
    }

    /// Starting here.
    pub fn at(mut self, position: impl Into<Vec3>) -> Self {
        self.position = position.into();
        self
    }

    /// Starting at this velocity.
    pub fn moving(mut self, velocity: impl Into<Vec3>) -> Self {
        self.velocity = velocity.into();
        self
    }

    /// A fresh start from here, with the level, `up` and the controls all put at `pose`.
    pub fn turned(&self, pose: Pose) -> Self {
        let mut run = self.clone();
        run.character = Character::new(pose.apply(self.position), self.yaw);
        (run.velocity, run.up) = (pose.rotation * self.velocity, pose.rotation * Vec3::Y);
        run.abilities = self.abilities;
        let ahead = run.frame().transpose() * pose.rotation * -Vec3::Z;
        run.extra_yaw = f32::atan2(-ahead.x, -ahead.z);
        let everywhere = Capsule::sphere(Vec3::ZERO, 1000.0);
        self.scene
            .contacts(everywhere, Filter::only(Layers::ALL), |contact| {
                if let SolidId::Scene(key) = contact.solid {
                    run.scene.set_pose(key, pose);
                }
            });
        run.scene.settle();
        run
    }

    pub fn tick(&mut self, mut input: Input) {
        input.yaw += self.extra_yaw;
        let events = &mut |event| self.events.push(event);
        self.character
            .step(&self.tuning, input, self.dt, &self.scene, events);
        self.scene.settle();
        self.path.push(self.character.clone());
    }

    /// Holds an input for the nearest whole number of ticks.
    pub fn hold(&mut self, input: Input, seconds: f32) {
        for _ in 0..(seconds / self.dt).round() as usize {
            self.tick(input);
        }
    }

    /// Holds an input until the end of a tick at which `done` holds. Returns how long that took.
    #[track_caller]
    pub fn until(&mut self, input: Input, done: impl Fn(&Character) -> bool) -> f32 {
        for tick in 1..(PATIENCE / self.dt) as usize {
            self.tick(input);
            if done(self) {
                return tick as f32 * self.dt;
            }
        }
        panic!("it never happened; {self}");
    }

    /// Holds an input until the mode has this name. Returns how long that took.
    #[track_caller]
    pub fn until_mode(&mut self, input: Input, name: &str) -> f32 {
        self.until(input, |character| character.mode.name() == name)
    }

    /// Forgets the events and the path so far.
    pub fn forget(&mut self) {
        self.events.clear();
        self.path.clear();
    }

    /// The level speed.
    pub fn speed(&self) -> f32 {
        self.velocity.with_y(0.0).length()
    }

    /// The level direction of travel, in degrees from +x toward +z.
    pub fn course(&self) -> f32 {
        self.velocity.z.atan2(self.velocity.x).to_degrees()
    }

    /// The greatest height of the feet so far.
    pub fn highest(&self) -> f32 {
        let heights = self.path.iter().map(|past| past.position.y);
        heights.fold(f32::MIN, f32::max)
    }

    /// How many events so far were of this `kind`, as traces spell it.
    pub fn count(&self, kind: &str) -> usize {
        let is_kind = |event: &&Event| serde_json::to_value(event).unwrap()["kind"] == kind;
        self.events.iter().filter(is_kind).count()
    }

    /// The modes that ticks have ended in, without repeats.
    pub fn modes(&self) -> Vec<&'static str> {
        let mut names: Vec<_> = self.path.iter().map(|past| past.mode.name()).collect();
        names.dedup();
        names
    }
}

impl std::ops::Deref for Run {
    type Target = Character;

    fn deref(&self) -> &Character {
        &self.character
    }
}

impl std::ops::DerefMut for Run {
    fn deref_mut(&mut self) -> &mut Character {
        &mut self.character
    }
}

impl std::fmt::Display for Run {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (position, velocity) = (self.position, self.velocity);
        let modes = self.modes();
        let last = &modes[modes.len().saturating_sub(8)..];
        write!(
            out,
            "{}: {last:?} at {position:.3} going {velocity:.3}",
            self.case
        )
    }
}
