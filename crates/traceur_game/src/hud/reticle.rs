//! The reticle, which grows over anything usable and is crossed when a shot tells.

use std::f32::consts::FRAC_PI_4;

use bevy::prelude::*;
use bevy_traceur::{INK, PAPER, RED, Simulation, WorldEvent};
use traceur::{EventKind, Who, combat};

use super::{Hud, pinned};
use crate::session::Session;

/// Its side in pixels: at rest, and over something usable.
const DOT: f32 = 4.0;
const GROWN: f32 = 26.0;
/// How fast it grows and shrinks, in 1/s.
const RESPONSE: f32 = 25.0;
/// How long the mark of a hit stays, in seconds.
const MARK: f32 = 0.2;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, build)
        .add_systems(Update, (grow, mark_hits));
}

/// With its side.
#[derive(Component)]
struct Reticle(f32);

/// With the seconds that it has left.
#[derive(Component)]
struct HitMark(f32);

fn square(side: f32, border: f32) -> Node {
    Node {
        left: percent(50),
        top: percent(50),
        width: px(side),
        height: px(side),
        margin: UiRect::all(px(-side / 2.0)),
        border: UiRect::all(px(border)),
        ..pinned()
    }
}

fn build(hud: Res<Hud>, mut commands: Commands) {
    let edge = Outline::new(px(1), px(0), PAPER);
    commands.spawn((
        ChildOf(hud.0),
        Reticle(DOT),
        square(DOT, 2.0),
        BorderColor::all(INK),
        edge,
    ));
    let turned = UiTransform::from_rotation(Rot2::radians(FRAC_PI_4));
    let mark = (square(20.0, 3.0), BorderColor::all(RED), turned, edge);
    commands.spawn((ChildOf(hud.0), HitMark(0.0), mark, Visibility::Hidden));
}

fn grow(
    (time, simulation, session): (Res<Time>, Res<Simulation>, Res<Session>),
    reticle: Single<(&mut Reticle, &mut Node)>,
) {
    let (mut reticle, mut node) = reticle.into_inner();
    let usable = (simulation.id(session.player)).and_then(|id| simulation.usable(id, None));
    let wanted = if usable.is_some() { GROWN } else { DOT };
    reticle.0.smooth_nudge(&wanted, RESPONSE, time.delta_secs());
    // An even side keeps it centred on the pixels.
    node.set_if_neq(square(2.0 * (reticle.0 / 2.0).round(), 2.0));
}

fn mark_hits(
    (time, session): (Res<Time>, Res<Session>),
    mut events: MessageReader<WorldEvent>,
    mark: Single<(&mut HitMark, &mut Visibility)>,
) {
    let (mut mark, mut visibility) = mark.into_inner();
    mark.0 -= time.delta_secs();
    for WorldEvent { by, event, .. } in events.read() {
        if let EventKind::Combat(combat::Event::Hurt { .. } | combat::Event::Marked) = event.kind
            && matches!(event.who, Who::Enemy(_))
            && *by == Some(session.player)
        {
            mark.0 = MARK;
        }
    }
    visibility.set_if_neq(match mark.0 > 0.0 {
        true => Visibility::Inherited,
        false => Visibility::Hidden,
    });
}
