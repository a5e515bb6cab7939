//! What went wrong without stopping the game. It is printed, and shown for a while.

use std::{fmt::Display, time::Duration};

use bevy::prelude::*;

/// How long a warning is shown, in real time.
const STAY: Duration = Duration::from_secs(15);
/// A longer frame than this, such as one that compiles shaders, has not shown anything for longer.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, expire);
}

/// Each with how long it has been shown.
#[derive(Resource, Default)]
pub struct Warnings(Vec<(String, Duration)>);

impl Warnings {
    /// Only the first line goes on screen. One that is there already is not said again.
    pub fn add(&mut self, warning: impl Display) {
        let whole = warning.to_string();
        let line = whole.lines().next().unwrap_or_default();
        if !self.lines().any(|shown| shown == line) {
            eprintln!("warning: {whole}");
            self.0.push((line.to_owned(), Duration::ZERO));
        }
    }

    /// The outcome's value, or else a warning of its error.
    pub fn unless<T>(&mut self, outcome: Result<T, impl Display>) -> Option<T> {
        outcome.map_err(|error| self.add(error)).ok()
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|warning| warning.0.as_str())
    }
}

fn expire(time: Res<Time<Real>>, mut warnings: ResMut<Warnings>) {
    warnings.0.retain_mut(|(_, age)| {
        *age += time.delta().min(LONGEST_FRAME);
        *age < STAY
    });
}
