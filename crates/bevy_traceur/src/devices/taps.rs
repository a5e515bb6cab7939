//! Keeps a press that begins and ends within one frame.
//!
//! bevy_enhanced_input reads only what is down when it runs, so on a slow frame it would miss a
//! quick tap. Such buttons are held down while it reads, and let go again after.

use std::hash::Hash;

use bevy::{input::InputSystems, prelude::*};
use bevy_enhanced_input::EnhancedInputSystems;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Taps>().add_systems(
        PreUpdate,
        (
            (|| true)
                .pipe(set_taps)
                .after(InputSystems)
                .before(EnhancedInputSystems::Prepare),
            (|| false).pipe(set_taps).after(EnhancedInputSystems::Apply),
        ),
    );
}

#[derive(Resource, Default)]
struct Taps {
    keys: Vec<KeyCode>,
    mouse: Vec<MouseButton>,
    pads: Vec<(Entity, GamepadButton)>,
}

fn set_taps(
    In(down): In<bool>,
    mut taps: ResMut<Taps>,
    mut keys: ResMut<ButtonInput<KeyCode>>,
    mut mouse: ResMut<ButtonInput<MouseButton>>,
    mut pads: Query<(Entity, &mut Gamepad)>,
) {
    if down {
        let on_pads = pads
            .iter()
            .flat_map(|(entity, pad)| tapped(pad.digital()).map(move |button| (entity, button)));
        *taps = Taps {
            keys: tapped(&keys).collect(),
            mouse: tapped(&mouse).collect(),
            pads: on_pads.collect(),
        };
    }
    taps.keys.iter().for_each(|&key| set(&mut keys, key, down));
    taps.mouse
        .iter()
        .for_each(|&button| set(&mut mouse, button, down));
    for &(entity, button) in &taps.pads {
        if let Ok((_, mut pad)) = pads.get_mut(entity) {
            pad.analog_mut().set(button, f32::from(down));
        }
    }
}

trait Button: Copy + Eq + Hash + Send + Sync + 'static {}
impl<T: Copy + Eq + Hash + Send + Sync + 'static> Button for T {}

fn tapped<T: Button>(input: &ButtonInput<T>) -> impl Iterator<Item = T> {
    let pressed = input.get_just_pressed().copied();
    pressed.filter(|&button| !input.pressed(button))
}

fn set<T: Button>(input: &mut ButtonInput<T>, button: T, down: bool) {
    if down {
        input.press(button);
    } else {
        input.release(button);
    }
}
