//! Which switches do what, and the file in which players change that.

use std::collections::BTreeMap;

use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;
use traceur::motion::{
    Buttons, Registry,
    file::{FileError, Source, unknown},
};

use super::Switch;

/// What a switch can be bound to.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// Moves in this direction: right and forward.
    Move(Vec2),
    /// Turns the view in this direction, at the stick's rate: right and up.
    Look(Vec2),
    /// Holds a button of the simulation's input. `Buttons::custom` makes a game's own.
    Button(Buttons),
    /// Sends a [`Shortcut`](super::Shortcut) when pressed, even while paused or locked.
    Shortcut,
}

/// Drives a player from the keyboard, the mouse and gamepads. Change it at any time to rebind.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Default, Debug, PartialEq, Clone)]
pub struct Controls {
    /// Whether moving the mouse turns the view.
    pub mouse_look: bool,
    /// The one gamepad to read, or else all of them.
    pub gamepad: Option<Entity>,
    /// The tilt, from 0 to 1, below which a stick is taken to be at rest.
    pub dead_zone: f32,
    /// The buttons that a press turns on, and the next press off. The simulation sees them held.
    #[reflect(ignore)]
    pub toggles: Buttons,
    #[reflect(ignore)]
    pub(super) rows: Vec<(&'static str, Control, Vec<Switch>)>,
}

#[derive(Deserialize, JsonSchema)]
struct BindingsFile(
    #[schemars(with = "BTreeMap<String, Vec<String>>")]
    BTreeMap<Spanned<String>, Vec<Spanned<String>>>,
);

impl Controls {
    /// Controls with every name of the default ones, and nothing bound to any.
    pub fn unbound() -> Self {
        let directions = [
            ("forward", Control::Move(Vec2::Y)),
            ("left", Control::Move(Vec2::NEG_X)),
            ("back", Control::Move(Vec2::NEG_Y)),
            ("right", Control::Move(Vec2::X)),
            ("look_up", Control::Look(Vec2::Y)),
            ("look_left", Control::Look(Vec2::NEG_X)),
            ("look_down", Control::Look(Vec2::NEG_Y)),
            ("look_right", Control::Look(Vec2::X)),
        ];
        let rows = directions.map(|(name, control)| (name, control, Vec::new()));
        let controls = Self {
            mouse_look: false,
            gamepad: None,
            dead_zone: 0.15,
            toggles: Buttons::NONE,
            rows: rows.into(),
        };
        controls.with_moves(&Registry::default())
    }

    /// Adds a control of the game's own, which a bindings file can then rebind by `name`.
    pub fn with(mut self, name: &'static str, control: Control, switches: &[Switch]) -> Self {
        self.rows.retain(|row| row.0 != name);
        self.rows.push((name, control, switches.to_vec()));
        self
    }

    /// Adds a control, with nothing bound to it yet, for each of a game's own moves.
    pub fn with_moves(mut self, registry: &Registry) -> Self {
        for (name, button) in registry.buttons() {
            if self.switches_mut(name).is_none() {
                self.rows.push((name, Control::Button(button), Vec::new()));
            }
        }
        self
    }

    /// Keeps only some switches, as when each of two players has a device.
    pub fn only(mut self, keep: impl Fn(Switch) -> bool) -> Self {
        for (.., switches) in &mut self.rows {
            switches.retain(|&switch| keep(switch));
        }
        self
    }

    /// The name of every control.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.rows.iter().map(|row| row.0)
    }

    /// What is bound to the control of that name.
    pub fn switches(&self, name: &str) -> &[Switch] {
        let row = self.rows.iter().find(|row| row.0 == name);
        row.map_or(&[], |row| &row.2)
    }

    /// The same, to change. None if no control has that name.
    pub fn switches_mut(&mut self, name: &str) -> Option<&mut Vec<Switch>> {
        let row = self.rows.iter_mut().find(|row| row.0 == name);
        row.map(|row| &mut row.2)
    }

    /// Makes `switch` all that works a control on its kind of device, as a menu would. Any other
    /// control that this leaves with nothing on that device gets what was replaced.
    pub fn bind(&mut self, name: &str, switch: Switch) {
        let is_rival = |other: &Switch| other.is_gamepad() == switch.is_gamepad();
        let replaced = self.switches(name).iter().copied();
        let replaced = replaced.filter(is_rival).find(|&other| other != switch);
        for (control, _, switches) in &mut self.rows {
            if *control == name {
                switches.retain(|other| !is_rival(other));
                switches.insert(0, switch);
            } else if switches.contains(&switch) {
                switches.retain(|&other| other != switch);
                switches.extend(replaced.filter(|_| !switches.iter().any(is_rival)));
            }
        }
    }

    /// Applies a bindings file: lines such as `jump = ["Space", "WheelDown"]`.
    ///
    /// A control that the file leaves out keeps its switches, less those that the file gives to
    /// another.
    pub fn rebound(self, source: &Source) -> Result<Self, FileError> {
        self.rebound_by(source, source.toml()?)
    }

    /// As [`Self::rebound`], for a table of such lines within a larger file.
    pub fn rebound_in(self, source: &Source, table: &str) -> Result<Self, FileError> {
        match source.toml_tree()?.get_ref().get(table) {
            Some(lines) => self.rebound_by(source, source.deserialize(lines.clone())?),
            None => Ok(self),
        }
    }

    fn rebound_by(mut self, source: &Source, file: BindingsFile) -> Result<Self, FileError> {
        let mut changes = Vec::new();
        for (name, switches) in &file.0 {
            let Some(row) = self.names().position(|known| known == name.get_ref()) else {
                let cause = unknown("control", name.get_ref(), self.names());
                return Err(source.error(name.span(), cause));
            };
            let switches = switches.iter().map(|switch| {
                let parsed = switch.get_ref().parse::<Switch>();
                parsed.map_err(|cause| source.error(switch.span(), cause))
            });
            changes.push((row, switches.collect::<Result<Vec<_>, _>>()?));
        }
        for (.., switches) in &mut self.rows {
            switches.retain(|switch| !changes.iter().any(|(_, taken)| taken.contains(switch)));
        }
        for (row, switches) in changes {
            self.rows[row].2 = switches;
        }
        Ok(self)
    }
}

impl Default for Controls {
    fn default() -> Self {
        let source = Source::new("bindings.toml", include_str!("bindings.toml"));
        let controls = Self {
            mouse_look: true,
            ..Self::unbound()
        };
        controls
            .rebound(&source)
            .expect("the built-in bindings are valid")
    }
}
