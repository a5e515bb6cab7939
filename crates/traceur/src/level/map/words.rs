//! The words of a `.map` file: numbers, names, quoted text, and the gaps between them.

use winnow::Parser;
use winnow::ascii::{line_ending, space0};
use winnow::combinator::{alt, delimited, eof, fail, not, repeat};
use winnow::error::ContextError;
use winnow::stream::{LocatingSlice, Stateful, Stream};
use winnow::token::{none_of, take_till};

use Fault::{Expected, Over};

/// The most entities, keys, brushes, faces and control points in a file, all together.
const PART_LIMIT: usize = 5_000_000;

/// The text, and how many parts have been read from it.
pub type Input<'a> = Stateful<LocatingSlice<&'a str>, usize>;

pub type Parsed<T> = Result<T, ContextError<Fault>>;

/// Why the input stopped.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Expected(&'static str),
    /// There are more than so many of these.
    Over(usize, &'static str),
}

pub fn stream(text: &str) -> Input<'_> {
    Stateful {
        input: LocatingSlice::new(text),
        state: 0,
    }
}

pub fn skip_numbers(input: &mut Input, count: usize) -> Parsed<()> {
    repeat(count, number.context(Expected("a number"))).parse_next(input)
}

/// Takes nothing if it fails.
pub fn number(input: &mut Input) -> Parsed<f64> {
    let is_end = |byte: u8| byte <= b' ' || b"()[]{}/;".contains(&byte);
    let length = input.bytes().position(is_end).unwrap_or(input.len());
    let number = input[..length].parse().map_err(|_| ContextError::new())?;
    input.next_slice(length);
    gap(input);
    Ok(number)
}

pub fn texture<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    let bare = take_till(1.., |letter: char| letter.is_ascii_whitespace())
        .verify(|name: &str| !["(", "[", "}"].contains(&name));
    let name = match input.starts_with('"') {
        true => quoted(input)?,
        false => bare.context(Expected("a texture name")).parse_next(input)?,
    };
    gap(input);
    Ok(name)
}

/// `\"` is a quotation mark within the text, unless it is a Windows path's last backslash.
pub fn quoted<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    let escaped = ("\\\"", not((space0, alt((line_ending, "}", eof))))).void();
    let letters = repeat::<_, _, (), _, _>(0.., alt((escaped, none_of(['"', '\r', '\n']).void())));
    delimited(
        '"'.context(Expected("a value in quotation marks")),
        letters.take(),
        '"'.context(Expected("a closing quotation mark")),
    )
    .parse_next(input)
}

pub fn count_part(input: &mut Input) -> Parsed<()> {
    let what = "entities, keys, brushes, faces and control points in the file";
    input.state += 1;
    within(input, input.state - 1, PART_LIMIT, what)
}

/// Fails if there are already `limit` of something.
pub fn within(input: &mut Input, count: usize, limit: usize, what: &'static str) -> Parsed<()> {
    match count < limit {
        true => Ok(()),
        false => fail.context(Over(limit, what)).parse_next(input),
    }
}

pub fn accept(input: &mut Input, token: &str) -> bool {
    let is_next = input.starts_with(token);
    if is_next {
        input.next_slice(token.len());
        gap(input);
    }
    is_next
}

pub fn expect(input: &mut Input, token: &str, expected: &'static str) -> Parsed<()> {
    match accept(input, token) {
        true => Ok(()),
        false => fail.context(Expected(expected)).parse_next(input),
    }
}

/// Spaces and comments. DOS editors end a file with Ctrl-Z, and some tools with a zero.
pub fn gap(input: &mut Input) {
    loop {
        let length = match input.as_bytes() {
            [b' ' | b'\t' | b'\r' | b'\n' | b'\x1a' | b'\0', ..] => 1,
            [b'/', b'/', ..] | [b';', ..] => input.find('\n').unwrap_or(input.len()),
            [b'/', b'*', ..] => match input[2..].find("*/") {
                Some(inside) => inside + "/**/".len(),
                None => return,
            },
            _ => return,
        };
        input.next_slice(length);
    }
}
