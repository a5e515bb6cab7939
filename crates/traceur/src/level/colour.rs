//! The Suprematist palette, and how imported levels are painted with it.

use traceur_motion::file::unknown;

use super::piece::area_vector;
use super::{Material, Piece};

/// A material that covers more of a level than this is a background, and never an accent.
const BACKGROUND_SHARE: f64 = 0.06;

/// A name's hash picks from these, so repeating a colour weights it.
const BACKGROUNDS: [Colour; 6] = {
    use Colour as C;
    [C::WHITE, C::WHITE, C::CREAM, C::CREAM, C::SILVER, C::CREAM]
};
const DETAILS: [Colour; 13] = {
    use Colour as C;
    [
        C::WHITE,
        C::CREAM,
        C::SILVER,
        C::SILVER,
        C::GREY,
        C::GREY,
        C::SLATE,
        C::BLACK,
        C::BLACK,
        C::RED,
        C::RED,
        C::BLUE,
        C::YELLOW,
    ]
};

/// An sRGB colour: red, green, blue.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Colour(pub [u8; 3]);

macro_rules! palette {
    ($($constant:ident $name:literal $value:literal)*) => {
        impl Colour {
            $(
                #[doc = concat!("The palette's `", $name, "`.")]
                pub const $constant: Self = Self::from_hex($value);
            )*

            /// The colours that files can name.
            pub const PALETTE: &[(&str, Self)] = &[$(($name, Self::$constant)),*];
        }
    };
}

palette! {
    WHITE "white" 0xece7db
    CREAM "cream" 0xe2d3b3
    SILVER "silver" 0xc6c4be
    GREY "grey" 0x9b9993
    SLATE "slate" 0x5c6068
    BLACK "black" 0x1d1c1f
    RED "red" 0xd1301f
    BLUE "blue" 0x1f449c
    YELLOW "yellow" 0xf2b716
    ORANGE "orange" 0xe5701e
    GREEN "green" 0x2c7352
    PINK "pink" 0xe3a49e
    AZURE "azure" 0x6fb1dc
}

impl Colour {
    const fn from_hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// A palette name in either case, or `#rrggbb`.
    pub fn parse(text: &str) -> Option<Self> {
        let Some(digits) = text.strip_prefix('#') else {
            let mut palette = Self::PALETTE.iter();
            let entry = palette.find(|(name, _)| name.eq_ignore_ascii_case(text));
            return entry.map(|&(_, colour)| colour);
        };
        let well_formed = digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        let value = u32::from_str_radix(digits, 16).ok().filter(|_| well_formed);
        value.map(Self::from_hex)
    }

    /// As [`Self::parse`], with a project's own colours first. On failure, gives the cause.
    pub(crate) fn named(text: &str, palette: &[(String, Self)]) -> Result<Self, String> {
        own(text, palette).or(Self::parse(text)).ok_or_else(|| {
            let own = palette.iter().map(|(name, _)| name.as_str());
            let names = Self::PALETTE.iter().map(|&(name, _)| name);
            unknown("colour", text, own.chain(names).chain(["#rrggbb"]))
        })
    }

    /// Itself, after what the palette calls it.
    pub(super) fn with_name(self) -> (&'static str, Self) {
        let entry = Self::PALETTE.iter().find(|entry| entry.1 == self);
        entry.copied().unwrap_or(("", self))
    }

    /// The colour that a material's name mentions, else one that its hash picks.
    pub(super) fn for_material(name: &str, background: bool) -> Self {
        let mentioned = words(name).find_map(Self::parse);
        let choices: &[Self] = if background { &BACKGROUNDS } else { &DETAILS };
        mentioned.unwrap_or(choices[hash(name) as usize % choices.len()])
    }
}

/// A material's whole name, then each word of it.
fn words(name: &str) -> impl Iterator<Item = &str> {
    let words = name.split(|letter: char| !letter.is_alphabetic());
    [name].into_iter().chain(words)
}

fn own(name: &str, palette: &[(String, Colour)]) -> Option<Colour> {
    let entry = (palette.iter()).find(|entry| entry.0.eq_ignore_ascii_case(name));
    entry.map(|entry| entry.1)
}

/// Puts a project's own colours on the materials that mention them, or that have those they replace.
pub(super) fn repaint(materials: &mut [Material], palette: &[(String, Colour)]) {
    for material in materials
        .iter_mut()
        .filter(|each| !each.name.starts_with('#'))
    {
        let mut names = words(&material.name).chain([material.colour.with_name().0]);
        material.colour = (names.find_map(|name| own(name, palette))).unwrap_or(material.colour);
    }
}

/// 32-bit FNV-1a, ignoring case. The standard hasher may change between Rust releases.
fn hash(name: &str) -> u32 {
    name.bytes().fold(0x811c_9dc5, |hash: u32, byte| {
        (hash ^ u32::from(byte.to_ascii_lowercase())).wrapping_mul(0x0100_0193)
    })
}

/// Repaints the widespread materials in quiet tones: a level that is mostly black or red is unreadable.
pub(super) fn quieten_backgrounds(materials: &mut [Material], pieces: &[Piece]) {
    let mut areas = vec![0.0; materials.len()];
    for piece in pieces {
        for (&triangle, &id) in piece.triangles.iter().zip(&piece.materials) {
            if materials[id as usize].visible {
                areas[id as usize] += area_vector(triangle).length();
            }
        }
    }
    let total: f64 = areas.iter().sum();
    for (material, area) in materials.iter_mut().zip(areas) {
        // Water and colours given outright are not the hash's to choose.
        let hashed = material.colour == Colour::for_material(&material.name, false);
        if hashed && area > BACKGROUND_SHARE * total {
            material.colour = Colour::for_material(&material.name, true);
        }
    }
}
