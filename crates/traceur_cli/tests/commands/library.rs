use std::process::ExitCode;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur::Registry;
use traceur::mechanism::{Body, Mechanism};

use crate::{Desk, FLOOR};

/// A game's own "class".
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct Bell {
    /// How many times it rings.
    rings: u32,
}

impl Mechanism for Bell {
    const CLASS: &str = "bell";
    const BODY: Body = Body::POINT;
    type State = ();
}

#[test]
fn a_game_gets_the_tools_for_its_own_classes() {
    let desk = Desk::new()
        .with("tower.toml", format!("{FLOOR}[[bell]]\nrings = 3"))
        .with("wait.jsonl", "{}");
    let tools = |registry: &Registry, line: &str| {
        let words = line.split(' ').map(|word| match word.strip_prefix("./") {
            Some(name) => desk.0.path().join(name),
            None => word.into(),
        });
        traceur_cli::main(words, registry)
    };
    assert_eq!(
        tools(&Registry::default(), "tools check ./tower.toml"),
        ExitCode::from(2)
    );
    let own = Registry::default().with_mechanism::<Bell>();
    for line in [
        "tools check ./tower.toml --strict",
        "tools run ./tower.toml --inputs ./wait.jsonl --record ./run.replay",
        "tools replay ./run.replay",
        "tools new ./game",
    ] {
        assert_eq!(tools(&own, line), ExitCode::SUCCESS, "{line}");
    }
    let fgd = desk.read("game/trenchbroom/Traceur/Traceur.fgd");
    assert!(
        fgd.contains("= bell : \"A game's own 'class'.\"\n[\n\trings(integer)"),
        "{fgd}"
    );
    assert!(
        desk.read("game/schemas/level.json")
            .contains("How many times it rings.")
    );
}
