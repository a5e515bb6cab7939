//! The game's two typefaces, and the size of everything that is written or drawn over the picture.

use bevy::{
    asset::uuid_handle,
    prelude::*,
    text::{FontCx, FontFeatureTag},
};
use fontique::Script;

/// The picture for which the interface is laid out, in pixels. It is scaled to fit the window.
pub const CANVAS: Vec2 = Vec2::new(1280.0, 720.0);

const MONOSPACE: Handle<Font> = uuid_handle!("6b0f3c1e-58a4-4d0b-9a57-2f1d7c94e3b6");

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, load).add_systems(Update, fit);
}

/// The usual face, with digits of one width so that a running number holds still.
pub fn bold(pixels: f32) -> TextFont {
    TextFont {
        font_features: [FontFeatureTag::TABULAR_FIGURES].into(),
        ..TextFont::from_font_size(pixels)
    }
}

/// For columns, and for errors that point at a place in a line.
pub fn monospace(pixels: f32) -> TextFont {
    TextFont::from_font_size(pixels).with_font(MONOSPACE)
}

/// A time as every screen writes it.
pub fn clock(seconds: f32) -> String {
    let hundredths = (seconds * 100.0).round() as u64;
    let (minutes, rest) = (hundredths / 6000, hundredths % 6000);
    format!("{minutes}:{:02}.{:02}", rest / 100, rest % 100)
}

fn load(mut fonts: ResMut<Assets<Font>>, mut context: ResMut<FontCx>) -> Result {
    let jost = Font::from_bytes(include_bytes!("../fonts/Jost-Bold.ttf").to_vec());
    let hack = Font::from_bytes(epaint_default_fonts::HACK_REGULAR.to_vec());
    // Hack stands in for the letters, arrows and signs that Jost lacks.
    let families = context.collection.register_fonts(hack.data.clone(), None);
    for script in [*b"Latn", *b"Grek", *b"Cyrl", *b"Zyyy"].map(Script::from_bytes) {
        (context.collection).append_fallbacks(script, families.iter().map(|family| family.0));
    }
    fonts.insert(AssetId::default(), jost)?;
    Ok(fonts.insert(&MONOSPACE, hack)?)
}

fn fit(window: Single<&Window>, scale: ResMut<UiScale>) {
    let fitted = (window.size() / CANVAS).min_element();
    // A minimised window has no size.
    if fitted > 0.0 {
        scale.map_unchanged(|scale| &mut scale.0).set_if_neq(fitted);
    }
}
