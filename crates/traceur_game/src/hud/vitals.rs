//! Health, ammunition, and the red edge of a wound.

use bevy::prelude::*;
use bevy_traceur::{RED, Simulation, WorldEvent};
use traceur::{
    EventKind, Player,
    combat::{self, Definitions, Weapon},
};

use super::{Hud, MARGIN, Plate, gauge, pinned, write};
use crate::session::Session;

/// The length of the bar at full health, in pixels.
const BAR: f32 = 200.0;
/// How long a wound shows, in seconds.
const WOUND: f32 = 0.5;
/// Within this share of straight ahead or behind, a wound shows on both sides.
const AHEAD: f32 = 0.35;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, build)
        .add_systems(Update, (show_figures, show_bar, show_wounds));
}

#[derive(Component)]
struct Figures;

#[derive(Component)]
struct Bar;

/// The picture's edge, with the strength of its left and right sides from 1 to 0.
#[derive(Component, Default)]
struct Wounds(Vec2);

fn build(hud: Res<Hud>, mut commands: Commands) {
    let side = Node {
        right: MARGIN,
        ..pinned()
    };
    gauge(&hud, side, (Figures, Bar), &mut commands);
    let edge = Node {
        width: percent(100),
        height: percent(100),
        border: UiRect::axes(Val::Vw(4.0), Val::Vh(2.0)),
        ..pinned()
    };
    commands.spawn((ChildOf(hud.0), Wounds::default(), edge, ZIndex(-1)));
}

/// The player, unless nothing in the level has made health matter.
fn fighter<'a>(simulation: &'a Simulation, session: &Session) -> Option<&'a Player> {
    session.runner(simulation).filter(|player| {
        player.health.share() < 1.0
            || player.arms.gun().is_some()
            || player.arms.sword().is_some()
            || simulation.enemies().next().is_some()
    })
}

fn ammunition(player: &Player, definitions: &Definitions) -> Option<String> {
    let held = player.arms.gun()?;
    let name = definitions.weapon_name(held.weapon)?;
    Some(match definitions.weapon(held.weapon)? {
        Weapon::Gun(_) if held.reloading > 0.0 => format!("{name} reloading   "),
        Weapon::Gun(gun) => format!("{name} {}/{}   ", held.rounds, gun.magazine),
        Weapon::Sword(_) => return None,
    })
}

fn show_figures(
    (simulation, session): (Res<Simulation>, Res<Session>),
    mut figures: Single<Plate<'static>, With<Figures>>,
) {
    let words = fighter(&simulation, &session).map(|player| {
        let rounds = ammunition(player, simulation.definitions()).unwrap_or_default();
        format!("{rounds}health {}", player.health.current.max(0.0).ceil())
    });
    write(&mut figures, words.unwrap_or_default());
}

fn show_bar(
    (simulation, session): (Res<Simulation>, Res<Session>),
    mut bar: Single<&mut Node, With<Bar>>,
) {
    let share = fighter(&simulation, &session).map_or(0.0, |player| player.health.share());
    bar.width = px(BAR * share.max(0.0));
}

fn show_wounds(
    (time, simulation, session): (Res<Time>, Res<Simulation>, Res<Session>),
    mut events: MessageReader<WorldEvent>,
    edge: Single<(&mut Wounds, &mut BorderColor, &mut BackgroundColor)>,
) {
    let (mut wounds, mut border, mut ground) = edge.into_inner();
    let Some(player) = session.runner(&simulation) else {
        return;
    };
    let character = &player.character;
    wounds.0 = (wounds.0 - time.delta_secs() / WOUND).max(Vec2::ZERO);
    for WorldEvent { entity, event, .. } in events.read() {
        if matches!(event.kind, EventKind::Combat(combat::Event::Hurt { amount, .. }) if amount > 0.0)
            && *entity == Some(session.player)
        {
            let attacker = event.by.and_then(|by| simulation.locate(by));
            let from = attacker.map_or(event.at, |it| it.position) - character.position;
            let right = from
                .normalize_or_zero()
                .dot(character.facing().cross(character.up));
            let sides = Vec2::new(f32::from(right < AHEAD), f32::from(right > -AHEAD));
            wounds.0 = wounds.0.max(sides);
        }
    }
    let red = |strength: f32| RED.with_alpha(0.8 * strength);
    border.set_if_neq(BorderColor {
        left: red(wounds.0.x),
        right: red(wounds.0.y),
        ..BorderColor::all(red(wounds.0.min_element()))
    });
    ground.set_if_neq(BackgroundColor(red(
        0.6 * f32::from(!player.health.is_alive())
    )));
}
