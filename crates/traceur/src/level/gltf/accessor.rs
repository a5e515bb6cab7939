//! Reading numbers from glTF buffers, with every offset checked.

use std::borrow::Cow;
use std::collections::BTreeMap;

use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::buffer::View;
use gltf::json::validation::Checked::Valid;
use gltf::json::validation::USize64;
use gltf::json::{self, Index};

use super::document::{Document, item};

/// An accessor whose elements have `WIDTH` numbers each.
pub struct Accessor<'a, const WIDTH: usize> {
    count: usize,
    component: ComponentType,
    normalized: bool,
    /// None where every element is zero, but for the sparse ones.
    dense: Option<Elements<'a>>,
    sparse: BTreeMap<usize, &'a [u8]>,
}

/// Evenly spaced elements, all of which are known to be within `bytes`.
struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
}

impl<'a> Elements<'a> {
    fn get(&self, index: usize) -> &'a [u8] {
        &self.bytes[index * self.stride..]
    }
}

/// A document with its buffers.
#[derive(Clone, Copy)]
pub struct Data<'a> {
    pub document: &'a Document,
    pub buffers: &'a [Cow<'a, [u8]>],
}

impl<'a> Data<'a> {
    pub fn accessor<const WIDTH: usize>(
        self,
        index: Index<json::Accessor>,
    ) -> Result<Accessor<'a, WIDTH>, String> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        (self.read(accessor)).map_err(|cause| format!("accessor {index}: {cause}"))
    }

    fn read<const WIDTH: usize>(
        self,
        accessor: &json::Accessor,
    ) -> Result<Accessor<'a, WIDTH>, String> {
        let component = match (accessor.component_type, accessor.type_) {
            (Valid(GenericComponentType(component)), Valid(shape))
                if shape.multiplicity() == WIDTH =>
            {
                component
            }
            _ => {
                return Err(format!(
                    "its elements must have {WIDTH} numbers of a known type"
                ));
            }
        };
        let (count, size) = (whole(accessor.count), WIDTH * component.size());
        let offset = accessor.byte_offset.unwrap_or_default();
        let dense = accessor
            .buffer_view
            .map(|view| self.elements(view, offset, count, size));
        let mut sparse = BTreeMap::new();
        if let Some(json::accessor::sparse::Sparse {
            count,
            indices,
            values,
            ..
        }) = &accessor.sparse
        {
            let Valid(IndexComponentType(kind)) = indices.component_type else {
                return Err("its sparse indices are of an unknown type".to_owned());
            };
            let count = whole(*count);
            let indices =
                self.elements(indices.buffer_view, indices.byte_offset, count, kind.size())?;
            let values = self.elements(values.buffer_view, values.byte_offset, count, size)?;
            let entry = |at| (number(kind, indices.get(at)).0 as usize, values.get(at));
            sparse.extend((0..count).map(entry));
        }
        Ok(Accessor {
            count,
            component,
            normalized: accessor.normalized,
            dense: dense.transpose()?,
            sparse,
        })
    }

    /// `count` elements of `size` bytes, from `offset` in a buffer view.
    fn elements(
        self,
        index: Index<View>,
        offset: USize64,
        count: usize,
        size: usize,
    ) -> Result<Elements<'a>, String> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let buffer = item(self.buffers, view.buffer, "buffer")?;
        let bytes = buffer.get(view.byte_offset.map_or(0, whole)..);
        let bytes = bytes.and_then(|bytes| bytes.get(..whole(view.byte_length)));
        let truncated = || {
            format!(
                "buffer {} is truncated before the end of view {index}",
                view.buffer
            )
        };
        let bytes = bytes.ok_or_else(truncated)?;
        let bytes = bytes.get(whole(offset)..).unwrap_or_default();
        let stride = view.byte_stride.map_or(size, |stride| stride.0.max(size));
        let needed = |last: usize| last.saturating_mul(stride).saturating_add(size);
        if count.checked_sub(1).map_or(0, needed) > bytes.len() {
            return Err(format!(
                "its {count} elements do not fit in buffer view {index}"
            ));
        }
        Ok(Elements { bytes, stride })
    }
}

impl<const WIDTH: usize> Accessor<'_, WIDTH> {
    pub fn get(&self, index: usize) -> Result<[f64; WIDTH], String> {
        if index >= self.count {
            return Err(format!(
                "there is no vertex {index}; the mesh has {}",
                self.count
            ));
        }
        let dense = || self.dense.as_ref().map(|dense| dense.get(index));
        let Some(bytes) = self.sparse.get(&index).copied().or_else(dense) else {
            return Ok([0.0; WIDTH]);
        };
        Ok(std::array::from_fn(|at| {
            match number(self.component, &bytes[at * self.component.size()..]) {
                (value, Some(greatest)) if self.normalized => (value / greatest).max(-1.0),
                (value, _) => value,
            }
        }))
    }
}

/// A size too large for this machine becomes one that fits in no buffer.
pub fn whole(size: USize64) -> usize {
    size.0.try_into().unwrap_or(usize::MAX)
}

/// The number at the start of `bytes`, and the value of its type that stands for 1, if any does.
fn number(component: ComponentType, bytes: &[u8]) -> (f64, Option<f64>) {
    let two = || [bytes[0], bytes[1]];
    let four = || [bytes[0], bytes[1], bytes[2], bytes[3]];
    match component {
        ComponentType::I8 => (bytes[0].cast_signed().into(), Some(i8::MAX.into())),
        ComponentType::U8 => (bytes[0].into(), Some(u8::MAX.into())),
        ComponentType::I16 => (i16::from_le_bytes(two()).into(), Some(i16::MAX.into())),
        ComponentType::U16 => (u16::from_le_bytes(two()).into(), Some(u16::MAX.into())),
        ComponentType::U32 => (u32::from_le_bytes(four()).into(), None),
        ComponentType::F32 => (f32::from_le_bytes(four()).into(), None),
    }
}
