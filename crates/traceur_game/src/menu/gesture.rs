//! What hands do, in the order that they did it, so that a slow frame loses and merges nothing.

use std::time::Duration;

use bevy::{
    input::{gamepad::GamepadEvent, mouse::MouseScrollUnit},
    prelude::*,
    ui::UiGlobalTransform,
    window::WindowEvent,
};
use bevy_traceur::Switch;

/// A stick counts as pressed beyond the first tilt, and until it is back within the second.
const TILTS: (f32, f32) = (0.6, 0.35);
/// A touchpad's scrolling that counts as one notch of a wheel, in pixels.
const NOTCH: f32 = 40.0;
/// What is held repeats after the first of these, and then at the second.
const REPEAT: (Duration, Duration) = (Duration::from_millis(400), Duration::from_millis(80));
/// A frame counts for no more than this, so that a stall does not make a tap repeat.
const LONGEST_FRAME: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug)]
pub enum Gesture {
    Press(Switch),
    /// It is still held.
    Repeat(Switch),
    /// The pointer has moved onto this row.
    Point(usize),
    /// The left button is down on this row's dial, this share of the way along it.
    Drag(usize, f32),
    /// The left button has come up, over this row or over none.
    Click(Option<usize>),
    /// Another window has taken the focus.
    Depart,
}

/// On the node that shows a row.
#[derive(Component)]
pub struct RowNode(pub usize);

/// On the node that shows a row's dial.
#[derive(Component)]
pub struct DialNode(pub usize);

type Placed<'w, 's, T> = Query<
    'w,
    's,
    (
        &'static T,
        &'static ComputedNode,
        &'static UiGlobalTransform,
    ),
>;

#[derive(Default)]
pub struct Hands {
    gestures: Vec<Gesture>,
    /// The gamepad's buttons and sticks that are down.
    down: Vec<Switch>,
    /// The last press, while it lasts, and the time until it repeats.
    held: Option<(Switch, Duration)>,
    /// In physical pixels.
    pointer: Option<Vec2>,
    /// The row whose dial the left button went down on.
    dragged: Option<usize>,
    /// In notches.
    scrolled: f32,
    is_focused: bool,
}

impl Hands {
    fn set(&mut self, switch: Switch, is_down: bool) {
        if is_down {
            self.gestures.push(Gesture::Press(switch));
            self.held = Some((switch, REPEAT.0));
        } else {
            self.held.take_if(|held| held.0 == switch);
        }
    }

    /// A gamepad reports every change of depth, and not only presses.
    fn set_if_changed(&mut self, switch: Switch, is_down: bool) {
        if self.down.contains(&switch) != is_down {
            self.down.retain(|&other| other != switch);
            self.down.extend(is_down.then_some(switch));
            self.set(switch, is_down);
        }
    }

    fn take_pad(&mut self, event: &GamepadEvent) {
        match event {
            GamepadEvent::Button(it) => {
                self.set_if_changed(Switch::Pad(it.button), it.state.is_pressed());
            }
            GamepadEvent::Axis(it) => {
                for sign in [1.0, -1.0] {
                    let switch = Switch::Stick(it.axis, sign);
                    let was_down = self.down.contains(&switch);
                    let enough = if was_down { TILTS.1 } else { TILTS.0 };
                    self.set_if_changed(switch, it.value * sign > enough);
                }
            }
            GamepadEvent::Connection(_) => (self.down, self.held) = default(),
        }
    }

    fn scroll(&mut self, notches: f32) {
        self.scrolled += notches;
        if self.scrolled.abs() >= 1.0 {
            let wheel = Switch::Wheel(self.scrolled.signum());
            self.gestures.push(Gesture::Press(wheel));
            self.scrolled = 0.0;
        }
    }

    fn repeat(&mut self, frame: Duration) {
        if let Some((switch, wait)) = &mut self.held {
            *wait = wait.saturating_sub(frame.min(LONGEST_FRAME));
            if wait.is_zero() {
                *wait = REPEAT.1;
                self.gestures.push(Gesture::Repeat(*switch));
            }
        }
    }

    fn under<'a, T: Component>(&self, nodes: &'a Placed<T>) -> Option<&'a T> {
        let (pointer, mut nodes) = (self.pointer?, nodes.iter());
        let found = nodes.find(|(_, node, place)| node.contains_point(**place, pointer));
        found.map(|found| found.0)
    }

    fn drag(&mut self, dials: &Placed<DialNode>) -> Option<()> {
        let (dial, node, &place) = dials.iter().find(|it| Some(it.0.0) == self.dragged)?;
        let share = node.normalize_point(place, self.pointer?)?.x + 0.5;
        self.gestures.push(Gesture::Drag(dial.0, share));
        Some(())
    }
}

pub fn read(
    (mut events, mut pads): (MessageReader<WindowEvent>, MessageReader<GamepadEvent>),
    (time, windows): (Res<Time<Real>>, Query<&Window>),
    (rows, dials): (Placed<RowNode>, Placed<DialNode>),
    mut hands: Local<Hands>,
) -> Vec<Gesture> {
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(key) if !key.repeat => {
                hands.set(Switch::Key(key.key_code), key.state.is_pressed());
            }
            WindowEvent::MouseButtonInput(click) => {
                hands.set(Switch::Mouse(click.button), click.state.is_pressed());
                if click.button == MouseButton::Left && click.state.is_pressed() {
                    hands.dragged = hands.under(&dials).map(|dial| dial.0);
                    hands.drag(&dials);
                } else if click.button == MouseButton::Left {
                    let was_dragging = hands.dragged.take().is_some();
                    let row = hands.under(&rows).filter(|_| !was_dragging);
                    hands.gestures.push(Gesture::Click(row.map(|row| row.0)));
                }
            }
            WindowEvent::CursorMoved(moved) => {
                let scale = windows.get(moved.window).map_or(1.0, Window::scale_factor);
                let before = hands.pointer.replace(moved.position * scale);
                // A pointer that only appears, as a window opens under it, points at nothing.
                let has_moved = before.is_some() && before != hands.pointer;
                if hands.drag(&dials).is_none() && has_moved {
                    let row = hands.under(&rows).map(|row| Gesture::Point(row.0));
                    hands.gestures.extend(row);
                }
            }
            WindowEvent::MouseWheel(wheel) => hands.scroll(match wheel.unit {
                MouseScrollUnit::Line => wheel.y,
                MouseScrollUnit::Pixel => wheel.y / NOTCH,
            }),
            WindowEvent::WindowFocused(window) => {
                let was_focused = std::mem::replace(&mut hands.is_focused, window.focused);
                if was_focused && !window.focused {
                    (hands.held, hands.dragged) = default();
                    hands.gestures.push(Gesture::Depart);
                }
            }
            _ => {}
        }
    }
    pads.read().for_each(|event| hands.take_pad(event));
    hands.repeat(time.delta());
    std::mem::take(&mut hands.gestures)
}
