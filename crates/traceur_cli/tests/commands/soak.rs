use crate::{Desk, Reply};

#[test]
fn bots_use_every_mode_in_the_playground_without_a_fault() {
    let mut modes = std::collections::BTreeSet::new();
    for options in [
        "--speed 8",
        "--speed 30",
        "--tuning blade",
        "--tuning platformer",
    ] {
        let report = Desk::new()
            .run(&format!(
                "soak playground --characters 16 --ticks 5000 --json {options}"
            ))
            .json();
        assert_eq!(report["character_ticks"], 80_000);
        assert_eq!(
            [
                &report["penetrations"],
                &report["tunnels"],
                &report["stalls"]
            ],
            [0; 3]
        );
        modes.extend(report["modes"].as_object().unwrap().keys().cloned());
    }
    let every = [
        "airborne",
        "climbing",
        "dashing",
        "grounded",
        "mantling",
        "sliding",
        "swimming",
        "wall_running",
    ];
    assert_eq!(Vec::from_iter(modes), every);
}

#[test]
fn results_depend_on_the_seed_and_not_on_the_threads() {
    let desk = Desk::new();
    let soak = |seed, threads| {
        let mut command = desk.command(&format!(
            "soak floor.toml --characters 9 --ticks 900 --json --seed {seed}"
        ));
        let mut report = Reply::of(command.env("RAYON_NUM_THREADS", threads)).json();
        assert!(report["ns_per_character_tick"].take().as_f64().unwrap() > 0.0);
        report
    };
    assert_eq!(soak(1, "1"), soak(1, "4"));
    assert_ne!(soak(1, "1"), soak(2, "1"));
}

#[test]
fn speed_sets_how_fast_bots_run() {
    let line = "soak floor.toml --ticks 100 --json --tuning platformer --set jump=false --set dash=false --speed 30";
    let report = Desk::new().run(line).json();
    let mean_speed = report["metres"].as_f64().unwrap() / (64.0 * 100.0 / 60.0);
    assert!((20.0..31.0).contains(&mean_speed), "{mean_speed}");
}

#[test]
fn a_fault_exits_1_and_says_where() {
    let reply = Desk::new().run("soak floor.toml --ticks 300 --set ground.speed=0");
    assert!(
        reply.status == 1 && reply.out.starts_with("stall at ["),
        "{reply:?}"
    );
}
