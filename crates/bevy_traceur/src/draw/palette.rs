//! The colours that everything is drawn in, and the pattern that goes with each of the world's.

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use traceur::{Hue, level::Colour};

use super::{INK, PAPER};

/// The side of a pattern's picture in pixels, and of the grid of samples in each pixel.
const SIDE: u32 = 64;
const SAMPLES: u32 = 3;
/// Hues that are lighter than this are marked in ink, and the rest in paper.
const LIGHT: f32 = 0.35;

/// Colours by name, which replace the built-in ones. `paper` is the void and `ink` the edges.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Palette(pub Vec<(String, Colour)>);

impl Palette {
    fn own(&self, name: &str) -> Option<Color> {
        let entry = self.0.iter().find(|entry| entry.0 == name);
        entry.map(|entry| srgb(entry.1).into())
    }

    /// The void.
    pub fn paper(&self) -> Color {
        self.own("paper").unwrap_or(PAPER)
    }

    /// Edges and shadows.
    pub fn ink(&self) -> Color {
        self.own("ink").unwrap_or(INK)
    }

    /// What a hue is drawn in.
    pub fn hue(&self, hue: Hue) -> Color {
        self.own(hue.name()).unwrap_or(srgb(hue.colour()).into())
    }

    /// What a hue's [`pattern`] is drawn in, over it.
    pub fn mark(&self, hue: Hue) -> Color {
        if self.hue(hue).luminance() > LIGHT {
            self.ink()
        } else {
            self.paper()
        }
    }
}

pub(super) fn srgb(Colour([red, green, blue]): Colour) -> Srgba {
    Srgba::rgb_u8(red, green, blue)
}

/// The hue of a key and of its locks: one that its name mentions, else one that its letters pick.
pub fn key_hue(name: &str) -> Hue {
    let name = name.to_lowercase();
    let metals = [("gold", Hue::Yellow), ("silver", Hue::Blue)];
    let mut known = Hue::ALL
        .map(|hue| (hue.name(), hue))
        .into_iter()
        .chain(metals);
    let words: Vec<_> = name.split(|letter: char| !letter.is_alphabetic()).collect();
    // Black and white are left out, since a lock's plate and keyhole are those.
    let picked = Hue::ALL[name.bytes().map(usize::from).sum::<usize>() % 6];
    (known.find(|entry| words.contains(&entry.0))).map_or(picked, |entry| entry.1)
}

/// Whether a hue's pattern marks a point of the unit square about the origin.
fn marks(hue: Hue, point: Vec2) -> bool {
    let (Vec2 { x, y }, away) = (point, point.abs());
    match hue {
        Hue::Red => (x + y).rem_euclid(1.0) < 0.28,
        Hue::Blue => point.length() < 0.32,
        Hue::Yellow => x * y > 0.0,
        Hue::Green => (y + 0.25 - away.x).abs() < 0.13,
        Hue::Orange => x - y > 0.1,
        Hue::Pink => (point.length() - 0.33).abs() < 0.07,
        Hue::Black => away.max_element() > 0.43,
        Hue::White => away.min_element() < 0.07 && away.max_element() < 0.42,
    }
}

/// One tile of each hue's pattern, as a layer each: white, and opaque where it is marked.
pub fn pattern(hues: &[Hue]) -> Image {
    let grid = |side| (0..side * side).map(move |at| UVec2::new(at % side, at / side));
    let pixel = |hue, pixel: UVec2| {
        let point = |sample: UVec2| (pixel * SAMPLES + sample).as_vec2() / (SIDE * SAMPLES) as f32;
        let marked = grid(SAMPLES).filter(|&sample| marks(hue, point(sample) - 0.5));
        let cover = marked.count() as u32 * 255 / (SAMPLES * SAMPLES);
        [255, 255, 255, cover as u8]
    };
    let layer = |&hue: &Hue| grid(SIDE).flat_map(move |at| pixel(hue, at));
    let size = Extent3d {
        width: SIDE,
        height: SIDE,
        depth_or_array_layers: hues.len() as u32,
    };
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    Image {
        sampler: ImageSampler::Descriptor(sampler),
        ..Image::new(
            size,
            TextureDimension::D2,
            hues.iter().flat_map(layer).collect(),
            TextureFormat::Rgba8Unorm,
            RenderAssetUsages::default(),
        )
    }
}
