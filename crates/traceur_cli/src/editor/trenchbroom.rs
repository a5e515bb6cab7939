//! TrenchBroom's game configuration, and a picture for each material.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};
use traceur::Registry;
use traceur::level::Colour;
use traceur::mechanism::Kind;

use super::{File, fgd, png};

/// The folder, within a project, that goes among TrenchBroom's games.
pub const FOLDER: &str = "trenchbroom/Traceur";

const ENTITIES_FILE: &str = "Traceur.fgd";
const ICON_FILE: &str = "Icon.png";

/// Where materials are, within a project. TrenchBroom shows each folder in it as a collection.
const MATERIALS_FOLDER: &str = "textures";

/// The side of each picture. A material then repeats every metre.
const SIDE_PIXELS: u32 = 32;

/// The materials that do something, which are striped to tell them from plain colours.
const TOOLS: [(&str, Colour); 6] = [
    ("clip", Colour::PINK),
    ("trigger", Colour::ORANGE),
    ("origin", Colour::GREEN),
    ("water", Colour::BLUE),
    ("ladder", Colour::YELLOW),
    ("slick", Colour::AZURE),
];

pub fn files(registry: &Registry, palette: &[(String, Colour)]) -> Vec<File> {
    let own = |name: &str| Path::new(FOLDER).join(name);
    let mut files = vec![
        (
            own("GameConfig.cfg"),
            format!("{:#}\n", configuration(registry)).into(),
        ),
        (own(ENTITIES_FILE), fgd::entities(registry).into()),
        (own(ICON_FILE), icon()),
    ];
    let material = |folder, name| format!("{MATERIALS_FOLDER}/{folder}/{name}.png").into();
    let own = palette
        .iter()
        .map(|(name, colour)| (name.as_str(), *colour));
    let colours: BTreeMap<_, _> = Colour::PALETTE.iter().copied().chain(own).collect();
    for (name, colour) in colours {
        files.push((
            material("palette", name),
            png::square(SIDE_PIXELS, |_, _| colour),
        ));
    }
    for (name, colour) in TOOLS {
        let stripes = |x, y| [colour, Colour::WHITE][usize::from((x + y) % 16 < 4)];
        files.push((material("tools", name), png::square(SIDE_PIXELS, stripes)));
    }
    files
}

fn configuration(registry: &Registry) -> Value {
    let see_through = |name: &str, by: &str, pattern: &str| json!({ "name": name, "attribs": ["transparent"], "match": by, "pattern": pattern });
    let classes = registry.mechanisms.iter();
    let volumes =
        classes.filter(|class| class.example.body().kind == Kind::Volume && !fgd::is_point(class));
    let volumes = volumes.map(|class| class.name).chain(["water", "ladder"]);
    let brushes = Vec::from_iter(volumes.map(|class| see_through(class, "classname", class)));
    let faces = ["clip", "trigger", "origin", "water"].map(|tool| {
        let pattern = format!("tools/{tool}");
        see_through(&pattern, "material", &pattern)
    });
    json!({
        "version": 9,
        "name": "Traceur",
        "icon": ICON_FILE,
        "fileformats": [{ "format": "Valve" }, { "format": "Standard" }],
        "filesystem": {
            "searchpath": ".",
            "packageformat": { "extension": ".zip", "format": "zip" },
        },
        "materials": { "root": MATERIALS_FOLDER, "extensions": [".png"] },
        "entities": { "definitions": [ENTITIES_FILE], "defaultcolor": "0.6 0.6 0.6 1.0" },
        "tags": { "brush": brushes, "brushface": faces },
        "faceattribs": { "surfaceflags": [], "contentflags": [] },
    })
}

/// A red bar that rises across a black square.
fn icon() -> Vec<u8> {
    png::square(SIDE_PIXELS, |x, y| match (x, y) {
        _ if (46..56).contains(&(x + 2 * y)) => Colour::RED,
        (5..19, 5..19) => Colour::BLACK,
        _ => Colour::WHITE,
    })
}
