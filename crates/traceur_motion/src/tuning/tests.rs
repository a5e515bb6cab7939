//! Loading and saving tuning files.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::json;

use super::{PRESETS, Tuning};
use crate::file::join;
use crate::file::{FileError, Form, Source};

fn load(text: &str) -> Result<Tuning, FileError> {
    Tuning::from_source(&Source::new("mine.toml", text))
}

fn preset(name: &str) -> Tuning {
    Tuning::preset(name).unwrap()
}

fn with(name: &str, sets: &[&str]) -> Result<Tuning, FileError> {
    Tuning::load(name, &Vec::from_iter(sets.iter().map(ToString::to_string)))
}

#[test]
fn a_copied_preset_is_that_preset() {
    for (name, text) in PRESETS {
        assert_eq!(load(text), Ok(preset(name)), "{name}");
    }
    assert_eq!(load(""), Ok(preset("momentum")));
}

#[test]
fn a_file_changes_only_what_it_states() {
    let mut expected = preset("blade");
    expected.body.step_height = 0.25;
    expected.slide = None;
    expected.mantle = Some(Default::default());
    let text = "format = 1\nextends = 'blade'\nslide = false\nmantle = true\ndash = true\n[body]\nstep_height = 0.25";
    assert_eq!(load(text), Ok(expected.clone()));
    assert_eq!(
        with(
            "blade",
            &["slide=false", "mantle = true", "body.step_height=.25"]
        ),
        Ok(expected)
    );
}

#[test]
fn a_choice_merges_with_itself_and_replaces_any_other() {
    let style = |sets| with("momentum", sets).unwrap().to_json()["ground"]["style"].take();
    let mut expected = style(&[]);
    expected["accelerate"]["friction"] = json!(2.0);
    assert_eq!(style(&["ground.style.accelerate.friction=2"]), expected);
    assert_eq!(style(&["ground.style=accelerate"]), style(&[]));
    assert_eq!(style(&["ground.style=instant"]), "instant");
    assert_eq!(
        style(&["ground.style.approach.response=3"]),
        json!({"approach": {"response": 3.0}})
    );
}

#[test]
fn custom_settings_merge_as_plain_data() {
    let tuning = load("[custom.hook]\nreach = 30\nswings = false").unwrap();
    let tuning = tuning
        .with(&["custom.hook.pull=[0.1, 2]".to_owned()])
        .unwrap();
    assert_eq!(
        tuning.to_json()["custom"],
        json!({"hook": {"reach": 30, "swings": false, "pull": [0.1, 2]}})
    );
    assert_eq!(
        load(&tuning.to_toml("custom.rope.length = 1").unwrap()),
        Ok(tuning)
    );
}

#[test]
fn faults_name_the_line_or_the_argument() {
    for (line, cause) in [
        ("jump.height = 1", "did you mean `jump.strength.height`?"),
        ("body.raduis = 1", "did you mean `radius`?"),
        ("body.radius = -1", "`body.radius` must be from"),
        ("body.radius = nan", "finite"),
        ("body = false", "`body` must be a table"),
        (
            "slide = 3",
            "must be a table, not 3; `false` switches it off",
        ),
        ("ground.style = 'instnat'", "did you mean `instant`?"),
        ("jump.strength = 'speed'", "write `{ speed = … }`"),
        ("custom.hook.reach = inf", "finite"),
        (
            "crouch.height = 1.9",
            "`crouch.height` contradicts `body.height`",
        ),
    ] {
        let in_file = load(&format!("# Mine.\ndash = true\n{line}\nglide = false")).unwrap_err();
        assert!(
            in_file.cause.contains(cause) && in_file.line() == Some(3),
            "{in_file}"
        );
        let in_argument = with("momentum", &[line, "glide=false"]).unwrap_err();
        assert_eq!(
            in_argument.to_string(),
            format!("--set {line}: {}", in_file.cause)
        );
    }
    for (line, cause) in [
        ("format = 2", "needs a newer Traceur"),
        ("format = '1'", "`format` must be 1, not '1'"),
        ("format = 2\nhook = 1", "needs a newer Traceur"),
        ("extnds = 'quake'", "did you mean `extends`?"),
        ("[jump]\nextends = 'quake'", "move it above"),
        ("extends = 'qauke'", "did you mean `quake`?"),
    ] {
        assert!(load(line).unwrap_err().cause.contains(cause));
    }
}

#[test]
fn a_serialised_tuning_is_held_to_the_same_rules_as_a_file() {
    for tuning in PRESETS
        .map(|(name, _)| preset(name))
        .into_iter()
        .chain([Tuning::default()])
    {
        let json = serde_json::to_value(&tuning).unwrap();
        assert_eq!(Tuning::from_json(&json), Ok(tuning));
    }
    for (json, cause) in [
        (
            json!({ "body": { "radius": 1e30 } }),
            "`body.radius` must be from",
        ),
        (json!({ "body": { "radius": null } }), "null"),
        (json!({ "crouch": { "height": 1.9 } }), "contradicts"),
    ] {
        assert!(
            Tuning::from_json(&json).unwrap_err().contains(cause),
            "{json}"
        );
    }
}

#[test]
fn custom_settings_nest_only_as_deep_as_can_be_stored() {
    let keys = |count| vec!["a"; count].join(".");
    let deepest = load(&format!("[custom.{}]\n{} = 1", keys(31), keys(32))).unwrap();
    assert_eq!(Tuning::from_json(&deepest.to_json()), Ok(deepest));
    for text in [
        format!("[custom.{}]\n{} = 1", keys(32), keys(32)),
        format!(
            "custom = {}1{}",
            format!("{{ {} = ", keys(20)).repeat(20),
            " }".repeat(20)
        ),
    ] {
        assert!(load(&text).unwrap_err().cause.contains("limit of 64"));
    }
}

#[test]
fn saving_keeps_comments_and_order_and_adds_only_differences() {
    let before = "# Mine.\nextends = 'blade'\n\n[slide]\nfriction = 2\n\n# Small.\n[body]\nheight = 1.9 # Ducks.\nradius = 0.3\n";
    let after = "# Mine.\nextends = 'blade'\nglide = true\n";
    assert_eq!(load(before).unwrap().to_toml(before).unwrap(), before);
    assert_eq!(load(after).unwrap().to_toml(after).unwrap(), after);
    let edited = with(
        "blade",
        &[
            "slide.friction=2",
            "body.height=1.7",
            "body.step_height=0.1",
            "dash=false",
        ],
    )
    .unwrap();
    assert_eq!(
        edited.to_toml(before).unwrap(),
        "# Mine.\nextends = 'blade'\ndash = false\n\n[slide]\nfriction = 2\n\n# Small.\n[body]\nheight = 1.7 # Ducks.\nstep_height = 0.1\n"
    );
}

#[test]
fn saving_refuses_a_broken_file_and_a_broken_tuning() {
    let mut tuning = preset("momentum");
    assert!(tuning.to_toml("[body").is_err());
    tuning.body.radius = f32::NAN;
    assert!(tuning.to_toml("").is_err());
}

/// Walks down to one setting, and gives it a value as `--set` would.
fn random_set(form: Form, key: &str, random: &mut Pcg32) -> String {
    let variants = form.variants();
    let fields: Vec<_> = form.fields().collect();
    let value = match (variants.choose(random), fields.choose(random), form.range()) {
        _ if form.allows("boolean") || (form.is_optional() && random.random()) => {
            random.random::<bool>().to_string()
        }
        (Some(&(name, Some(inner))), ..) | (_, Some(&(name, inner)), _) => {
            return random_set(inner, &join(key, name), random);
        }
        (Some((name, None)), ..) => name.to_string(),
        (.., [Some(least), Some(most)]) => random
            .random_range(least..=most)
            .ceil()
            .min(most)
            .to_string(),
        _ => "{}".to_owned(),
    };
    format!("{key}={value}")
}

#[test]
fn any_run_of_edits_saves_and_loads_back_with_every_comment() {
    let mut random = Pcg32::seed_from_u64(1);
    let inline = "dash = true # A.\nslide = { friction = 2 } # B.\n# C.\nbody.radius = 0.3\nground.style = 'approach'";
    for start in PRESETS.iter().map(|preset| preset.1).chain(["", inline]) {
        let (mut text, mut tuning) = (start.to_owned(), load(start).unwrap());
        for round in 0..60 {
            let set = random_set(Tuning::form(), "", &mut random);
            tuning = match round % 10 {
                9 => preset(PRESETS.choose(&mut random).unwrap().0),
                _ => tuning.with(&[set]).unwrap_or(tuning),
            };
            text = tuning
                .to_toml(&text)
                .unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(load(&text).as_ref(), Ok(&tuning), "{text}");
            assert_eq!(
                text.matches('#').count(),
                start.matches('#').count(),
                "{text}"
            );
        }
    }
}
