use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::*;

const THINNEST_M: f32 = 0.1;

#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
struct Room {
    #[schemars(range(min = THINNEST_M, max = 9), extend("unit" = "m"))]
    height: Option<f32>,
    drift: f32,
    count: u8,
    #[schemars(inner(range(min = 0)))]
    size: [f32; 3],
    path: Vec<[f32; 3]>,
    light: Option<Light>,
    paints: BTreeMap<String, Paint>,
    inner: Vec<Room>,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Light {
    Dark,
    Lamp {
        #[schemars(range(max = 5))]
        power: f32,
    },
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged)]
enum Paint {
    Named(String),
    Mixed([u8; 3]),
}

fn parse(text: &str) -> Result<Room, FileError> {
    Source::new("room.toml", text).toml()
}

#[test]
fn valid_files_load() {
    let text = "height = 0.1\nsize = [1, 2.5, 0x3]\nlight.lamp.power = 5\n\
                paints = { a = 'red', b = [1, 2, 3] }\n[[inner]]\nlight = 'dark'";
    let room = parse(text).unwrap();
    assert_eq!(room.size, [1.0, 2.5, 3.0]);
    assert_eq!(room.light, Some(Light::Lamp { power: 5.0 }));
    assert_eq!(room.paints["b"], Paint::Mixed([1, 2, 3]));
    assert_eq!(room.inner[0].light, Some(Light::Dark));
}

#[test]
fn every_kind_of_fault_names_its_line_and_cause() {
    for (line, cause) in [
        ("height = ", "must be quoted"),
        ("height\u{a0}= 2", "(U+00A0) as a plain space"),
        ("light = “dark”", "retype `“`"),
        ("hieght = 2", "unknown key `hieght`; did you mean `height`?"),
        ("power = 2", "did you mean `inner.light.lamp.power`?"),
        ("powre = 2", "did you mean `inner.light.lamp.power`?"),
        ("'\"a\"\t' = 2", "unknown key `\"a\"\\t`"),
        ("[inner.inner]", "write `[[inner.inner]]`"),
        ("zzz = 2", "expected one of `height`, `drift`"),
        (
            "height = 10",
            "`inner.height` must be from 0.1 to 9 m, not 10",
        ),
        ("height = '2'", "must be a number, not text"),
        ("drift = nan", "must be a finite number, not nan"),
        ("drift = -inf", "must be a finite number"),
        ("drift = 1e39", "must be within ±3.4"),
        ("drift = 1e999", "overflow"),
        ("count = 1.5", "must be a whole number, not 1.5"),
        ("count = 256", "must be from 0 to 255"),
        ("size = [1, 2, 3, 4]", "a list of 3, not a list of 4"),
        ("size = [1, -2, 3]", "must be at least 0, not -2"),
        ("path = [0, 4, 0]", "write `[[0, 4, 0]]`"),
        ("light = 'drak'", "did you mean `dark`?"),
        ("light.lmap.power = 1", "did you mean `lamp`?"),
        ("light = 'lamp'", "`lamp` has settings"),
        ("light = 3", "one of `dark`, `lamp`"),
        ("light = {}", "must name one choice"),
        ("light.lamp = {}", "missing field `power`"),
        (
            "light.lamp.power = 6",
            "`inner.light.lamp.power` must be at most 5",
        ),
        ("paints.a = true", "text in quotes or a list"),
        ("paints.a = [1, 2, 300]", "from 0 to 255"),
    ] {
        let error = parse(&format!("# é\r\n[[inner]]\r\n{line}\r\n")).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
        assert!(error.to_string().starts_with("room.toml:3:"), "{error}");
    }
}

#[test]
fn an_error_quotes_its_line() {
    let error = parse("\ndrift = true").unwrap_err().to_string();
    let lines: Vec<_> = error.lines().collect();
    assert_eq!(
        lines[0],
        "room.toml:2:9: `drift` must be a number, not true"
    );
    assert_eq!(lines[2..], ["2 | drift = true", "  |         ^^^^"]);
}

#[test]
fn any_span_can_be_reported() {
    for text in ["", "\n", "é\t漢\r\n\u{0}x", &"漢".repeat(70)] {
        let source = Source::new("odd", text);
        for start in 0..text.len() + 2 {
            for end in [0, start, start + 1, usize::MAX] {
                assert!(source.error(start..end, "cause").line().is_some());
            }
        }
    }
}

#[test]
fn byte_order_marks_are_understood() {
    let text = "\u{feff}count = 1 # é";
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide] {
        assert_eq!(Source::decode("room", bytes).text, "count = 1 # é");
    }
}

#[test]
fn an_edited_file_holds_the_new_value_and_every_comment() {
    let text = "# top\n[a] # header\nx = 1 # beside\nlist = [\n  1, # one\n  { k = 2 }, # two\n  3,\n]\n\
                dotted.key = 1\n\n# first\n[[a.rows]]\nn = 1\n\n# second\n[[a.rows]]\nn = 2\n\n[b]\ny = 2\n";
    let source = Source::new("mine.toml", text);
    let read = |text: &str| toml::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(source.edited(&read(text)).unwrap(), text);

    let long = serde_json::json!({ "n": 9, "deep": { "er": [{ "k": 1 }] }, "empty": {} });
    let changes = [
        ("/a/x", serde_json::json!("word")),
        ("/a/x", serde_json::json!({ "k": {} })),
        ("/a/list", serde_json::json!([1, 3])),
        ("/a/list", serde_json::json!([0, 1, { "j": 5 }, 3, 4])),
        ("/a/list", serde_json::json!(7)),
        ("/a/dotted", serde_json::json!({})),
        ("/a/rows", serde_json::json!([{ "n": 2 }])),
        ("/a/rows", serde_json::json!([{ "n": 1 }, long, { "n": 2 }])),
        ("/a/rows", serde_json::json!([long, { "n": 1 }, { "n": 2 }])),
        ("/a/rows", serde_json::json!([])),
        (
            "/b",
            serde_json::json!({ "new": { "rows": [long, long] }, "bare": {} }),
        ),
        ("", serde_json::json!({})),
    ];
    for (pointer, new) in changes {
        let mut value = read(text);
        *value.pointer_mut(pointer).unwrap() = new;
        let edited = source.edited(&value).unwrap();
        assert_eq!(read(&edited), value, "{edited}");
        for comment in ["top", "header", "beside", "one", "two", "first", "second"] {
            assert!(edited.contains(&format!("# {comment}")), "{edited}");
        }
    }
}

#[test]
fn any_line_ending_and_encoding_gives_the_same_values_and_lines() {
    let text = "\n\theight\t=\t5 # é\n\n[[inner]]\ncount = 20.00";
    for ending in ["\n", "\r\n", "\r"] {
        let text = format!("\u{feff}{}", text.replace('\n', ending));
        let wide = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        for bytes in [
            wide(u16::to_le_bytes),
            wide(u16::to_be_bytes),
            Vec::from(&*text),
        ] {
            let source = Source::decode("room", &bytes);
            let room: Room = source.toml().unwrap();
            assert_eq!((room.height, room.inner[0].count), (Some(5.0), 20));
            assert_eq!(source.line(source.text.find("count").unwrap()), 5);
        }
    }
}

#[test]
fn lines_are_counted_through_a_long_text() {
    let source = Source::new("long", "123456\n".repeat(512));
    assert!((0..=7 * 512).all(|offset| source.line(offset) == offset / 7 + 1));
    assert_eq!(source.line(usize::MAX), 513);
}

#[test]
fn a_key_that_has_slipped_below_a_header_is_sent_back_up() {
    let error = parse("[light.lamp]\npower = 1\nheight = 2").unwrap_err();
    assert_eq!(error.line(), Some(3));
    let cause = error.cause;
    assert!(cause.contains("`height` in `light.lamp`") && cause.contains("move it above"));
}

#[test]
fn what_is_too_large_or_too_deep_is_refused_in_a_few_words() {
    for (text, cause) in [
        (" ".repeat((32 << 20) + 1), "the limit of 32 MiB"),
        (
            format!("size = [{}]", "0,".repeat(4_000_000)),
            "the limit of 4000000 keys",
        ),
        (format!("size = {}", "[".repeat(100_000)), "the limit of 64"),
        (
            format!("size{} = 1", ".a".repeat(100_000)),
            "the limit of 64",
        ),
        ("size = [1]\n[[size]]".to_owned(), "give it once"),
        (format!("{} = 1", "z".repeat(100_000)), "unknown key `zz"),
    ] {
        let message = parse(&text).unwrap_err().to_string();
        assert!(message.contains(cause) && message.len() < 3000, "{cause}");
    }
}

#[test]
fn a_stream_is_read_up_to_the_limit_and_no_further() {
    use std::io::{Read, repeat};
    let whole = read_from("a.toml", repeat(b' ').take(32 << 20));
    assert_eq!(whole.unwrap().len(), 32 << 20);
    let endless = read_from("A.TOML", repeat(b' ')).unwrap_err();
    assert_eq!(endless.cause, "is larger than the limit of 32 MiB");
}

#[test]
fn two_vast_names_are_not_compared() {
    let name = "a".repeat(1 << 20);
    assert_eq!(nearest(&name[1..], [&*name]), None);
    assert_eq!(mistyped(&name[1..], [&*name]), None);
}
