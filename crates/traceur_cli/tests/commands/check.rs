use serde_json::json;

use crate::{Desk, FLOOR};

const BRUSH: &str = r#"// A cube of 64 units.
{
"classname" "worldspawn"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) a 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1
( 64 64 64 ) ( 64 65 64 ) ( 65 64 64 ) a 0 0 0 1 1
( 64 64 64 ) ( 65 64 64 ) ( 64 64 65 ) a 0 0 0 1 1
( 64 64 64 ) ( 64 64 65 ) ( 64 65 64 ) a 0 0 0 1 1
}
}"#;

#[test]
fn every_file_gets_a_line_even_after_a_bad_one() {
    let desk = Desk::new()
        .with("CUBE.MAP", BRUSH)
        .with("mine.toml", "slide = false")
        .with("run.jsonl", "{\"ticks\": 7}");
    let reply = desk.run("check floor.toml missing.obj CUBE.MAP mine.toml run.jsonl --json");
    let [floor, missing, cube, tuning, script] = &reply.lines()[..] else {
        panic!("{reply:?}");
    };
    assert_eq!(reply.status, 2);
    assert_eq!(
        floor["bounds"],
        json!([[-100.0, -1.0, -100.0], [100.0, 0.0, 100.0]])
    );
    assert_eq!(
        [&floor["triangles"], &floor["spawn"], &floor["warnings"]],
        [&json!(12), &json!([0.0, 0.0, 0.0]), &json!([])]
    );
    assert!(missing["error"].is_string() && reply.messages.contains("missing.obj"));
    assert_eq!([&cube["brushes"], &cube["patches"]], [1, 0]);
    assert_eq!(
        [&tuning["kind"], &script["ticks"]],
        [&json!("tuning"), &json!(7)]
    );
}

#[test]
fn standard_input_may_hold_any_kind_of_file() {
    let triangle = "# A ramp.\nv 0 0 0\nv 0 0 9\nv 9 1 0\nf 1 2 3";
    for (text, key, value) in [
        (FLOOR, "triangles", 12),
        (BRUSH, "brushes", 1),
        (triangle, "triangles", 1),
        ("{}\n{}", "ticks", 2),
    ] {
        assert_eq!(Desk::new().pipe(text, "check - --json").json()[key], value);
    }
}

#[test]
fn a_broken_toml_file_is_judged_as_the_kind_that_it_resembles() {
    for (text, message) in [
        ("[grond]", "did you mean `ground`?"),
        ("body.zzz = 1", "unknown key `zzz`"),
        ("extends = 'blad'", "did you mean `blade`?"),
        ("[[boxs]]", "did you mean `box`?"),
        ("[[box]]\nsise = [1, 1, 1]", "did you mean `size`?"),
    ] {
        let reply = Desk::new().with("odd.toml", text).run("check odd.toml");
        assert!(
            reply.status == 2 && reply.messages.contains(message),
            "{reply:?}"
        );
    }
}

#[test]
fn a_bad_start_is_only_a_warning() {
    let under_a_shelf = format!("{FLOOR}[[box]]\nat = [0, 1.2, 0]\nsize = [4, 1, 4]");
    let off_the_edge = FLOOR.replace("[0, 0, 0]", "[101, 5, 0]");
    for (level, warning) in [
        (under_a_shelf, "inside a solid"),
        (off_the_edge, "over nothing"),
    ] {
        let report = Desk::new().pipe(&level, "check - --json").json();
        assert!(
            report["warnings"][0].as_str().unwrap().contains(warning),
            "{report}"
        );
    }
}
