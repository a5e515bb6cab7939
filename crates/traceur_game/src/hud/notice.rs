//! Words for the player: what the level says, the clock, pause, and files that failed to reload.

use bevy::prelude::*;
use bevy_traceur::{
    DefinitionFiles, INK, LevelFile, PAPER, RED, Simulation, TraceurSystems, TuningFile,
    draw::Ghost,
};
use traceur::{
    EventKind, combat,
    mechanism::{
        Event, Mention,
        classes::{Finish, Pickup},
    },
};

use super::{MARGIN, Plate, pinned, plate, write};
use crate::session::Session;

/// A message stays for this many seconds, and this many more for each of its letters.
const GLANCE: f32 = 1.5;
const READING: f32 = 0.06;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notice>()
        .add_systems(Startup, build)
        .add_systems(FixedPostUpdate, listen.after(TraceurSystems::Step))
        .add_systems(Update, (show, show_clock, show_trouble));
}

/// What the player is being told.
#[derive(Resource, Default)]
pub struct Notice {
    kept: String,
    passing: String,
    seconds_left: f32,
}

impl Notice {
    /// Shows this until the level begins again.
    pub fn keep(&mut self, text: String) {
        self.kept = text;
    }

    pub fn clear(&mut self) {
        *self = default();
    }
}

#[derive(Component)]
struct Words;

#[derive(Component)]
struct Clock;

#[derive(Component)]
struct Trouble;

fn build(mut commands: Commands) {
    let centred = |top| Node {
        top,
        width: percent(100),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        ..pinned()
    };
    let wrapped = || Node {
        max_width: percent(66),
        ..default()
    };
    let words = (Words, plate(20.0, PAPER, INK, wrapped()));
    commands.spawn((centred(percent(72)), children![words]));
    let clock = (Clock, plate(18.0, INK, PAPER, default()));
    commands.spawn((centred(MARGIN), children![clock]));
    let banner = Node {
        position_type: PositionType::Absolute,
        left: MARGIN,
        bottom: px(84),
        ..wrapped()
    };
    commands.spawn((Trouble, plate(16.0, PAPER, RED, banner)));
}

/// What the level's pickup at this place gave. The thing itself has gone.
fn gift(simulation: &Simulation, place: Vec3) -> Option<String> {
    let mut entities = simulation.level().entities.iter();
    let pickup = entities.find(|entity| {
        entity.settings::<Pickup>().is_some()
            && entity.pose.apply(entity.bounds().centre()) == place
    })?;
    let names = pickup
        .mechanism()
        .mentions()
        .into_iter()
        .filter_map(|gift| match gift {
            Mention::Ability(name) | Mention::Weapon(name) => Some(name.replace('_', " ")),
            Mention::GivesKey(name) => Some(format!("key: {name}")),
            Mention::GivesColour(hue) => Some(format!("colour: {}", hue.name())),
            _ => None,
        });
    names
        .map(|name| format!("+ {name}"))
        .reduce(|all, name| all + "  " + &name)
}

fn listen(simulation: Res<Simulation>, mut notice: ResMut<Notice>) {
    notice.seconds_left -= simulation.dt();
    // The level's own words come last, so that they win over the game's.
    let mut events: Vec<_> = simulation.events().iter().collect();
    events.sort_by_key(|event| matches!(event.kind, EventKind::Puzzle(Event::Text { .. })));
    let said = events
        .into_iter()
        .rev()
        .find_map(|event| match &event.kind {
            EventKind::Puzzle(Event::Text { text }) => Some(text.to_string()),
            EventKind::Puzzle(Event::Locked { key: Some(key) }) => {
                Some(format!("Needs a key: {key}"))
            }
            EventKind::Puzzle(Event::Checkpoint) => Some("Checkpoint".into()),
            EventKind::Puzzle(Event::PickedUp) => gift(&simulation, event.at),
            EventKind::Combat(combat::Event::ProjectilesCapped { limit, .. }) => {
                Some(format!("Shots are left out: a world holds {limit}"))
            }
            _ => None,
        });
    if let Some(text) = said {
        notice.seconds_left = GLANCE + READING * text.chars().count() as f32;
        notice.passing = text;
    }
}

fn show(notice: Res<Notice>, mut words: Single<Plate<'static>, With<Words>>) {
    let passing = if notice.seconds_left > 0.0 {
        &*notice.passing
    } else {
        ""
    };
    write(
        &mut words,
        format!("{passing}\n{}", notice.kept).trim().to_owned(),
    );
}

/// In a level that can be finished.
fn show_clock(
    (simulation, session): (Res<Simulation>, Res<Session>),
    ghosts: Query<&Ghost>,
    mut clock: Single<Plate<'static>, With<Clock>>,
) {
    let mut entities = simulation.level().entities.iter();
    if !entities.any(|entity| entity.settings::<Finish>().is_some()) {
        return write(&mut clock, String::new());
    }
    let finished = session.runner(&simulation).and_then(|it| it.finished);
    let seconds = finished.unwrap_or(simulation.tick()) as f32 * simulation.dt();
    let rival = ghosts.iter().find_map(|ghost| ghost.0.finish_time());
    let rival = rival.map(|time| format!("  ghost {time:.2}"));
    write(
        &mut clock,
        format!("{seconds:.2}{}", rival.unwrap_or_default()),
    );
}

fn show_trouble(
    time: Res<Time<Virtual>>,
    (level, definitions): (Option<Res<LevelFile>>, Option<Res<DefinitionFiles>>),
    tuning: Option<Single<&TuningFile>>,
    mut banner: Single<Plate<'static>, With<Trouble>>,
) {
    let errors = [
        level.and_then(|file| file.error.clone()),
        definitions.and_then(|file| file.error.clone()),
        tuning.and_then(|file| file.error.clone()),
    ];
    let errors = (errors.into_iter().flatten()).map(|error| format!("Not reloaded: {error}"));
    let lines = errors.chain(time.is_paused().then(|| "PAUSED".to_owned()));
    write(&mut banner, lines.collect::<Vec<_>>().join("\n\n"));
}
