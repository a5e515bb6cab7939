//! What is written over the picture.

mod belongings;
mod help;
mod notice;
mod reticle;
mod speed;
mod vitals;

use bevy::prelude::*;

pub use self::{help::Help, notice::Notice};

const MARGIN: Val = Val::Px(16.0);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, widen_alphabet).add_plugins((
        belongings::plugin,
        help::plugin,
        notice::plugin,
        reticle::plugin,
        speed::plugin,
        vitals::plugin,
    ));
}

/// Bevy's own font has only ASCII, while labels and errors hold accents, degrees and the like.
fn widen_alphabet(mut fonts: ResMut<Assets<Font>>) -> Result {
    let font = Font::from_bytes(epaint_default_fonts::HACK_REGULAR.to_vec());
    Ok(fonts.insert(AssetId::default(), font)?)
}

/// A node that stands on its own, wherever its edges are put.
fn pinned() -> Node {
    Node {
        position_type: PositionType::Absolute,
        ..default()
    }
}

/// Text on a coloured ground.
fn plate(pixels: f32, text: Color, ground: Color, node: Node) -> impl Bundle {
    let padding = UiRect::axes(px(10), px(6));
    (
        Text::default(),
        TextFont::from_font_size(pixels),
        TextColor(text),
        BackgroundColor(ground),
        Node { padding, ..node },
    )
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
