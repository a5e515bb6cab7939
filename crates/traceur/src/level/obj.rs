//! Wavefront OBJ. Only a material's name matters, so the `.mtl` file is never opened.

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use glam::Vec3;
use traceur_motion::file::{FileError, Source, printable};

use super::draft::{Draft, Place};
use super::limits::Quota;
use super::piece::fan;
use super::{Form, Level, Loader, Material, Role};

/// Cutting up a concave face can take time that grows as the square of its corners.
const CORNER_LIMIT: usize = 10_000;

/// The statements that describe no face.
const IGNORED: &str = "vt vn vp vc g s mg l p mtllib maplib usemap lod bevel c_interp d_interp \
    shadow_obj trace_obj ctech stech cstype deg bmat step curv curv2 surf parm trim hole scrv sp \
    end con call csh";

pub(super) fn load(loader: &Loader, source: &Source) -> Result<Level, FileError> {
    let mut draft = Draft::new(loader, source);
    // Vertices and limits first: a face may use a vertex that is further down the file.
    let mut vertices = Vec::new();
    let mut faces = 0;
    for_each_statement(&source.text, |place, keyword, words| {
        if keyword == "v" {
            vertices.push(vertex(&draft, place, words)?);
        } else if keyword == "f" {
            faces += 1;
            draft.reserve(place, Quota::Triangles, words.len().saturating_sub(2))?;
        }
        Ok(())
    })?;

    // A material or an object is made by its first face, so that a file cannot ask for millions.
    let (mut name, mut material, mut is_new_object) = (String::new(), None, true);
    let mut vertices_above = 0;
    for_each_statement(&source.text, |place, keyword, words| {
        match keyword {
            "v" => vertices_above += 1,
            "f" => {
                if std::mem::take(&mut is_new_object) {
                    draft.begin(Role::Solid, Form::Mesh);
                }
                let material =
                    *material.get_or_insert_with(|| draft.material(Material::named(&name)));
                let corners = corners(words, &vertices, vertices_above);
                let triangles = triangulate(&corners.map_err(|cause| draft.error(place, cause))?);
                draft.extend(place, triangles.into_iter().map(|each| (each, material)))?;
            }
            "o" => is_new_object = true,
            "usemtl" => (name, material) = (words.join(" "), None),
            _ if IGNORED.split(' ').any(|ignored| ignored == keyword) => {}
            _ => return Err(draft.error(place, "this is not an OBJ statement, such as `v` or `f`")),
        }
        Ok(())
    })?;
    if faces == 0 {
        return Err(draft.error(Some(source.text.len()), "the file ends without any faces"));
    }
    Ok(draft.finish())
}

/// Gives each statement's place, keyword and other words. A backslash at a line's end joins the next.
fn for_each_statement(
    text: &str,
    mut visit: impl FnMut(Place, &str, &[&str]) -> Result<(), FileError>,
) -> Result<(), FileError> {
    let (mut start, mut end) = (0, 0);
    let mut words = Vec::new();
    for line in text.split_inclusive('\n') {
        end += line.len();
        let line = line.trim_start();
        // Materials are often called `Material #25` or `#d1301f`.
        let comment = line.find('#').filter(|_| !line.starts_with("usemtl"));
        let line = line[..comment.unwrap_or(line.len())].trim_end();
        let continued = line.strip_suffix('\\').filter(|_| end < text.len());
        // The keyword and one corner too many are enough to refuse a face.
        let room = CORNER_LIMIT + 2 - words.len();
        words.extend(continued.unwrap_or(line).split_whitespace().take(room));
        if continued.is_none() {
            if let [keyword, rest @ ..] = words.as_slice() {
                visit(Some(start), keyword, rest)?;
            }
            words.clear();
            start = end;
        }
    }
    Ok(())
}

fn vertex(draft: &Draft, place: Place, words: &[&str]) -> Result<Vec3, FileError> {
    let number = |word: &str| {
        let cause = |_| draft.error(place, format!("`{:.40}` is not a number", printable(word)));
        word.parse().map_err(cause)
    };
    match words {
        [x, y, z, ..] => draft.check(place, Vec3::new(number(x)?, number(y)?, number(z)?)),
        _ => Err(draft.error(place, "a vertex needs three coordinates")),
    }
}

fn corners(words: &[&str], vertices: &[Vec3], vertices_above: usize) -> Result<Vec<Vec3>, String> {
    match words.len() {
        count @ ..3 => return Err(format!("a face needs at least 3 corners, not {count}")),
        3..=CORNER_LIMIT => {}
        _ => {
            return Err(format!(
                "this face has more than the limit of {CORNER_LIMIT} corners"
            ));
        }
    }
    let corner = |word: &&str| {
        let number = word.split('/').next().unwrap_or_default().parse::<isize>();
        let number =
            number.map_err(|_| format!("`{:.40}` is not a vertex number", printable(word)))?;
        let index = match number {
            ..0 => vertices_above.checked_add_signed(number),
            _ => number.unsigned_abs().checked_sub(1),
        };
        let count = vertices.len();
        let vertex = index.and_then(|index| vertices.get(index).copied());
        vertex.ok_or_else(|| format!("there is no vertex {number}; the file has {count}, from 1"))
    };
    words.iter().map(corner).collect()
}

/// Cuts a polygon, concave or not, into triangles that face as it does.
fn triangulate(corners: &[Vec3]) -> Vec<[Vec3; 3]> {
    let mut indices: Vec<usize> = Vec::new();
    if corners.len() > 3 {
        let exact: Vec<_> = corners.iter().map(|at| at.as_dvec3().to_array()).collect();
        let mut flat = Vec::new();
        if project3d_to_2d(&exact, exact.len(), &mut flat) {
            Earcut::new().earcut(flat, &[], &mut indices);
        }
    }
    let (triangles, _) = indices.as_chunks::<3>();
    match triangles {
        // A triangle already, or a face with no area, which is then reported as degenerate.
        [] => fan(corners).collect(),
        _ => (triangles
            .iter()
            .map(|each| each.map(|index| corners[index])))
        .collect(),
    }
}
