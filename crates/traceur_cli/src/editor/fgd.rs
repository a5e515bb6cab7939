//! The entity definitions that Quake editors read, in Valve's FGD format.

use schemars::schema_for;
use traceur::level::{Colour, MapKey, Settings, UNITS_PER_METRE, map_keys};
use traceur::mechanism::{AnyMechanism, Common, Kind};
use traceur::motion::file::Form;
use traceur::{Block, Registry};

type Class = Block<dyn AnyMechanism>;

/// A class is either drawn with brushes or placed as a point. These have a body, but are better placed.
const PLACED: [&str; 5] = ["prop", "pickup", "enemy", "lever", "target"];

/// The side of the box that shows a point with no body, in metres.
const POINT_SIDE: f32 = 0.5;

/// What the loader reads that is not a mechanism.
const GEOMETRY: &str = r#"@BaseClass = Heading
[
	angle(float) : "angle (°)" :  : "The way that it faces, to the left of +X."
]

@PointClass size(-13 -13 -24, 13 13 34) base(Heading) color(44 115 82) = info_player_start : "Where the player begins." []

@SolidClass = water : "A volume to swim in." []

@SolidClass = ladder : "A volume to climb in. It blocks nothing, so put it against a wall." []

@SolidClass = func_illusionary : "Drawn, and not solid." []
"#;

pub fn entities(registry: &Registry) -> String {
    let title = "\tmessage(string) : \"The level's title\"\n";
    let (settings, common) = (
        keys(Settings::form()),
        keys(Form::new(&schema_for!(Common))),
    );
    let classes = registry.mechanisms.iter().map(class);
    format!(
        "// Made by `traceur new`. Lengths are in map units, of which {UNITS_PER_METRE} make a metre.\n\n\
         @SolidClass = worldspawn : \"The level as a whole.\"\n[\n{title}{settings}]\n\n\
         {GEOMETRY}\n@BaseClass = Common\n[\n{common}]\n{}",
        String::from_iter(classes)
    )
}

pub fn is_point(class: &Class) -> bool {
    class.example.body().kind == Kind::Point || PLACED.contains(&class.name)
}

fn class(class: &Class) -> String {
    let body = class.example.body();
    let [red, green, blue] = body.colour.unwrap_or(Colour::ORANGE).0;
    let kind = if is_point(class) {
        let size = if body.kind == Kind::Point {
            glam::Vec3::splat(POINT_SIDE)
        } else {
            body.size
        };
        // The origin is the middle of the base, and Z is up.
        let [x, z, y] = (size * glam::vec3(0.5, 1.0, 0.5) * UNITS_PER_METRE as f32)
            .round()
            .to_array();
        format!("@PointClass size(-{x} -{y} 0, {x} {y} {z}) base(Common, Heading)")
    } else {
        "@SolidClass base(Common)".to_owned()
    };
    let (name, help, keys) = (class.name, quoted(class.form().help()), keys(class.form()));
    format!("\n{kind} color({red} {green} {blue}) = {name} : {help}\n[\n{keys}]\n")
}

fn keys(form: Form) -> String {
    map_keys(form).iter().map(key).collect()
}

fn key(key: &MapKey) -> String {
    let MapKey { name, form, .. } = key;
    let words = form
        .variants()
        .into_iter()
        .filter(|variant| variant.1.is_none());
    let mut choices = Vec::from_iter(words.map(|(word, _)| (quoted(word), word)));
    if form.allows("boolean") {
        choices = vec![(quoted("0"), "no"), (quoted("1"), "yes")];
    }
    let kind = match name.as_str() {
        // Editors draw a line from a destination to the source that has its value.
        "sends" => "target_destination",
        "receives" | "removed_by" => "target_source",
        _ if !choices.is_empty() => "choices",
        _ if form.allows("integer") => "integer",
        _ if form.allows("number") => "float",
        _ => "string",
    };
    let caption = match key.unit.as_str() {
        "" => quoted(name),
        unit => quoted(&format!("{name} ({unit})")),
    };
    let default = match kind {
        "integer" => key.default.clone(),
        _ if key.default.is_empty() => String::new(),
        _ => quoted(&key.default),
    };
    let mut line = format!(
        "\t{name}({kind}) : {caption} : {default} : {}",
        quoted(key.help)
    );
    if kind == "choices" {
        let choices = choices
            .iter()
            .map(|(value, caption)| format!("\t\t{value} : \"{caption}\"\n"));
        line += &format!(" =\n\t[\n{}\t]", String::from_iter(choices));
    }
    line + "\n"
}

/// The format has no way to put a double quote or a line break in a string.
fn quoted(text: &str) -> String {
    let line = Vec::from_iter(text.split_whitespace()).join(" ");
    format!("\"{}\"", line.replace(['"', '`'], "'").replace('\\', "/"))
}
