//! Each move's rules, through the public API.

mod classic;
mod climb;
mod control;
mod dash;
mod glide;
mod jump;
mod mantle;
mod properties;
mod run;
mod slide;
mod stance;
mod surf;
mod swim;
mod switches;
mod wall_jump;
mod wall_run;

use glam::{Mat3, Vec3, vec3};
use traceur_collide::{Aabb, Layers, Pose, Scene, Surface};
use traceur_motion::{Abilities, Buttons, Event, Input, Mode, PRESETS, Posture, SKIN};

use self::run::{AHEAD, Controls, IDLE, Run};
use crate::assert_near;
use crate::fixture::{RATES, Site, heading};

const JUMP: Buttons = Buttons::JUMP;
const CROUCH: Buttons = Buttons::CROUCH;
const SPRINT: Buttons = Buttons::SPRINT;
const DASH: Buttons = Buttons::DASH;
const GLIDE: Buttons = Buttons::GLIDE;

/// Every tick rate with each of `cases`.
fn sweep<T: Copy>(cases: impl IntoIterator<Item = T>) -> impl Iterator<Item = (T, f32)> {
    cases
        .into_iter()
        .flat_map(|case| RATES.map(|rate| (case, rate)))
}

fn presets() -> [&'static str; PRESETS.len()] {
    PRESETS.map(|(name, _)| name)
}

fn floor() -> Scene {
    Site::floor().scene()
}

/// A floor that ends at x = 0, over nothing.
fn cliff() -> Scene {
    Site::default()
        .block([-100.0, -50.0, -100.0], [0.0, 0.0, 100.0])
        .scene()
}

/// A long, tall wall on the right, whose face is at z = 0.6.
fn wall() -> Site {
    Site::default().block([-500.0, -500.0, 0.6], [500.0, 500.0, 2.0])
}

/// A box with this surface.
fn faced(min: [f32; 3], max: [f32; 3], surface: Surface) -> Scene {
    let (mut site, min, max) = (Site::default(), min.into(), max.into());
    site.0.convex(&Aabb { min, max }.triangles(), surface);
    site.scene()
}

/// The site, with a box of water or ladder.
fn with_volume(site: Site, layers: Layers, min: [f32; 3], max: [f32; 3]) -> Scene {
    let mut scene = site.scene();
    scene.insert(Site::default().block(min, max).solid().on(layers));
    scene.settle();
    scene
}
