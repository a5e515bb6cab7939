//! What is written over the picture.

mod belongings;
mod clock;
mod help;
mod notice;
mod reticle;
mod speed;
mod trouble;
mod vitals;

use bevy::{prelude::*, ui::UiSystems};
use bevy_traceur::{INK, Inspector, PAPER, RED, draw::Prompt};

pub use self::{help::Help, notice::Notice};
use crate::{lettering, menu::Menu};

const MARGIN: Val = Val::Px(20.0);

pub fn plugin(app: &mut App) {
    app.add_systems(PreStartup, build)
        .add_systems(PostUpdate, give_way.before(UiSystems::Prepare))
        .add_plugins((
            belongings::plugin,
            clock::plugin,
            help::plugin,
            notice::plugin,
            reticle::plugin,
            speed::plugin,
            trouble::plugin,
            vitals::plugin,
        ));
}

/// The node that holds all that a menu hides.
#[derive(Resource)]
struct Hud(Entity);

fn build(mut commands: Commands) {
    let whole = Node {
        width: percent(100),
        height: percent(100),
        ..pinned()
    };
    let root = commands.spawn(whole).id();
    commands.insert_resource(Hud(root));
}

/// A menu also hides the level's labels, which are the prompts that stand on their own.
fn give_way(
    (hud, menu, inspector): (Res<Hud>, Res<Menu>, Res<Inspector>),
    mut roots: Query<(Entity, &mut Node, Has<Prompt>), Without<ChildOf>>,
) {
    for (entity, mut node, is_label) in &mut roots {
        if entity == hud.0 || is_label {
            reveal(&mut node, !menu.is_in_view(&inspector));
        }
    }
}

/// A node that stands on its own, wherever its edges are put.
fn pinned() -> Node {
    Node {
        position_type: PositionType::Absolute,
        ..default()
    }
}

/// A column in the middle of the picture, from `top` down.
fn centred(top: Val) -> Node {
    Node {
        top,
        width: percent(100),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        ..pinned()
    }
}

/// Text on a coloured ground.
fn plate(pixels: f32, text: Color, ground: Color, node: Node) -> impl Bundle {
    let padding = UiRect::axes(px(12), px(4));
    (
        Text::default(),
        lettering::bold(pixels),
        TextColor(text),
        BackgroundColor(ground),
        Node { padding, ..node },
    )
}

/// Figures over a bar, on the bottom margin. `side` says which corner, and each has its marker.
fn gauge(hud: &Hud, side: Node, markers: (impl Bundle, impl Bundle), commands: &mut Commands) {
    const BAR: f32 = 10.0;
    let corner = Node {
        bottom: MARGIN,
        ..side
    };
    let figures = Node {
        margin: UiRect::bottom(px(BAR)),
        ..corner.clone()
    };
    let bar = Node {
        height: px(BAR),
        ..corner
    };
    commands.spawn((ChildOf(hud.0), markers.0, plate(24.0, PAPER, INK, figures)));
    commands.spawn((ChildOf(hud.0), markers.1, bar, BackgroundColor(RED)));
}

/// A plate that takes no room while it has nothing to say.
type Plate<'a> = (Mut<'a, Text>, Mut<'a, Node>);

fn write((text, node): &mut Plate, words: String) {
    reveal(node, !words.is_empty());
    text.set_if_neq(Text(words));
}

fn reveal(node: &mut Mut<Node>, shown: bool) {
    let display = if shown { Display::Flex } else { Display::None };
    (node.reborrow().map_unchanged(|node| &mut node.display)).set_if_neq(display);
}
