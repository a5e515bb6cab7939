//! Signals and their logic.

use traceur::mechanism::Signal::{Off, On, Pulse};

use super::at_every_rate;
use crate::fixture::Play;

#[test]
fn and_or_and_not_follow_their_truth_tables() {
    let gate = |class| format!("[[{class}]]\nreceives = ['a', 'b']\nsends = '{class}'\n");
    let mut play = Play::on_floor(&["and", "or", "not"].map(gate).concat());
    assert!(play.world.is_held("not"));
    for (a, b) in [
        (true, false),
        (true, true),
        (false, true),
        (false, false),
        (true, true),
    ] {
        play.world.signal("a", if a { On } else { Off });
        play.send("b", if b { On } else { Off });
        let outputs = ["and", "or", "not"].map(|name| play.world.is_held(name));
        assert_eq!(outputs, [a && b, a || b, !(a || b)], "{a}, {b}");
    }
}

#[test]
fn a_signal_is_held_until_all_its_senders_let_go() {
    let relay = |name| format!("[[or]]\nreceives = '{name}'\nsends = 'out'\n");
    let mut play = Play::on_floor(&["a", "b"].map(relay).concat());
    assert!(
        play.send("a", On)
            .send("b", On)
            .send("a", Off)
            .world
            .is_held("out")
    );
    let holder = play.world.things().find(|(_, thing)| thing.is_on());
    play.world.despawn(holder.unwrap().0);
    assert!(!play.world.is_held("out"));
}

#[test]
fn a_pulse_passes_an_and_only_while_the_rest_are_held() {
    let mut play = Play::on_floor(
        "[[and]]\nreceives = ['a', 'b']\nsends = 'both'
        [[counter]]\nreceives = 'both'\ncount = 1\nsends = 'out'",
    );
    assert!(!play.send("a", Pulse).send("b", Pulse).world.is_held("out"));
    assert!(play.send("a", On).send("b", Pulse).world.is_held("out"));
}

#[test]
fn a_counter_counts_pulses_that_arrive_together() {
    let mut play = Play::on_floor("[[counter]]\nreceives = 'a'\ncount = 4\nsends = 'out'");
    play.world.signal("a", Pulse);
    assert!(
        !play
            .send("a", Pulse)
            .send("a", On)
            .send("a", Off)
            .world
            .is_held("out")
    );
    assert!(play.send("a", Pulse).world.is_held("out"));
}

#[test]
fn a_delay_repeats_each_change_later() {
    for mut play in at_every_rate("[[delay]]\nreceives = 'a'\nseconds = 2\nsends = 'out'") {
        play.send("a", On).wait(0.5).send("a", Off);
        assert!(!play.wait(1.4).world.is_held("out"));
        assert!(play.wait(0.2).world.is_held("out"));
        assert!(!play.wait(0.5).world.is_held("out"));
        assert!(play.world.is_at_rest());
    }
}

#[test]
fn a_timer_turns_a_pulse_into_a_hold_that_another_pulse_lengthens() {
    let mut play =
        Play::on_floor("[[delay]]\nreceives = 'a'\nseconds = 0\nhold = 2\nsends = 'out'");
    assert!(play.send("a", Pulse).wait(1.5).world.is_held("out"));
    assert!(play.send("a", Pulse).wait(1.9).world.is_held("out"));
    assert!(!play.wait(0.2).world.is_held("out"));
}

#[test]
fn a_long_chain_arrives_whole() {
    let link = |index| format!("[[or]]\nreceives = 's{index}'\nsends = 's{}'\n", index + 1);
    let mut play = Play::on_floor(&(0..100).map(link).collect::<String>());
    assert!(play.send("s0", On).wait(0.2).world.is_held("s100"));
}

#[test]
fn loops_of_signals_keep_running_in_bounded_time_and_memory() {
    let mut play = Play::on_floor(
        "[[not]]\nreceives = 'flicker'\nsends = 'flicker'
        [[or]]\nreceives = 'echo'\nsends = ['echo', 'echo']\nrepeat = [{ count = 3 }]
        [[delay]]\nreceives = 'late'\nsends = ['late', 'late']\nseconds = 0.05",
    );
    play.send("echo", Pulse).send("late", Pulse).wait(0.6);
    assert!(!play.world.is_at_rest());
    // Unbounded, the delay would hold 2¹² pulses of several bytes each.
    let waiting = postcard::to_stdvec(play.first("delay").1.memory()).unwrap();
    assert!(waiting.len() < 2000, "{}", waiting.len());
}

#[test]
fn a_signal_removes_things_and_a_late_receiver_hears_one_that_is_held() {
    let mut play = Play::on_floor(
        "[[solid]]\nat = [0, 0, -2]\nsize = [9, 9, 1]\nremoved_by = 'a'
        [[or]]\nreceives = 'a'\nsends = 'b'",
    );
    let (id, relay) = play.first("or");
    let relay = relay.entity().clone();
    play.world.despawn(id);
    assert!(play.walk(1.0).feet().z > -1.2);
    assert!(play.send("a", On).walk(1.0).feet().z < -4.0);
    assert!(!play.world.is_held("b"));
    play.world.spawn(relay);
    assert!(play.wait(0.1).world.is_held("b"));
}

#[test]
fn a_gate_counts_each_of_many_inputs_once_however_late_it_comes() {
    let names: Vec<_> = (0..300).map(|index| format!("s{index}")).collect();
    let gate = |class| {
        format!(
            "[[{class}]]\nreceives = {:?}\nsends = '{class}'\n",
            [&names[..], &names[..7]].concat()
        )
    };
    let mut play = Play::on_floor(&["and", "or"].map(gate).concat());
    let outputs = |play: &Play| ["and", "or"].map(|name| play.world.is_held(name));
    names[1..]
        .iter()
        .for_each(|name| play.world.signal(name, On));
    assert_eq!(outputs(play.wait(0.1)), [false, true]);
    let first = play.world.despawn(play.first("and").0).unwrap();
    play.world.spawn(first.entity().clone());
    assert_eq!(outputs(play.send("s0", On)), [true, true]);
    names[1..]
        .iter()
        .for_each(|name| play.world.signal(name, Off));
    assert_eq!(outputs(play.wait(0.1)), [false, true]);
    assert_eq!(outputs(play.send("s0", Off)), [false, false]);
}
