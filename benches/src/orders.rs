//! What each character is told to do on each tick. Orders take no notice of what happens, so
//! every contender gets the same ones.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use traceur::glam::Vec3;
use traceur::motion::{Buttons, Input};

use crate::contender::TICK_SECONDS;

/// How long a character keeps to one heading and one trick.
const SPELL_TICKS: Range<usize> = 30..90;
/// The fastest that it veers during a spell, in radians a second.
const TURN_RATE: f32 = 1.5;
/// How long a tapped button stays down.
const TAP_TICKS: usize = 6;

/// One character's order for one tick.
#[derive(Clone, Copy)]
pub struct Order {
    /// For a whole tick.
    pub input: Input,
    /// For a bare motor: the unit direction that `input` faces, worked out before the clock starts.
    pub heading: Vec3,
}

/// The orders for every tick, each with one order for each character.
pub fn script(characters: usize, ticks: usize) -> Vec<Vec<Order>> {
    let mut script = vec![Vec::new(); ticks];
    for character in 0..characters {
        let mut random = Pcg32::seed_from_u64(character as u64);
        let orders = std::iter::repeat_with(|| spell(&mut random)).flatten();
        for (tick, order) in script.iter_mut().zip(orders) {
            tick.push(order);
        }
    }
    script
}

fn spell(random: &mut Pcg32) -> Vec<Order> {
    let ticks = random.random_range(SPELL_TICKS);
    let first_yaw = random.random_range(0.0..TAU) - PI;
    let turn = random.random_range(-TURN_RATE..TURN_RATE) * TICK_SECONDS;
    let tricks = tricks();
    let [opening, held, midway] = tricks[random.random_range(0..tricks.len())];
    let order = |tick: usize| {
        let yaw = first_yaw + turn * tick as f32;
        let buttons = match tick {
            ..TAP_TICKS => opening,
            _ if (ticks / 2..ticks / 2 + TAP_TICKS).contains(&tick) => held | midway,
            _ => held,
        };
        let input = Input {
            forward: 1.0,
            yaw,
            buttons,
            ..Input::default()
        };
        let heading = Vec3::new(-yaw.sin(), 0.0, -yaw.cos());
        Order { input, heading }
    };
    (0..ticks).map(order).collect()
}

/// The buttons that open a spell, are held for the rest of it, and are tapped half-way through.
/// Wall-runs and mantles need no button: they happen wherever a jump meets a wall.
fn tricks() -> [[Buttons; 3]; 10] {
    let [none, sprint, jump] = [Buttons::NONE, Buttons::SPRINT, Buttons::JUMP];
    [
        [none, none, none],
        [none, none, none],
        [sprint, sprint, none],
        [sprint, sprint, none],
        [sprint, sprint, none],
        [sprint, sprint, Buttons::CROUCH], // a short slide
        [sprint, Buttons::CROUCH, none],   // a slide into a crouch
        [none, none, Buttons::DASH],       // a dash
        [sprint | jump, sprint, jump],     // a jump, then an air jump or a wall jump
        [jump, Buttons::GLIDE, none],      // a glide
    ]
}
