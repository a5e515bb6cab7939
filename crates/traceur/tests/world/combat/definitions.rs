//! Definitions files: layering, shared values, faults, reloading and saving.

use serde_json::json;
use traceur::combat::{Section, Weapon, WeaponId};
use traceur::motion::file::Form;

use super::*;

fn range_of(definitions: &Definitions, gun: &str) -> Option<f32> {
    match definitions.weapon(WeaponId::of(gun))? {
        Weapon::Gun(gun) => gun.projectile.hitscan,
        Weapon::Sword(_) => None,
    }
}

#[test]
fn one_shared_value_retunes_all_that_name_it_whichever_file_they_are_in() {
    let text = "
        values = { gun_range = 33, tough = 70, many = 9 }
        enemies.one.health = 'tough'
        enemies.two = { health = 'tough', abilities = [{ shoot.projectile.damage = 'tough' }] }
        patterns.spiral.shape.radial.count = 'many'";
    let mut play = range(60.0, "", text);
    for name in ["one", "two"] {
        let enemy = play.enemy_at(name, [9.0, 0.0, 9.0]);
        assert_eq!(play.world.health(enemy).unwrap().max, 70.0);
    }
    let loaded = play.world.definitions();
    assert_eq!(
        ["pistol", "rifle"].map(|gun| range_of(loaded, gun)),
        [Some(33.0); 2]
    );
    assert_eq!(loaded.pattern(PatternId::of("spiral")).unwrap().shots(), 9);
}

#[test]
fn each_fault_is_named_with_its_line_and_the_nearest_name() {
    let cases = [
        (
            "[patterns.a]\nshape = 'radail'",
            "`radail`; did you mean `radial`?",
        ),
        (
            "[patterns.a]\nshape.brust.count = 2",
            "`brust`; did you mean `burst`?",
        ),
        (
            "[patterns.a]\nshape.burst.cuont = 2",
            "unknown key `cuont`; did you mean `count`?",
        ),
        (
            "[patterns.a]\nshape.burst.of = 'sprial'",
            "unknown pattern `sprial`; did you mean `spiral`?",
        ),
        (
            "[patterns.a]\nshape.sequence.steps = [{ fire = 'wav' }]",
            "pattern `wav`; did you mean `wave`?",
        ),
        (
            "[patterns.a]\nshape.sequence.steps = [{ wait = -1 }]",
            "must be from 0 to 600 s",
        ),
        (
            "[patterns.a]\nprojectile.split = 'radil'",
            "did you mean `radial`?",
        ),
        (
            "[patterns.a]\nspin = 'gun_rang'",
            "unknown shared value `gun_rang`; did you mean `gun_range`?",
        ),
        (
            "[patterns.a]\npitch = 'gun_range'",
            "from -90 to 90 °, not 'gun_range', which is 200",
        ),
        ("[patterns.a]\nshape.radial.count = 0", "must be at least 1"),
        ("[patterns.a]\nprojectile.speed = nan", "a finite number"),
        ("[patterns.a]\naim = 'ahaed'", "did you mean `ahead`?"),
        (
            "[patterns.a]\nshape = 3",
            "must be one of `single`, `burst`",
        ),
        (
            "[patterns]\na.shape = 'sequence'",
            "the pattern `a` fires nothing",
        ),
        ("[patterns]\na.gap = 10", "the pattern `a` fires nothing"),
        (
            "[weapons.a.gun]\npattern = 'pelets'",
            "did you mean `pellets`?",
        ),
        ("\n[weapons.a.swrod]", "did you mean `sword`?"),
        (
            "[weapons.a]\npattern = 'single'",
            "expected one of `gun`, `sword`",
        ),
        (
            "[enemies.a]\nmovement = 'hover_chaes'",
            "did you mean `hover_chase`?",
        ),
        (
            "[enemies.a]\nabilities = [{ shoot.pattern = 'brust' }]",
            "pattern `brust`; did you mean `burst`?",
        ),
        (
            "[enemies.a]\nabilities = [{ melee.damage = 'range' }]",
            "unknown shared value `range`",
        ),
        (
            "[[enemies.a.states]]\ntransitions = [{ to = 'idel', when = [] }]\nname = 'idle'",
            "did you mean `idle`?",
        ),
        ("[values]\na = 'gun_range'", "`values.a` must be a number"),
        (
            "\n[pattern.a]",
            "unknown key `pattern`; did you mean `patterns`?",
        ),
        ("\nenemies = 3", "must be a table"),
        ("\nformat = 2", "needs a newer Traceur"),
        ("\n[patterns", ""),
    ];
    let wrong = cases
        .into_iter()
        .filter_map(|(text, cause)| match load(text) {
            Err(error) if error.line() == Some(2) && error.cause.contains(cause) => None,
            other => Some(format!(
                "{text}\n{:?}\n",
                other.err().map(|error| error.to_string())
            )),
        });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_pattern_that_contains_itself_is_refused_but_one_used_twice_is_not() {
    let cases = [
        ("a.shape.sequence.steps = [{ fire = 'a' }]", "a → a"),
        ("a.projectile.split = 'a'", "a → a"),
        (
            "b.shape.burst.of = 'a'\na.shape.sequence.steps = [{ fire = 'wave' }, { fire = 'b' }]",
            "a → b → a",
        ),
    ];
    for (text, circle) in cases {
        let error = load(&format!("[patterns]\n{text}")).unwrap_err();
        assert_eq!(
            error.cause,
            format!("the pattern `a` contains itself: {circle}")
        );
        assert_eq!((&*error.name, error.line()), ("mine.toml", Some(2)));
    }
    let twice =
        "b.shape.burst.of = 'wave'\na.shape.sequence.steps = [{ fire = 'wave' }, { fire = 'b' }]";
    load(&format!("[patterns]\n{twice}")).unwrap();
}

#[test]
fn a_reload_reaches_what_is_in_play() {
    let mut play = range(
        60.0,
        "",
        "weapons.it.gun.magazine = 9\npatterns.it.shape = 'wave'",
    )
    .armed("it");
    play.shoot(firing("it", SKY, Vec3::X)).wait(0.25);
    let text = "weapons.added.gun = {}\nweapons.it.gun = { magazine = 2, projectile.hitscan = 9 }";
    let source = Source::new("mine.toml", text);
    let reloaded = play
        .world
        .definitions()
        .with(&Registry::default(), &[source])
        .unwrap();
    assert_eq!(
        (reloaded.sources().count(), reloaded.pattern_named("it")),
        (1, None)
    );
    play.world.set_definitions(Arc::new(reloaded));

    // The gun has changed in hand, and the pattern that is gone has stopped.
    assert_eq!(play.press(Buttons::FIRE).wait(1.0).count("tracer"), 1);
    assert_eq!(play.player().arms.gun().unwrap().rounds, 1);
    assert_eq!(play.world.projectile_count(), 3);
}

#[test]
fn an_edit_is_saved_with_comments_and_shared_names_kept() {
    let text = "# Mine.\n[values]\nfast = 30\n\n[patterns.fan] # Wide.\nprojectile.speed = \"fast\"\nspin = 5 # Slowly.\n";
    let (loaded, registry) = (load(text).unwrap(), Registry::default());
    let (source, mut fan) = loaded.written(Section::Patterns, "fan").unwrap();
    fan["spin"] = json!(7);
    fan["shape"] = json!({ "spread": { "count": 3 } });
    let saved = loaded
        .rewrite(source, Section::Patterns, "fan", Some(&fan))
        .unwrap();
    let wanted = text.replace("spin = 5", "spin = 7") + "shape = { spread = { count = 3 } }\n";
    assert_eq!(saved.text, wanted);

    let removed = loaded
        .rewrite(&saved, Section::Patterns, "fan", None)
        .unwrap();
    assert!(removed.text.contains("# Slowly."));
    assert_eq!(
        loaded
            .with(&registry, &[removed])
            .unwrap()
            .pattern_named("fan"),
        None
    );
}

#[test]
fn every_built_in_can_be_copied_into_a_new_file() {
    let (built_in, mut file) = (Definitions::built_in(), Source::new("copy.toml", ""));
    let all = Section::ALL.map(|section| built_in.names(section).map(move |name| (section, name)));
    let all: Vec<_> = all.into_iter().flatten().collect();
    for &(section, name) in &all {
        let (_, value) = built_in.written(section, name).unwrap();
        file = built_in
            .rewrite(&file, section, name, Some(&value))
            .unwrap();
    }
    let copied = built_in
        .with(&Registry::default(), std::slice::from_ref(&file))
        .unwrap();
    for (section, name) in all {
        let (source, value) = copied.written(section, name).unwrap();
        assert_eq!(source.name, "copy.toml");
        assert_eq!(value, built_in.written(section, name).unwrap().1);
    }
    // The schema for editors takes shared values and bare names, as the loader does.
    let schema = Definitions::schema(&Registry::default());
    let checked = Form::new(&schema).check(&file, "", &file.toml_tree().unwrap());
    checked.unwrap_or_else(|error| panic!("{error}"));
}

#[test]
fn definitions_may_be_a_table_of_another_file() {
    let text = "title = 'Yard'\n[definitions.values]\ngun_range = 5\n";
    let (built_in, registry) = (Definitions::built_in(), Registry::default());
    let level = Source::new("yard.toml", text);
    let loaded = built_in
        .with_section(&registry, &level, "definitions")
        .unwrap();
    assert_eq!(range_of(&loaded, "pistol"), Some(5.0));
    let saved = loaded
        .rewrite(&level, Section::Values, "gun_range", Some(&json!(6)))
        .unwrap();
    assert_eq!(saved.text, text.replace('5', "6"));
    assert_eq!(
        range_of(&loaded.with(&registry, &[saved]).unwrap(), "pistol"),
        Some(6.0)
    );
}
