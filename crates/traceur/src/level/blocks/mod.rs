//! Traceur's own level format: blocks written by hand in TOML.

mod file;
mod shapes;

use glam::{DAffine3, DMat3, DQuat, DVec3};
use serde::Deserialize;
use toml::Spanned;
use traceur_motion::file::{FileError, Source, unknown};

use super::draft::{Draft, Place};
use super::{Colour, Form, Label, Level, Material, Role, Start};
use file::{Block, FORMAT, Group};
use shapes::Shape;

/// The rise that stairs aim for when their steps are not counted.
const RISE_METRES: f64 = 0.2;

pub(super) fn load(source: &Source) -> Result<Level, FileError> {
    let file = source.toml::<Group>();
    // An error with no line is about the file's size, which rules out parsing it again.
    let file = file.map_err(|error| error.line().and_then(|_| too_new(source)).unwrap_or(error))?;
    let mut draft = Draft::new(source);
    let mut blocks = Vec::new();
    gather(&mut draft, &mut blocks, &file, DAffine3::IDENTITY)?;
    if blocks.is_empty() {
        let cause = "the file ends without any blocks, such as a `[[box]]`";
        return Err(draft.error(Some(source.text.len()), cause));
    }
    for block in blocks {
        block.add(&mut draft)?;
    }
    draft.title = file.name;
    Ok(draft.finish())
}

/// A block with what its place in the file says about it.
struct Listed<'a> {
    block: &'a Block,
    place: Place,
    shape: Shape,
    role: Role,
    /// From its group to the level.
    frame: DAffine3,
}

/// Takes a group's start and labels, and counts its blocks against the limit without making them.
fn gather<'a>(
    draft: &mut Draft,
    blocks: &mut Vec<Listed<'a>>,
    group: &'a Group,
    parent: DAffine3,
) -> Result<(), FileError> {
    let frame = parent * DAffine3::from_translation(group.at.into()) * turn(DVec3::Y, group.yaw);
    for (list, shape, role) in [
        (&group.boxes, Shape::Box, Role::Solid),
        (&group.ramp, Shape::Ramp, Role::Solid),
        (&group.stairs, Shape::Stairs, Role::Solid),
        (&group.water, Shape::Box, Role::Water),
        (&group.ladder, Shape::Box, Role::Ladder),
    ] {
        for block in list {
            let (place, block) = (Some(block.span().start), block.get_ref());
            let counts = block.repeat.iter().map(|repeat| repeat.count);
            let triangles = shape.triangles(steps(block));
            draft.reserve(place, counts.fold(triangles, usize::saturating_mul))?;
            blocks.push(Listed {
                block,
                place,
                shape,
                role,
                frame,
            });
        }
    }
    if let Some(start) = &group.start {
        let (place, start) = (Some(start.span().start), start.get_ref());
        let at = DAffine3::from_translation(start.at.into());
        draft.offer_start(
            place,
            Start::from_transform(frame * at * turn(DVec3::Y, start.yaw)),
        )?;
    }
    draft.labels.extend(group.label.iter().map(|label| Label {
        text: label.text.clone(),
        position: frame.transform_point3(label.at.into()).as_vec3(),
    }));
    (group.group.iter()).try_for_each(|inner| gather(draft, blocks, inner, frame))
}

/// A newer file's keys are not misspellings, so its version is the better thing to report.
fn too_new(source: &Source) -> Option<FileError> {
    #[derive(Deserialize)]
    struct Header {
        format: Spanned<u32>,
    }
    let Header { format } = toml::from_str(&source.text).ok()?;
    let cause = format!("format {format} needs a newer Traceur; this one reads format {FORMAT}");
    (*format.get_ref() > FORMAT).then(|| source.error(format.span(), cause))
}

impl Listed<'_> {
    fn add(self, draft: &mut Draft) -> Result<(), FileError> {
        let Self {
            block,
            place,
            shape,
            role,
            frame,
        } = self;
        if block.steps.is_some() && shape != Shape::Stairs {
            return Err(draft.error(place, "only `stairs` have `steps`"));
        }
        let (name, colour) = match (&block.colour, role) {
            (Some(name), _) => {
                let names = Colour::PALETTE.iter().map(|&(name, _)| name);
                let cause = || unknown("colour", name.get_ref(), names.chain(["#rrggbb"]));
                let colour = Colour::parse(name.get_ref());
                let colour = colour.ok_or_else(|| draft.error(Some(name.span().start), cause()))?;
                (name.get_ref().as_str(), colour)
            }
            (None, Role::Water) => ("azure", Colour::AZURE),
            (None, Role::Ladder) => ("yellow", Colour::YELLOW),
            (None, _) => ("white", Colour::WHITE),
        };
        let material = draft.material(Material {
            name: name.to_owned(),
            colour,
            visible: block.visible,
            friction: block.friction,
            grip: block.wall_run,
        });
        let role = if block.decor { Role::Decor } else { role };
        let solids = shape.solids(steps(block));
        for placement in placements(block) {
            for solid in &solids {
                let placed = |corner| (frame * placement).transform_point3(corner).as_vec3();
                draft.begin(role, Form::Convex);
                draft.extend(place, solid.iter().map(|each| (each.map(placed), material)))?;
            }
        }
        Ok(())
    }
}

fn steps(block: &Block) -> usize {
    let by_height = || (block.size[1] / RISE_METRES).round().max(1.0) as usize;
    block.steps.unwrap_or_else(by_height)
}

/// For each copy of a block, the transform from its unit shape to its group.
fn placements(block: &Block) -> Vec<DAffine3> {
    let turned = turn(DVec3::Y, block.yaw) * turn(DVec3::X, block.pitch);
    let first = turned * turn(DVec3::Z, block.roll) * DAffine3::from_scale(block.size.into());
    let copies = block.repeat.iter().fold(vec![first], |copies, repeat| {
        let onward = DAffine3::from_translation(repeat.step.into()) * turn(DVec3::Y, repeat.turn);
        let moves = std::iter::successors(Some(DAffine3::IDENTITY), |&last| Some(last * onward));
        (moves.take(repeat.count))
            .flat_map(|moved| copies.iter().map(move |&copy| moved * copy))
            .collect()
    });
    let at = DAffine3::from_translation(block.at.into());
    copies.into_iter().map(|copy| at * copy).collect()
}

/// A rotation by way of `libm`, so that a level has the same bits everywhere.
fn turn(axis: DVec3, degrees: f64) -> DAffine3 {
    let (sine, cosine) = libm::sincos(degrees.to_radians() / 2.0);
    let rotation = DQuat::from_vec4((axis * sine).extend(cosine));
    DAffine3::from_mat3(DMat3::from_quat(rotation))
}
