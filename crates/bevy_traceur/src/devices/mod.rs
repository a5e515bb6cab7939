//! Keyboard, mouse and gamepad, through bevy_enhanced_input.

mod captions;
mod controls;
mod latch;
mod pointer;
mod switch;
mod taps;

use bevy::{input::InputSystems, prelude::*};
use bevy_enhanced_input::prelude::*;
use traceur::motion::Buttons;

pub use controls::{Control, Controls};
pub use pointer::Pointer;
pub use switch::Switch;

use self::latch::Latch;
use crate::{Aim, InputLock, Intent, Player, Preferences, Prompts, Simulated, TraceurSystems};

/// How far a trigger or stick must go to count as a pressed button.
const PRESS_DEPTH: f32 = 0.5;

/// Reads devices for every player that has [`Controls`]. It needs Bevy's `InputPlugin`.
pub struct DevicesPlugin;

impl Plugin for DevicesPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<EnhancedInputPlugin>() {
            app.add_plugins(EnhancedInputPlugin);
        }
        app.add_plugins(taps::plugin)
            .add_input_context::<Bound>()
            .add_message::<Shortcut>()
            .init_resource::<Pointer>()
            .init_resource::<Prompts>()
            .add_observer(begin_afresh)
            .add_observer(let_go)
            .add_systems(
                PreUpdate,
                (
                    (
                        rebind,
                        pointer::halve_echoed_motion,
                        pointer::capture,
                        captions::follow,
                    )
                        .chain()
                        .after(InputSystems)
                        .before(EnhancedInputSystems::Prepare),
                    send_shortcuts.after(EnhancedInputSystems::Apply),
                ),
            )
            .add_systems(RunFixedMainLoop, gather.in_set(TraceurSystems::Gather));
    }
}

/// A [`Control::Shortcut`] was pressed.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcut {
    /// The entity whose [`Controls`] it is among.
    pub player: Entity,
    /// The control's name.
    pub name: &'static str,
}

/// The input context. It is not [`Controls`] itself, which may be spawned before the app has
/// started, when a context may not.
#[derive(Component)]
#[require(Latch)]
struct Bound;

#[derive(InputAction)]
#[action_output(f32)]
struct Push;

#[derive(InputAction)]
#[action_output(Vec2)]
struct MouseLook;

#[derive(Component)]
struct ShortcutName(&'static str);

fn rebind(players: Query<(Entity, &Controls), Changed<Controls>>, mut commands: Commands) {
    for (player, controls) in &players {
        let pad = controls
            .gamepad
            .map_or(GamepadDevice::Any, GamepadDevice::Single);
        commands
            .entity(player)
            .despawn_related::<Actions<Bound>>()
            .insert((Bound, pad));
        let owner = || ActionOf::<Bound>::new(player);
        if controls.mouse_look {
            commands.spawn((
                owner(),
                Action::<MouseLook>::new(),
                bindings![Binding::mouse_motion()],
            ));
        }
        for &(name, control, ref switches) in &controls.rows {
            let settings = ActionSettings {
                accumulation: Accumulation::MaxAbs,
                // A shortcut that rebinds would otherwise fire again while it is still held.
                require_reset: control == Control::Shortcut,
                ..default()
            };
            let mut action = commands.spawn((owner(), Action::<Push>::new(), settings, control));
            match control {
                Control::Button(_) => action.insert(Down::new(PRESS_DEPTH)),
                Control::Shortcut => action.insert((Down::new(PRESS_DEPTH), ShortcutName(name))),
                Control::Move(_) | Control::Look(_) => &mut action,
            };
            let action = action.id();
            for switch in switches {
                switch.bind(&mut commands.spawn(BindingOf(action)));
            }
        }
    }
}

/// A player that loses its controls does not run on with the last keys held.
fn let_go(removed: On<Remove, Controls>, mut commands: Commands) {
    commands
        .entity(removed.entity)
        .queue_silenced(|mut player: EntityWorldMut| {
            player
                .despawn_related::<Actions<Bound>>()
                .insert(Intent::default());
        });
}

/// A player joins each new world with its toggles off.
fn begin_afresh(joined: On<Insert, Simulated>, mut latches: Query<&mut Latch>) {
    if let Ok(mut latch) = latches.get_mut(joined.entity) {
        latch.switch_off();
    }
}

fn send_shortcuts(
    actions: Query<(&ActionOf<Bound>, &ShortcutName, &ActionEvents)>,
    mut shortcuts: MessageWriter<Shortcut>,
) {
    for (owner, &ShortcutName(name), events) in &actions {
        if events.contains(ActionEvents::START) {
            shortcuts.write(Shortcut {
                player: **owner,
                name,
            });
        }
    }
}

type Driven<'a> = (
    (&'a Player, &'a Preferences),
    &'a Controls,
    &'a Actions<Bound>,
    Has<InputLock>,
);

fn gather(
    time: Res<Time<Virtual>>,
    mut players: Query<(Driven, &mut Latch, &mut Intent, &mut Aim)>,
    pushes: Query<(&Control, &Action<Push>, &TriggerState)>,
    mice: Query<&Action<MouseLook>>,
) {
    for (driven, mut latch, mut intent, mut aim) in &mut players {
        let ((player, preferences), controls, actions, locked) = driven;
        let (mut movement, mut tilt, mut buttons) = (Vec2::ZERO, Vec2::ZERO, Buttons::NONE);
        for (&control, push, &state) in pushes.iter_many(actions) {
            match control {
                Control::Move(direction) => movement += direction * **push,
                Control::Look(direction) => tilt += direction * **push,
                Control::Button(button) if state == TriggerState::Fired => buttons |= button,
                Control::Button(_) | Control::Shortcut => {}
            }
        }
        if time.is_paused() {
            latch.wait(buttons);
            continue;
        }
        // Beyond the dead zone a stick's tilt is not rescaled: a quarter tilt is a quarter speed.
        let live = |stick: Vec2| {
            let at_rest = stick.length() < controls.dead_zone;
            if at_rest {
                Vec2::ZERO
            } else {
                stick.clamp_length_max(1.0)
            }
        };
        intent.movement = live(movement);
        intent.hold(latch.pass(buttons, controls.toggles, &player.tuning));
        if !locked {
            let settings = &preferences.over(player.tuning.camera).look;
            // Squared, so that small tilts aim finely.
            aim.turn_by_stick(
                settings,
                live(tilt) * live(tilt).length(),
                time.delta_secs(),
            );
            for counts in mice.iter_many(actions) {
                aim.turn_by_mouse(settings, Vec2::new(counts.x, -counts.y));
            }
        }
    }
}
