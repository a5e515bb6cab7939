//! The grammar of `.map` files, in every dialect at once: a file may mix them.

use glam::DVec3;
use traceur_motion::file::{FileError, Source, printable};
use winnow::Parser;
use winnow::ascii::{line_ending, space0};
use winnow::combinator::{alt, delimited, opt, peek, repeat, terminated};
use winnow::stream::{Location, Stream};
use winnow::token::take_till;

use super::parts::{Brush, Entity, Pair, Patch, Side};
use super::words::Fault::{Expected, Over};
use super::words::{
    Input, Parsed, accept, count_part, expect, gap, number, quoted, skip_numbers, stream, texture,
    within,
};

/// Each look-up goes through all of an entity's keys.
const KEY_LIMIT: usize = 1000;
/// Clipping a brush takes time that grows as the square of its sides.
const SIDE_LIMIT: usize = 1024;

pub fn parse(source: &Source) -> Result<Vec<Entity<'_>>, FileError> {
    let mut input = stream(&source.text);
    entities(&mut input).map_err(|error| {
        let offset = input.current_token_start();
        let word = input.split(char::is_whitespace).next().unwrap_or_default();
        let found = match word {
            _ if input.trim_start().is_empty() => "the file ends".to_owned(),
            "" => "the line ends".to_owned(),
            _ => format!("found `{:.40}`", printable(word)),
        };
        let cause = match error.context().last() {
            Some(Expected(what)) => format!("expected {what}, but {found}"),
            Some(Over(limit, what)) => format!("there are more than the limit of {limit} {what}"),
            None => format!("expected something else, but {found}"),
        };
        source.error(offset..offset + word.len(), cause)
    })
}

fn entities<'a>(input: &mut Input<'a>) -> Parsed<Vec<Entity<'a>>> {
    gap(input);
    let mut entities = vec![entity(input)?];
    while !input.is_empty() {
        entities.push(entity(input)?);
    }
    Ok(entities)
}

fn entity<'a>(input: &mut Input<'a>) -> Parsed<Entity<'a>> {
    let mut entity = Entity {
        offset: input.current_token_start(),
        pairs: Vec::new(),
        brushes: Vec::new(),
        patches: Vec::new(),
    };
    expect(input, "{", "`{` to open an entity")?;
    count_part(input)?;
    while !accept(input, "}") {
        let offset = input.current_token_start();
        count_part(input)?;
        if input.starts_with('"') {
            within(input, entity.pairs.len(), KEY_LIMIT, "keys in an entity")?;
            entity.pairs.push(pair(input)?);
            continue;
        }
        expect(input, "{", "a key, a brush, or `}` to close the entity")?;
        if accept(input, "patchDef2") || accept(input, "patchDef3") {
            entity.patches.push(patch(input, offset)?);
        } else {
            entity.brushes.push(brush(input, offset)?);
        }
    }
    Ok(entity)
}

fn pair<'a>(input: &mut Input<'a>) -> Parsed<Pair<'a>> {
    let offset = input.current_token_start();
    let key = terminated(quoted, space0).parse_next(input)?;
    // One that goes on over several lines ends a line, which tells it from a missing quotation mark.
    let lines = delimited('"', take_till(0.., '"'), ('"', peek((space0, line_ending))));
    let value = match opt(alt((quoted, lines))).parse_next(input)? {
        Some(value) => value,
        None => quoted(input)?,
    };
    gap(input);
    let value = match value.contains(['\\', '\r']) {
        true => value.replace("\\\"", "\"").replace('\r', "").into(),
        false => value.into(),
    };
    Ok(Pair { offset, key, value })
}

fn brush<'a>(input: &mut Input<'a>, offset: usize) -> Parsed<Brush<'a>> {
    let primitive = accept(input, "brushDef");
    if primitive {
        expect(input, "{", "`{` after `brushDef`")?;
    }
    let mut sides = Vec::new();
    while input.starts_with('(') {
        count_part(input)?;
        within(input, sides.len(), SIDE_LIMIT, "faces in a brush")?;
        sides.push(side_or_own_fault(input, primitive)?);
    }
    sides.shrink_to_fit();
    for _ in 0..=usize::from(primitive) {
        expect(input, "}", "a face, or `}` to close the brush")?;
    }
    Ok(Brush {
        offset,
        sides,
        primitive,
    })
}

/// A face that is cut short runs on into the next line, which is not the one to blame.
fn side_or_own_fault<'a>(input: &mut Input<'a>, primitive: bool) -> Parsed<Side<'a>> {
    let (start, text) = (input.checkpoint(), *input.input);
    side(input, primitive).map_err(|error| {
        let line = text.lines().next().unwrap_or_default().trim_end();
        let (read, rest) = text.split_at(text.len() - input.len());
        let ran_on = read.contains('\n') && !rest.trim().is_empty();
        match side(&mut stream(line), primitive) {
            Err(own) if ran_on => {
                input.reset(&start);
                input.next_slice(line.len());
                own
            }
            _ => error,
        }
    })
}

fn side<'a>(input: &mut Input<'a>, primitive: bool) -> Parsed<Side<'a>> {
    let offset = input.current_token_start();
    let points = [point(input, 0)?, point(input, 0)?, point(input, 0)?];
    if primitive {
        expect(input, "(", "`(` to open a texture matrix")?;
        for _ in 0..2 {
            expect(input, "(", "`(` to open a row of a texture matrix")?;
            skip_numbers(input, 3)?;
            expect(input, ")", "`)`")?;
        }
        expect(input, ")", "`)` to close a texture matrix")?;
    }
    let texture = texture(input)?;
    if input.starts_with('[') {
        for _ in 0..2 {
            expect(input, "[", "`[` to open a texture axis")?;
            skip_numbers(input, 4)?;
            expect(input, "]", "`]`")?;
        }
        skip_numbers(input, 3)?;
    } else if !primitive {
        let placement = number.context(Expected("a texture name and five numbers"));
        repeat::<_, _, (), _, _>(5, placement).parse_next(input)?;
    }
    // Quake 2 and 3 add contents, surface flags and a value; Hexen 2 adds one number, of no use.
    let extras: Vec<f64> = repeat(0.., number).parse_next(input)?;
    let [content_flags, surface_flags] = match extras[..] {
        [contents, surface, _, ..] => [contents, surface].map(|flags| flags as i64 as u32),
        _ => [0, 0],
    };
    Ok(Side {
        offset,
        points,
        texture,
        content_flags,
        surface_flags,
    })
}

fn patch<'a>(input: &mut Input<'a>, offset: usize) -> Parsed<Patch<'a>> {
    expect(input, "{", "`{` to open the patch")?;
    let texture = texture(input)?;
    expect(input, "(", "`(` to open the patch's size")?;
    let mut size = number
        .verify(|&count| count >= 3.0 && count % 2.0 == 1.0)
        .map(|count| count as usize)
        .context(Expected("an odd number of control points, at least 3"));
    let (height, width) = (size.parse_next(input)?, size.parse_next(input)?);
    repeat::<_, _, (), _, _>(0.., number).parse_next(input)?;
    expect(input, ")", "`)` to close the patch's size")?;
    expect(input, "(", "`(` to open the control points")?;
    let mut rows = Vec::new();
    for _ in 0..height {
        expect(input, "(", "`(` to open a row of control points")?;
        let row = (0..width).map(|_| count_part(input).and_then(|()| point(input, 2)));
        rows.push(row.collect::<Parsed<_>>()?);
        expect(input, ")", "`)` to close a row of control points")?;
    }
    expect(input, ")", "`)` to close the control points")?;
    // Radiant may keep keys of its own here.
    while input.starts_with('"') {
        pair(input)?;
    }
    for _ in 0..2 {
        expect(input, "}", "`}` to close the patch")?;
    }
    Ok(Patch {
        offset,
        texture,
        rows,
    })
}

fn point(input: &mut Input, texture_coordinates: usize) -> Parsed<DVec3> {
    expect(input, "(", "`(` to open a point")?;
    let coordinate = || {
        number
            .verify(|n| n.is_finite())
            .context(Expected("a finite number"))
    };
    let point = (coordinate(), coordinate(), coordinate()).parse_next(input)?;
    skip_numbers(input, texture_coordinates)?;
    expect(input, ")", "`)` to close a point")?;
    Ok(point.into())
}
