//! What texture names and Quake 2 and 3 flags say about a brush.

use super::parts::Side;
use crate::level::{Colour, Material, Role};

const SOLID_CONTENTS: u32 = 0x1 | 0x2 | 0x1_0000; // solid, window, player clip
const PLAYER_CLIP_CONTENTS: u32 = 0x1_0000;
const LAVA_CONTENTS: u32 = 0x8;
const SLIME_CONTENTS: u32 = 0x10;
const LIQUID_CONTENTS: u32 = LAVA_CONTENTS | SLIME_CONTENTS | 0x20; // and water
const MIST_CONTENTS: u32 = 0x4 | 0x40; // auxiliary, mist
const ORIGIN_CONTENTS: u32 = 0x100_0000;
const TOOL_CONTENTS: u32 = 0x8000 | 0x2_0000 | ORIGIN_CONTENTS; // area portal, monster clip
const QUAKE2_LADDER_CONTENTS: u32 = 0x2000_0000;
const QUAKE3_LADDER_SURFACE: u32 = 0x8;
const SLICK_SURFACE: u32 = 0x2;
const HINT_SURFACE: u32 = 0x100;
const HIDDEN_SURFACE: u32 = 0x4 | 0x80 | 0x100 | 0x200; // sky, no draw, hint, skip

const SLICK_FRICTION: f32 = 0.05;

/// Textures that only steer a map compiler or its bots.
const TOOLS: &[&str] = &[
    "trigger",
    "aaatrigger",
    "hint",
    "hintskip",
    "subtlehint",
    "origin",
    "areaportal",
    "antiportal",
    "clusterportal",
    "donotenter",
    "nodrop",
    "lightgrid",
    "nodrawnonsolid",
    "botclip",
    "monsterclip",
    "clip_mon",
    "missileclip",
    "fog",
];
/// Textures of faces that collide unseen.
const HIDDEN: &[&str] = &[
    "skip",
    "caulk",
    "nodraw",
    "null",
    "invisible",
    "playerclip",
    "weapclip",
    "full_clip",
];

const LIQUIDS: &[&str] = &[
    "water",
    "slime",
    "lava",
    "watercaulk",
    "slimecaulk",
    "lavacaulk",
];

/// The folder of a project's plain colours, whose names mean nothing more.
const PALETTE_FOLDER: &str = "palette";

/// What a texture would make of its brush. Where faces disagree, the greatest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// Solid, unless another face says what else it is.
    Hidden,
    Tool,
    Liquid,
    Ordinary,
}

/// A texture's name in lower case and without its number, with the name of the folder that it is in.
struct Texture {
    folder: String,
    name: String,
}

impl Texture {
    fn new(path: &str) -> Self {
        let mut parts = path.rsplit(['/', '\\']).map(str::to_ascii_lowercase);
        let mut name = parts.next().unwrap_or_default();
        let folder = parts.next().unwrap_or_default();
        name.truncate(match folder.as_str() {
            PALETTE_FOLDER => 0,
            _ => name.trim_end_matches(char::is_numeric).len(),
        });
        Self { folder, name }
    }

    fn is_one_of(&self, names: &[&str]) -> bool {
        names.contains(&self.name.as_str())
    }

    fn is_liquid(&self) -> bool {
        self.name.starts_with(['*', '!'])
            || self.folder.starts_with("liquid")
            || self.is_one_of(LIQUIDS)
    }

    fn is_hidden(&self) -> bool {
        let Self { folder, name } = self;
        self.is_one_of(TOOLS)
            || self.is_one_of(HIDDEN)
            || name.starts_with("clip")
            || name.starts_with("sky")
            || (self.is_liquid() && name.ends_with("skip"))
            || folder.starts_with("skies")
            || folder == "common"
    }

    fn kind(&self) -> Kind {
        if self.is_liquid() {
            Kind::Liquid
        } else if self.is_one_of(TOOLS) {
            Kind::Tool
        } else if self.is_hidden() {
            Kind::Hidden
        } else {
            Kind::Ordinary
        }
    }
}

/// What a brush with these sides does to a character; none if it is not part of the level.
pub fn role(sides: &[Side]) -> Option<Role> {
    let contents = (sides.iter()).fold(0, |all, side| all | side.content_flags);
    let hint = (sides.iter()).any(|side| side.surface_flags & HINT_SURFACE != 0);
    if contents & LIQUID_CONTENTS != 0 {
        Some(Role::Water)
    } else if contents & SOLID_CONTENTS != 0 && !hint {
        Some(Role::Solid)
    } else if contents & TOOL_CONTENTS != 0 || hint {
        None
    } else if contents & MIST_CONTENTS != 0 {
        Some(Role::Decor)
    } else {
        role_by_name(sides.iter().map(|side| side.texture))
    }
}

/// The same, by texture names alone.
pub fn role_by_name<'a>(textures: impl Iterator<Item = &'a str>) -> Option<Role> {
    match textures.map(|path| Texture::new(path).kind()).max() {
        Some(Kind::Tool) => None,
        Some(Kind::Liquid) => Some(Role::Water),
        _ => Some(Role::Solid),
    }
}

/// A liquid that hurts.
#[derive(Clone, Copy, PartialEq)]
pub enum Liquid {
    Lava,
    Slime,
}

/// Which liquid a brush with these sides is, if it is one that hurts.
pub fn liquid(sides: &[Side]) -> Option<Liquid> {
    let mut kinds = (sides.iter()).filter_map(|side| harm(side.texture, side.content_flags));
    kinds.next().filter(|_| role(sides) == Some(Role::Water))
}

fn harm(path: &str, content_flags: u32) -> Option<Liquid> {
    let name = Texture::new(path).name;
    // Quake goes by how the name begins, so `*waterlava` is harmless.
    let is = |word| match name.strip_prefix('*') {
        Some(rest) => rest.starts_with(word),
        None => name.contains(word),
    };
    if content_flags & LAVA_CONTENTS != 0 || is("lava") {
        Some(Liquid::Lava)
    } else {
        (content_flags & SLIME_CONTENTS != 0 || is("slime")).then_some(Liquid::Slime)
    }
}

/// Each game's ladder flag means something else in the other.
pub fn is_ladder(side: &Side, quake3: bool) -> bool {
    let flag = match quake3 {
        true => side.surface_flags & QUAKE3_LADDER_SURFACE,
        false => side.content_flags & QUAKE2_LADDER_CONTENTS,
    };
    flag != 0 || Texture::new(side.texture).name.contains("ladder")
}

/// Whether its brush only marks the point that its entity turns about.
pub fn is_origin(side: &Side) -> bool {
    side.content_flags & ORIGIN_CONTENTS != 0 || Texture::new(side.texture).name == "origin"
}

/// Quake 2 has flags on faces, and keeps its textures in folders with names like `e1u1`.
pub fn is_quake2(side: &Side) -> bool {
    let folder = Texture::new(side.texture).folder;
    side.content_flags != 0 || matches!(folder.as_bytes(), [b'e', _, b'u', _])
}

/// Quake 3 keeps its special textures in `common`.
pub fn is_quake3(side: &Side) -> bool {
    Texture::new(side.texture).folder == "common"
}

pub fn material(path: &str, content_flags: u32, surface_flags: u32, role: Role) -> Material {
    let texture = Texture::new(path);
    let mut material = Material::named(&path.to_ascii_lowercase());
    material.visible = !texture.is_hidden()
        && surface_flags & HIDDEN_SURFACE == 0
        && content_flags & PLAYER_CLIP_CONTENTS == 0;
    if surface_flags & SLICK_SURFACE != 0 || texture.name == "slick" {
        material.friction = SLICK_FRICTION;
    }
    if role == Role::Water {
        material.colour = match harm(path, content_flags) {
            Some(Liquid::Lava) => Colour::ORANGE,
            Some(Liquid::Slime) => Colour::GREEN,
            None => Colour::AZURE,
        };
    }
    material
}
