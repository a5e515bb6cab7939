//! What to call each control, in text such as `{jump} at the edge`.

use std::collections::BTreeMap;

use bevy::prelude::*;

/// The caption of the key or button that works each control.
///
/// `DevicesPlugin` keeps it true for the first camera's player, on the device that was used last. A
/// game with input of its own writes it.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Prompts {
    /// By the control's name. `move` and `look` each stand for four directions.
    pub captions: BTreeMap<&'static str, String>,
    /// Whether a gamepad was used after the keyboard and the mouse.
    pub gamepad: bool,
}

/// A stretch of a prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phrase<'a> {
    /// Text as it was written.
    Words(&'a str),
    /// The caption of a key or a button.
    Key(&'a str),
}

impl Prompts {
    /// Cuts `text` at each control's name in braces. Other braces stay as they are.
    pub fn phrases<'a>(&'a self, text: &'a str) -> Vec<Phrase<'a>> {
        let (mut phrases, mut done) = (Vec::new(), 0);
        for (open, _) in text.match_indices('{') {
            if let Some(braced) = text[open + 1..].split_inclusive(['{', '}']).next()
                && let Some(name) = braced.strip_suffix('}')
                && let Some(caption) = self.captions.get(name)
            {
                phrases.extend([Phrase::Words(&text[done..open]), Phrase::Key(caption)]);
                done = open + name.len() + "{}".len();
            }
        }
        phrases.push(Phrase::Words(&text[done..]));
        phrases.retain(|&phrase| phrase != Phrase::Words(""));
        phrases
    }
}
