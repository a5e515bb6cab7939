//! What each page offers.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_traceur::{Controls, Switch};
use serde_json::Value;
use traceur::{level::Medal, motion::file::Form};

use super::Menu;
use crate::{best, session::Session, settings::Settings, store::Store};

/// Controls that the menu does not rebind: its own way in, and a designer's keys.
const FIXED: [&str; 4] = ["pause", "help", "panel", "debug_view"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Levels,
    Pause,
    Results,
    Settings,
    Controls,
}

/// One thing that can be chosen.
pub struct Row {
    pub label: String,
    pub reading: Reading,
    pub help: &'static str,
    pub action: Action,
}

/// What a row shows beside its label.
#[derive(Debug, PartialEq)]
pub enum Reading {
    Nothing,
    Word(&'static str),
    /// How far a number is through its range, from 0 to 1, and the number.
    Dial(f32, String),
    /// On the keyboard and mouse, and on a gamepad.
    Binding([Option<Switch>; 2]),
    /// A level's best time, in seconds.
    Best(Option<f32>, Option<Medal>),
}

#[derive(Clone, Debug)]
pub enum Action {
    Resume,
    Restart,
    Play(PathBuf),
    Open(Page),
    Back,
    Leave,
    Quit,
    Set(&'static str, Form<'static>),
    Rebind(&'static str),
    ResetBindings,
}

fn row(label: &str, action: Action) -> Row {
    Row {
        label: label.to_owned(),
        reading: Reading::Nothing,
        help: "",
        action,
    }
}

impl Page {
    pub(super) fn rows(self, world: &World) -> Vec<Row> {
        let session = world.resource::<Session>();
        // A script or a replay stays in the level that it was made for.
        let project = (session.stage.project.as_ref()).filter(|_| session.attended);
        let levels = project.map(|_| row("Levels", Action::Open(Self::Levels)));
        let settings = Some(row("Settings", Action::Open(Self::Settings)));
        let quit = row("Quit", Action::Quit);
        let back = row("Back", Action::Back);
        let leave = project.map(|_| row("Main menu", Action::Leave));
        let rows = match self {
            Self::Title => vec![onward(world), levels, settings, Some(quit)],
            Self::Pause => {
                let resume = Some(row("Resume", Action::Resume));
                let restart = Some(row("Restart", Action::Restart));
                vec![resume, restart, levels, settings, leave, Some(quit)]
            }
            Self::Results => {
                let next = (session.next.clone()).map(|next| row("Next level", Action::Play(next)));
                let again = Some(row("Run again", Action::Restart));
                vec![next, again, levels, leave.or(Some(quit))]
            }
            Self::Levels => return shelf(world.resource()).chain([back]).collect(),
            Self::Settings => {
                let controls = Row {
                    help: "Change which key or button does what.",
                    ..row("Controls", Action::Open(Self::Controls))
                };
                return dials(world.resource()).chain([controls, back]).collect();
            }
            Self::Controls => {
                let reset = Row {
                    help: "Put every key and button back as it was at first.",
                    ..row("Reset all", Action::ResetBindings)
                };
                let controls = world.get(session.player).into_iter();
                return controls.flat_map(bindings).chain([reset, back]).collect();
            }
        };
        rows.into_iter().flatten().collect()
    }
}

/// Leads to the first level that has never been finished, or else to the first of all.
fn onward(world: &World) -> Option<Row> {
    let project = world.resource::<Session>().stage.project.as_ref()?;
    let is_new = |level: &PathBuf| !best::is_finished(world.resource::<Store>(), project, level);
    let place = project.levels.iter().position(is_new).unwrap_or(0);
    let label = if place == 0 { "Play" } else { "Continue" };
    Some(row(label, Action::Play(project.levels[place].clone())))
}

fn shelf(menu: &Menu) -> impl Iterator<Item = Row> {
    menu.shelf.iter().map(|level| Row {
        reading: Reading::Best(
            level.best,
            level.best.and_then(|it| level.medals.earned(it)),
        ),
        ..row(&level.name, Action::Play(level.path.clone()))
    })
}

fn dials(settings: &Settings) -> impl Iterator<Item = Row> {
    Settings::listed().map(|(key, form)| {
        let reading = match settings.get(key) {
            Value::Bool(true) => Reading::Word(form.text("true").unwrap_or("On")),
            Value::Bool(false) => Reading::Word(form.text("false").unwrap_or("Off")),
            number => {
                let [least, most] = form.range().map(Option::unwrap_or_default);
                let share = (number.as_f64().unwrap_or(least) - least) / (most - least);
                let is_offset = least < 0.0 && number.as_f64() >= Some(0.0);
                let sign = if is_offset { "+" } else { "" };
                Reading::Dial(share as f32, format!("{sign}{number}{}", form.unit()))
            }
        };
        Row {
            reading,
            help: form.help(),
            ..row(form.text("title").unwrap_or(key), Action::Set(key, form))
        }
    })
}

fn bindings(controls: &Controls) -> impl Iterator<Item = Row> {
    let names = controls.names().filter(|name| !FIXED.contains(name));
    names.map(|name| Row {
        reading: Reading::Binding([false, true].map(|gamepad| controls.first(name, gamepad))),
        help: "Choose a control, then press its new key or button.",
        ..row(&title(name), Action::Rebind(name))
    })
}

/// `next_weapon` as `Next weapon`.
pub fn title(control: &str) -> String {
    // A row that said only "Back" would read as the way out.
    let control = if control == "back" {
        "backward"
    } else {
        control
    };
    control[..1].to_uppercase() + &control[1..].replace('_', " ")
}
