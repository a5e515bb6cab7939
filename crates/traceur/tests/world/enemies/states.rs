//! States, conditions and actions.

use traceur::mechanism::Signal;

use super::*;

/// A post that goes from `first` to `second` by this transition.
fn switch(transition: &str) -> String {
    format!(
        "[enemies.post]\nhealth = 100\nmovement = 'stationary'
        states = [{{ name = 'first', transitions = [{{ to = 'second', {transition} }}] }}, {{ name = 'second' }}]"
    )
}

#[test]
fn with_no_states_there_is_one() {
    let mut fight = Fight::new("", "[enemies.plain]");
    let id = fight.spawn("plain", [5.0, 0.0, 0.0]);
    let state = fight.enemy(id).state(&fight.world).unwrap();
    assert_eq!(
        (&*state.name, state.movement()),
        ("default", "ground_chase")
    );
}

#[test]
fn time_in_state_is_exact_even_while_it_dozes() {
    for rate in [30.0, 60.0, 240.0] {
        let mut fight = Fight::at_rate(rate, "", &switch("when = [{ time_in_state = 0.7 }]"));
        for place in 0..5 {
            fight.spawn("post", [100.0, 0.0, 2.0 * place as f32]);
        }
        let times = fight.wait(1.0).times("changed_state");
        assert_eq!(times.len(), 5);
        times
            .into_iter()
            .for_each(|time| assert_near(time, 0.7, 1e-4));
    }
}

#[test]
fn each_condition_holds_when_it_should_and_not_before() {
    type Change = fn(&mut Fight, EnemyId);
    let approach: Change = |fight, _| _ = fight.dummy([14.3, 0.0, 0.0]);
    let alert: Change = |fight, id| fight.world.alert(id, DUMMY);
    let cases: [(&str, Change, Change); 6] = [
        ("when = ['has_target']", |_, _| (), alert),
        (
            "unless = ['has_target', { time_in_state = 9 }], when = [{ time_in_state = 0.1 }]",
            alert,
            |fight, id| fight.world.calm(id),
        ),
        ("when = ['target_seen']", alert, approach),
        (
            "when = [{ target_within = 5 }]",
            |fight, _| _ = fight.dummy([14.1, 0.0, 0.0]),
            approach,
        ),
        (
            "when = [{ health_below = 0.5 }]",
            |fight, id| _ = fight.hit(id, 50.0, Vec3::ZERO),
            |fight, id| _ = fight.hit(id, 1.0, Vec3::ZERO),
        ),
        (
            "when = [{ signal_held = 'alarm' }]",
            |_, _| (),
            |fight, _| fight.world.signal("alarm", Signal::On),
        ),
    ];
    for (transition, almost, quite) in cases {
        let mut fight = Fight::new(
            &block([3.0, 0.0, 0.0], [0.1, 3.0, 6.0]),
            &switch(transition),
        );
        let id = fight.spawn("post", [20.0, 0.0, 0.0]);
        almost(&mut fight, id);
        assert_eq!(fight.wait(1.0).state(id), "first", "{transition}");
        quite(&mut fight, id);
        assert_eq!(fight.wait(0.25).state(id), "second", "{transition}");
    }
}

#[test]
fn a_transition_from_any_state_is_tried_first_and_does_not_enter_its_own_again() {
    let text = "[enemies.post]\nmovement = 'stationary'\ntransitions = [{ to = 'any' }]
        states = [{ name = 'first', transitions = [{ to = 'own' }] }, { name = 'own' }, { name = 'any' }]";
    let mut fight = Fight::new("", text);
    fight.spawn("post", [5.0, 0.0, 0.0]);
    assert!(matches!(fight.wait(1.0).states()[..], [("any", _)]));
}

#[test]
fn a_ring_of_open_transitions_takes_one_a_tick() {
    let text = "[enemies.post]
        states = [{ name = 'a', transitions = [{ to = 'b' }] }, { name = 'b', transitions = [{ to = 'a' }] }]";
    let mut fight = Fight::new("", text);
    fight.spawn("post", [50.0, 0.0, 0.0]);
    assert_eq!(fight.tick().wait(1.0).states().len(), 60);
}

#[test]
fn actions_run_on_entering_and_leaving() {
    let text = "[enemies.boss]\nhealth = 100\nmovement = 'stationary'
        [[enemies.boss.states]]\nname = 'calm'\nenter = [{ fire = 'radial' }]\nexit = [{ heal = 0.25 }]
        transitions = [{ to = 'angry', when = [{ health_below = 0.5 }] }]
        [[enemies.boss.states]]\nname = 'angry'
        enter = [{ summon = { enemy = 'grunt', count = 3 } }, 'forget_target', { pulse = 'reinforce' }]";
    let mut fight = Fight::new("", text);
    fight.world.spawn(super::placed::spawner(
        "kamikaze",
        [0.0, 0.0, 90.0],
        "reinforce",
        "",
    ));
    let id = fight.spawn("boss", [30.0, 0.0, 0.0]);
    assert_eq!(fight.tick().world.projectile_count(), 16);
    fight.hit(id, 60.0, Vec3::ZERO).tick();
    assert_eq!(
        (fight.state(id), fight.enemy(id).health.current),
        ("angry", 65.0)
    );
    let targets: Vec<_> = fight
        .world
        .enemies()
        .map(|(id, _)| fight.target(id))
        .collect();
    assert_eq!(targets, [None, Some(DUMMY), Some(DUMMY), Some(DUMMY), None]);
}

#[test]
fn it_has_not_arrived_while_its_path_is_unknown_or_there_is_none() {
    let text = format!(
        "{HOUND}states = [{{ name = 'run', transitions = [{{ to = 'there', when = ['arrived'] }}] }}, {{ name = 'there' }}]"
    );
    let maze = block([4.0, 0.0, 0.0], [1.0, 3.0, 20.0]) + &block([40.0, 0.0, 0.0], [8.0, 5.0, 8.0]);
    let mut fight = Fight::new(&maze, &text);
    let stranded = fight.spawn("hound", [40.0, 5.0, 0.0]);
    // Each seat waits a different time for its path.
    let ids: Vec<_> = (0..16)
        .map(|at| fight.spawn("hound", [8.0, 0.0, at as f32 - 8.0]))
        .collect();
    fight.until(8.0, |fight| {
        for &id in &ids {
            assert!(fight.state(id) == "run" || fight.feet(id).x < 3.5);
        }
        false
    });
    assert!(ids.iter().any(|&id| fight.state(id) == "there"));
    assert_eq!(fight.state(stranded), "run");
    assert!(fight.feet(stranded).y > 4.9);
}

#[test]
fn a_state_may_take_to_the_air_and_come_down() {
    let text = "[enemies.bird]
        [[enemies.bird.states]]\nname = 'walk'\ntransitions = [{ to = 'fly', when = [{ time_in_state = 2 }] }]
        [[enemies.bird.states]]\nname = 'fly'\nmovement.hover_chase.height = 6
        transitions = [{ to = 'walk', when = [{ time_in_state = 3 }] }]";
    let mut fight = Fight::new("", text);
    let id = fight.spawn("bird", [13.0, 0.0, 0.0]);
    assert!(fight.wait(1.9).enemy(id).is_grounded());
    assert!(fight.wait(3.0).feet(id).y > 3.5);
    assert!(fight.wait(1.5).enemy(id).is_grounded());
}
