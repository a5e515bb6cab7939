//! Definition files, and replacing them in the middle of a fight.

use traceur::enemy::{Definition, MOST_ENEMIES};
use traceur::motion::file::Form;

use super::*;

#[test]
fn a_mistake_is_named_with_its_line_and_the_nearest_name() {
    let states = "states = [{ name = 'rest' },\n";
    for (text, line, cause) in [
        ("movement = 'hover_chace'", 2, "hover_chase"),
        ("abilities = [\n'melee',\n{ shot = {} }]", 4, "shoot"),
        (
            "abilities = [{ shoot = { pattern = 'spirl' } }]",
            2,
            "spiral",
        ),
        ("abilities = [{ shoot = { magazin = 3 } }]", 2, "magazine"),
        ("movement.patrol.speed = -1", 2, "from 0 to 100"),
        ("movement.patrol.speed = 'soldier_sped'", 2, "soldier_speed"),
        (
            &format!("{states}{{ name = 'run', transitions = [{{ to = 'rset' }}] }}]"),
            3,
            "`rest`",
        ),
        (
            &format!(
                "{states}{{ name = 'run', transitions = [{{ to = 'rest', when = ['arived'] }}] }}]"
            ),
            3,
            "arrived",
        ),
        (
            &format!("{states}{{ name = 'run', enter = [{{ summon.enemy = 'grnt' }}] }}]"),
            3,
            "grunt",
        ),
        (
            &format!("{states}{{ name = 'run', colour = 'yelow' }}]"),
            3,
            "yellow",
        ),
        (&format!("{states}{{ name = 'rest' }}]"), 3, "already"),
        ("transitions = [{ to = 'rest' }]", 2, "rest"),
    ] {
        let error = load(&format!("[enemies.mine]\n{text}")).unwrap_err();
        assert!(
            error.line() == Some(line) && error.cause.contains(cause),
            "{text}: {error}"
        );
    }
}

#[test]
fn the_schema_offers_every_block_with_help_and_each_runs_with_its_defaults() {
    let registry = Registry::default();
    let schema = Definition::schema(&registry);
    let movement = Form::new(&schema).field("movement").unwrap();
    let offered: Vec<_> = movement
        .variants()
        .into_iter()
        .map(|(name, _)| name)
        .collect();
    assert_eq!(
        offered,
        registry.blocks.movements.names().collect::<Vec<_>>()
    );
    assert!(
        offered
            .iter()
            .all(|name| !movement.variant_help(name).is_empty())
    );

    let blocks = &registry.blocks;
    let abilities: Vec<_> = blocks.abilities.names().collect();
    for name in offered {
        let mut fight = Fight::new(
            "",
            &format!("[enemies.all]\nmovement = '{name}'\nabilities = {abilities:?}"),
        );
        fight.spawn("all", [1.5, 0.0, 0.0]);
        fight.wait(0.7);
        assert!(!fight.blows().is_empty(), "{name}");
    }
}

#[test]
fn new_definitions_take_hold_of_the_living() {
    let text = |health, states: &str| format!("{HOUND}health = {health}\nstates = [{states}]");
    let (run, stand) = (
        "{ name = 'run' }",
        "{ name = 'stand', movement = 'stationary' }",
    );
    let mut fight = Fight::new("", &text(100, &format!("{run}, {stand}")));
    let [id, other] = ["hound", "soldier"].map(|name| fight.spawn(name, [90.0, 0.0, 0.0]));
    fight.hit(id, 50.0, Vec3::ZERO).wait(1.0);

    fight
        .define(&text(10, &format!("{stand}, {run}")))
        .wait(0.5);
    assert_eq!(
        (fight.state(id), fight.enemy(id).health.current),
        ("run", 5.0)
    );
    assert!(fight.enemy(id).velocity().length() > 4.9);

    fight
        .define(&(text(10, stand) + "\nradius = 2\nabilities = ['shoot', 'melee']"))
        .wait(0.5);
    assert_eq!(
        (fight.state(id), fight.enemy(id).capsule().radius),
        ("stand", 2.0)
    );
    assert_eq!(fight.enemy(id).velocity(), Vec3::ZERO);

    fight.define("").tick();
    assert!(fight.world.enemy(id).is_none() && fight.world.enemy(other).is_some());
}

#[test]
fn one_that_summons_itself_stops_at_the_limit() {
    let text = "[enemies.germ]\nmovement = 'stationary'\nhovers = true\naggro.range = 0
        states = [{ name = 'split', enter = [{ summon = { enemy = 'germ', count = 100 } }] }]";
    let mut fight = Fight::new("", text);
    fight.spawn("germ", [50.0, 5.0, 0.0]);
    for count in [101, 10_101, MOST_ENEMIES] {
        fight.world.step(&[]);
        assert_eq!(fight.world.enemies().count(), count);
    }
}
