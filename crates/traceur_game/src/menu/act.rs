//! What each gesture does.

use bevy::prelude::*;
use bevy_traceur::{Controls, Switch, sound::Sounds};
use serde_json::Value;

use super::{
    Menu, Page, close, descend,
    gesture::Gesture,
    page::{Action, title},
    refresh, show,
};
use crate::{
    rules,
    session::{self, Session},
    settings::{self, Settings},
};

/// Every dial moves by this much.
const STEP: f64 = 5.0;

/// What a key or a button means in a menu, whatever it is bound to in play.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// Down (1) or up (−1).
    Along(isize),
    /// Right (1) or left (−1).
    Across(isize),
    Accept,
    Back,
}

fn meaning(switch: Switch) -> Option<Meaning> {
    use {GamepadButton as Pad, KeyCode as Key, Meaning::*};
    Some(match switch {
        Switch::Key(Key::ArrowUp | Key::KeyW) | Switch::Pad(Pad::DPadUp) => Along(-1),
        Switch::Key(Key::ArrowDown | Key::KeyS) | Switch::Pad(Pad::DPadDown) => Along(1),
        Switch::Key(Key::ArrowLeft | Key::KeyA) | Switch::Pad(Pad::DPadLeft) => Across(-1),
        Switch::Key(Key::ArrowRight | Key::KeyD) | Switch::Pad(Pad::DPadRight) => Across(1),
        Switch::Stick(GamepadAxis::LeftStickY, up) | Switch::Wheel(up) => Along(-up as isize),
        Switch::Stick(GamepadAxis::LeftStickX, right) => Across(right as isize),
        Switch::Key(Key::Enter | Key::NumpadEnter | Key::Space) => Accept,
        Switch::Pad(Pad::South | Pad::Start) => Accept,
        Switch::Key(Key::Escape) | Switch::Pad(Pad::East) => Back,
        Switch::Mouse(MouseButton::Right | MouseButton::Back) => Back,
        _ => return None,
    })
}

/// `pressed` is the press that is still in force: one that was made in a menu, and meant for it.
pub fn obey(In(gestures): In<Vec<Gesture>>, world: &mut World, mut pressed: Local<Option<Switch>>) {
    const LEFT: Option<Switch> = Some(Switch::Mouse(MouseButton::Left));
    for gesture in gestures {
        let menu = world.resource::<Menu>();
        let is_open = menu.is_in_view(world.resource());
        match (gesture, menu.listening) {
            (Gesture::Press(switch), Some(control)) => {
                *pressed = None;
                rebind(world, control, switch);
            }
            (Gesture::Press(switch), None) => {
                *pressed = is_open.then_some(switch);
                press(world, switch, is_open);
            }
            (Gesture::Depart, _)
                if menu.page().is_none() && world.resource::<Session>().attended =>
            {
                show(world, Page::Pause);
            }
            (_, listening) if !is_open || listening.is_some() => {}
            (Gesture::Repeat(switch), _) if *pressed == Some(switch) => repeat(world, switch),
            (Gesture::Point(row), _) => focus(world, row),
            (Gesture::Drag(row, share), _) if *pressed == LEFT => {
                focus(world, row);
                adjust(world, |_, [least, most]| least.lerp(most, share.into()));
            }
            (Gesture::Click(Some(row)), _) if *pressed == LEFT => {
                focus(world, row);
                accept(world);
            }
            _ => {}
        }
    }
}

fn controls(world: &World) -> &Controls {
    let player = world.resource::<Session>().player;
    world.get(player).expect("the player has controls")
}

fn press(world: &mut World, switch: Switch, is_open: bool) {
    let pauses = controls(world).switches("pause").contains(&switch);
    match (world.resource::<Menu>().page(), meaning(switch)) {
        (None, _) if pauses => show(world, Page::Pause),
        (Some(Page::Pause), _) if pauses => close(world),
        _ if !is_open => {}
        (_, Some(Meaning::Along(way))) => step(world, way, !matches!(switch, Switch::Wheel(_))),
        (_, Some(Meaning::Across(way))) => cross(world, way),
        (_, Some(Meaning::Accept)) => accept(world),
        (_, Some(Meaning::Back)) => perform(world, Action::Back),
        (_, None) => {}
    }
}

/// A held key stops at the end of a list, and only turns dials.
fn repeat(world: &mut World, switch: Switch) {
    match meaning(switch) {
        Some(Meaning::Along(way)) => step(world, way, false),
        Some(Meaning::Across(way)) => adjust(world, |now, _| now + STEP * way as f64),
        _ => {}
    }
}

fn focus(world: &mut World, row: usize) {
    let mut menu = world.resource_mut::<Menu>();
    if row != menu.focus()
        && row < menu.rows.len()
        && let Some(open) = menu.trail.last_mut()
    {
        (open.1, menu.remark) = (row, None);
        world.resource_mut::<Sounds>().ring("menu_moved");
    }
}

fn step(world: &mut World, rows: isize, wraps: bool) {
    let menu = world.resource::<Menu>();
    let (wanted, count) = (menu.focus() as isize + rows, menu.rows.len() as isize);
    if wraps || (0..count).contains(&wanted) {
        focus(world, wanted.rem_euclid(count) as usize);
    }
}

/// Changes the setting in focus, or else moves to the other column.
fn cross(world: &mut World, way: isize) {
    let menu = world.resource::<Menu>();
    match (menu.page(), &menu.rows[menu.focus()].action) {
        (_, Action::Set(_, form)) if form.allows("boolean") => accept(world),
        (_, Action::Set(..)) => adjust(world, |now, _| now + STEP * way as f64),
        (Some(Page::Settings | Page::Controls), _) => {
            step(world, way * menu.rows.len().div_ceil(2) as isize, false);
        }
        _ => {}
    }
}

/// Turns the dial in focus to what `wanted` makes of its value and its range.
fn adjust(world: &mut World, wanted: impl FnOnce(f64, [f64; 2]) -> f64) {
    let menu = world.resource::<Menu>();
    if let Action::Set(key, form) = menu.rows[menu.focus()].action
        && let Some(now) = world.resource::<Settings>().get(key).as_f64()
    {
        let range = form.range().map(Option::unwrap_or_default);
        let value = ((wanted(now, range) / STEP).round() * STEP).clamp(range[0], range[1]);
        if value != now {
            set(world, key, (value as i64).into());
            world.resource_mut::<Sounds>().ring("menu_moved");
        }
    }
}

fn set(world: &mut World, key: &str, value: Value) {
    if let Some(changed) = world.resource::<Settings>().with(key, value) {
        settings::change(world, changed);
        refresh(world);
    }
}

fn accept(world: &mut World) {
    let menu = world.resource::<Menu>();
    let action = menu.rows[menu.focus()].action.clone();
    world.resource_mut::<Sounds>().ring("menu_chose");
    perform(world, action);
}

fn perform(world: &mut World, action: Action) {
    let mut menu = world.resource_mut::<Menu>();
    menu.remark = None;
    match action {
        Action::Back if menu.trail.len() > 1 => {
            menu.trail.pop();
            refresh(world);
        }
        Action::Back if menu.page() != Some(Page::Pause) => {}
        Action::Back | Action::Resume => close(world),
        Action::Restart => session::restart(world),
        Action::Play(level) => session::go_to(world, &level),
        Action::Open(page) => descend(world, page),
        Action::Leave => show(world, Page::Title),
        Action::Quit => _ = world.write_message(AppExit::Success),
        Action::Set(key, _) => {
            if let Value::Bool(is_on) = world.resource::<Settings>().get(key) {
                set(world, key, Value::Bool(!is_on));
            }
        }
        Action::Rebind(control) => menu.listening = Some(control),
        Action::ResetBindings => {
            menu.remark = Some("Every key and button is as it was at first.".to_owned());
            let mut settings = world.resource::<Settings>().clone();
            settings.bindings.clear();
            let mut controls = rules::controls();
            controls.toggles = self::controls(world).toggles;
            take_up(world, controls, settings);
        }
    }
}

/// Binds what was pressed, unless it is the way out.
fn rebind(world: &mut World, control: &'static str, switch: Switch) {
    // A key with no name could not be read back from the file.
    if switch.to_string().parse() != Ok(switch) {
        return;
    }
    world.resource_mut::<Menu>().listening = None;
    let before = controls(world);
    if switch == Switch::Key(KeyCode::Escape) || before.switches("pause").contains(&switch) {
        return;
    }
    let (mut after, mut settings) = (before.clone(), world.resource::<Settings>().clone());
    after.bind(control, switch);
    let mut remark = None;
    for name in (after.names()).filter(|name| after.switches(name) != before.switches(name)) {
        let switches = after.switches(name).iter().map(Switch::to_string);
        (settings.bindings).insert(name.to_owned(), switches.collect());
        if name != control {
            let left = after.first(name, switch.is_gamepad());
            let left = left.map_or("nothing".to_owned(), Switch::caption);
            let (taken, loser) = (switch.caption(), title(name));
            remark = Some(format!(
                "{taken} was taken from {loser}, which now has {left}."
            ));
        }
    }
    world.resource_mut::<Menu>().remark = remark;
    world.resource_mut::<Sounds>().ring("menu_chose");
    take_up(world, after, settings);
}

fn take_up(world: &mut World, controls: Controls, settings: Settings) {
    let player = world.resource::<Session>().player;
    world.entity_mut(player).insert(controls);
    settings::change(world, settings);
    refresh(world);
}
