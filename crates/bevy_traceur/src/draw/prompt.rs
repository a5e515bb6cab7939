//! Text in which a control's name becomes the cap of its key.

use bevy::{prelude::*, text::TextBackgroundColor};
use traceur::Hue;

use super::INK;
use crate::{Phrase, Prompts};

/// Interface text such as `{jump} at the edge`, written with the player's [`Prompts`]. It takes its
/// entity's `TextFont` and `TextColor`.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[require(Text)]
pub struct Prompt(pub String);

pub(super) fn write(
    prompts: Res<Prompts>,
    texts: Query<(Entity, Ref<Prompt>, &TextFont, &TextColor)>,
    mut commands: Commands,
) {
    for (entity, prompt, font, &colour) in &texts {
        if !prompt.is_changed() && !prompts.is_changed() {
            continue;
        }
        commands.entity(entity).despawn_children();
        for phrase in prompts.phrases(&prompt.0) {
            let mut span = commands.spawn((font.clone(), ChildOf(entity)));
            match phrase {
                Phrase::Words(words) => span.insert((TextSpan::new(words), colour)),
                // Spaces that do not break keep a cap whole, and keep its margins at a line's end.
                Phrase::Key(caption) => span.insert((
                    TextSpan(format!(" {caption} ").replace(' ', "\u{a0}")),
                    TextColor(INK),
                    TextBackgroundColor(super::palette::srgb(Hue::Yellow.colour()).into()),
                )),
            };
        }
    }
}
