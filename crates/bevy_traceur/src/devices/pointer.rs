//! Captures the mouse pointer while the game is being played.

use bevy::{
    input::mouse::AccumulatedMouseMotion,
    prelude::*,
    window::{CursorGrabMode, CursorOptions, PrimaryWindow, RawHandleWrapper},
};
use bevy_enhanced_input::prelude::ActionSources;
use raw_window_handle::RawWindowHandle;

use super::Controls;

/// The pointer is captured while a player has mouse look, unless the game is paused, the window
/// has lost focus, or this says otherwise. A free pointer plays no part in the game.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Pointer {
    /// Frees it, for a menu or the tuning panel.
    pub free: bool,
}

pub(super) fn capture(
    pointer: Res<Pointer>,
    time: Res<Time<Virtual>>,
    controls: Query<&Controls>,
    window: Single<(&Window, &mut CursorOptions), With<PrimaryWindow>>,
    mut sources: ResMut<ActionSources>,
) {
    let (window, mut cursor) = window.into_inner();
    let wanted = controls.iter().any(|controls| controls.mouse_look);
    let captured = wanted && window.focused && !time.is_paused() && !pointer.free;
    // A grab can fail, as when the window is not yet mapped; Bevy then puts the mode back.
    let grab = if captured {
        CursorGrabMode::Locked
    } else {
        CursorGrabMode::None
    };
    if (cursor.grab_mode, cursor.visible) != (grab, !captured) {
        (cursor.grab_mode, cursor.visible) = (grab, !captured);
    }
    (
        sources.mouse_motion,
        sources.mouse_buttons,
        sources.mouse_wheel,
    ) = (captured, captured, captured);
}

/// On X11, winit 0.30 reports each mouse movement twice while the pointer is grabbed
/// (<https://github.com/rust-windowing/winit/issues/3773>).
pub(super) fn halve_echoed_motion(
    window: Single<(&RawHandleWrapper, &CursorOptions), With<PrimaryWindow>>,
    mut motion: ResMut<AccumulatedMouseMotion>,
) {
    let (handle, cursor) = *window;
    let on_x11 = matches!(handle.get_window_handle(), RawWindowHandle::Xlib(_));
    if on_x11 && cursor.grab_mode != CursorGrabMode::None {
        motion.delta /= 2.0;
    }
}
