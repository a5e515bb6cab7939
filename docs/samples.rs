//! The manual's samples, as tests. Rust ones are compiled and run, and the rest are loaded.

#[cfg(doctest)]
mod pages {
    #[doc = include_str!("cameras.md")]
    struct Cameras;

    #[doc = include_str!("extending.md")]
    struct Extending;

    #[doc = include_str!("levels.md")]
    struct Levels;

    #[doc = include_str!("movement.md")]
    struct Movement;

    #[doc = include_str!("programmers.md")]
    struct Programmers;
}

#[cfg(test)]
mod samples {
    use traceur::Registry;
    use traceur::combat::Definitions;
    use traceur::level::Level;
    use traceur::motion::Tuning;
    use traceur::motion::file::Source;

    /// A page's blocks in one language, of which it must have some.
    fn samples<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
        let blocks = page.split("```").skip(1).step_by(2);
        let found = Vec::from_iter(blocks.filter_map(|block| block.strip_prefix(language)));
        assert!(!found.is_empty(), "the page has no {language}");
        found
    }

    #[test]
    fn the_cameras_are_tunings() {
        for text in samples(include_str!("cameras.md"), "toml") {
            let tuning = Tuning::from_source(&Source::new("camera.toml", text)).unwrap();
            assert_ne!(tuning.camera, Tuning::preset("momentum").unwrap().camera);
        }
    }

    #[test]
    fn the_mechanisms_and_props_are_entities() {
        let floor = "box = [{ at = [0, -1, 0], size = [40, 1, 40] }]\n";
        for page in [include_str!("mechanisms.md"), include_str!("props.md")] {
            for text in samples(page, "toml") {
                let level = Level::from_bytes("sample.toml", [floor, text].concat().as_bytes());
                assert_eq!(level.unwrap().entities.len(), text.matches("[[").count());
            }
        }
    }

    #[test]
    fn the_levels_load_with_every_key_known() {
        let (levels, designers) = (include_str!("levels.md"), include_str!("designers.md"));
        let toml = [samples(levels, "toml"), samples(designers, "toml")].concat();
        let maps = samples(levels, "text")
            .into_iter()
            .map(|text| ("a.map", text));
        for (name, text) in toml.into_iter().map(|text| ("a.toml", text)).chain(maps) {
            let level = Level::from_bytes(name, text.as_bytes()).unwrap();
            assert!(level.triangles() > 0, "{text}");
            let mut warnings = level.warnings.iter();
            assert!(
                warnings.all(|each| each.cause == "no floor to stand on"),
                "{text}"
            );
        }
    }

    #[test]
    fn the_enemies_are_definitions_or_entities() {
        let level = "box = [{ at = [0, -1, 0], size = [40, 1, 40] }]
            marker = [{ name = 'behind_crate', at = [9, 0, 0] }, { name = 'behind_pillar', at = [11, 0, 0] }]\n";
        for text in samples(include_str!("enemies.md"), "toml") {
            if text.contains("[enemies.") {
                let sources = [Source::new("enemies.toml", text)];
                let definitions = Definitions::load(&Registry::default(), &sources).unwrap();
                assert!(
                    ["wasp", "sentry"]
                        .iter()
                        .any(|name| definitions.enemy_named(name).is_some())
                );
            } else {
                let level = Level::from_bytes("sample.toml", [level, text].concat().as_bytes());
                assert_eq!(level.unwrap().entities.len(), 3);
            }
        }
    }

    #[test]
    fn the_weapons_make_one_file_of_definitions() {
        let text = samples(include_str!("weapons.md"), "toml").concat();
        let sources = [Source::new("weapons.toml", text)];
        let definitions = Definitions::load(&Registry::default(), &sources).unwrap();
        assert!(definitions.pattern_named("finale").is_some());
    }
}
