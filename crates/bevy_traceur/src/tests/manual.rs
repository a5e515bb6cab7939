//! The samples in `docs/bevy.md`, which a test holds to these copies. The README's are doctests.
#![expect(dead_code, reason = "they need only compile")]

use std::{fs, path::Path};

use bevy::prelude::*;
use traceur::motion::file::Source;

use crate::{Control, Switch, prelude::*};

#[rustfmt::skip]
fn lift(mut commands: Commands, assets: Res<AssetServer>) {
    use classes::{Platform, Route, Waypoint};
    let lift = Platform { path: vec![Waypoint([0.0, 6.0, 0.0])], route: Route::Lift, ..default() };
    commands.spawn((Thing::new(lift), Solid::default(), WorldAssetRoot(assets.load("lift.glb#Scene0"))));
}

#[rustfmt::skip]
fn controls() -> Result<Controls> {
    let controls = Controls::default()
        .with("grapple", Control::Button(Buttons::custom(0)), &[Switch::Key(KeyCode::KeyB)])
        .with("map", Control::Shortcut, &[Switch::Key(KeyCode::KeyM)])
        .rebound(&Source::read("keys.toml".as_ref())?)?;
    Ok(controls)
}

/// The blocks of one language in a page, which is named from the crate's folder.
fn samples(page: &str, language: &str) -> Vec<String> {
    let page = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap();
    let blocks = page.split("```").skip(1).step_by(2);
    let samples = blocks.filter_map(|block| block.strip_prefix(language));
    samples.map(str::to_owned).collect()
}

#[test]
fn each_rust_sample_is_compiled_here() {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let samples = samples("../../docs/bevy.md", "rust");
    assert_eq!(samples.len(), 2);
    for sample in samples {
        assert!(
            words(include_str!("manual.rs")).contains(&words(&sample)),
            "{sample}"
        );
    }
}

#[test]
fn each_toml_sample_loads() {
    let only = |page| {
        <[_; 1]>::try_from(samples(page, "toml"))
            .map(|[it]| it)
            .unwrap()
    };
    let bindings = Source::new("keys.toml", only("../../docs/game.md"));
    let controls = Controls::default().rebound(&bindings).unwrap();
    assert_eq!(
        controls.switches("dash"),
        [Switch::Mouse(MouseButton::Right)]
    );

    let level =
        "box = [{ at = [0, 0, 0], size = [1, 1, 1] }]".to_owned() + &only("../../docs/look.md");
    let level = Level::from_bytes("level.toml", level.as_bytes()).unwrap();
    let names = level.settings.sounds.keys();
    let checked = names.map(|name| traceur::sounds::check(name, &level.definitions));
    assert_eq!(checked.collect::<Vec<_>>(), [Ok(()), Ok(())]);

    let manifest: toml::Table = only("README.md").parse().unwrap();
    let path = manifest["dependencies"]["bevy_traceur"]["path"]
        .as_str()
        .unwrap();
    assert!(
        Path::new(env!("CARGO_MANIFEST_DIR")).ends_with(path.trim_start_matches("../traceur/"))
    );
}
