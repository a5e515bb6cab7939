//! What a `.map` file holds, as it is written.

use std::borrow::Cow;

use glam::DVec3;

pub struct Entity<'a> {
    pub offset: usize,
    pub pairs: Vec<Pair<'a>>,
    pub brushes: Vec<Brush<'a>>,
    pub patches: Vec<Patch<'a>>,
}

pub struct Pair<'a> {
    pub offset: usize,
    pub key: &'a str,
    pub value: Cow<'a, str>,
}

pub struct Brush<'a> {
    pub offset: usize,
    pub sides: Vec<Side<'a>>,
    /// Whether it is a `brushDef`, which only Quake 3 has.
    pub primitive: bool,
}

pub struct Side<'a> {
    pub offset: usize,
    /// Three points of its plane, clockwise seen from outside.
    pub points: [DVec3; 3],
    pub texture: &'a str,
    pub content_flags: u32,
    pub surface_flags: u32,
}

pub struct Patch<'a> {
    pub offset: usize,
    pub texture: &'a str,
    /// Control points: an odd number of rows, at least three, all of one such length.
    pub rows: Vec<Vec<DVec3>>,
}

impl<'a> Entity<'a> {
    /// A key given twice has its later value, as in Quake.
    pub fn pair(&self, key: &str) -> Option<&Pair<'a>> {
        let mut pairs = self.pairs.iter();
        pairs.rfind(|pair| pair.key.eq_ignore_ascii_case(key))
    }

    /// A key's value; empty if it has none.
    pub fn text(&self, key: &str) -> &str {
        self.pair(key).map_or("", |pair| pair.value.trim())
    }
}
