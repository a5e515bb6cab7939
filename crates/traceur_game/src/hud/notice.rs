//! Words for the player: what the level says, and what has just happened.

use bevy::prelude::*;
use bevy_traceur::{INK, PAPER, Simulation, TraceurSystems, draw::Prompt};
use traceur::{
    EventKind, combat,
    mechanism::{Event, Mention, classes::Pickup},
};

use super::{Hud, centred, plate, reveal};

/// A message stays for this many seconds, and this many more for each of its letters.
const GLANCE: f32 = 1.5;
const READING: f32 = 0.06;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notice>()
        .add_systems(Startup, build)
        .add_systems(FixedPostUpdate, listen.after(TraceurSystems::Step))
        .add_systems(Update, show);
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

fn build(hud: Res<Hud>, mut commands: Commands) {
    let wrapped = Node {
        max_width: percent(66),
        ..default()
    };
    let words = (
        Words,
        Prompt::default(),
        TextLayout::justify(Justify::Center),
        plate(28.0, PAPER, INK, wrapped),
    );
    commands.spawn((ChildOf(hud.0), centred(percent(72)), children![words]));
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

fn show(notice: Res<Notice>, words: Single<(&mut Prompt, &mut Node), With<Words>>) {
    let (mut prompt, mut node) = words.into_inner();
    let passing = if notice.seconds_left > 0.0 {
        &*notice.passing
    } else {
        ""
    };
    let text = format!("{passing}\n{}", notice.kept).trim().to_owned();
    reveal(&mut node, !text.is_empty());
    prompt.set_if_neq(Prompt(text));
}
