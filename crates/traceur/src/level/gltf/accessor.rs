//! Reading numbers from glTF buffers, with every offset checked.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::json::{self, Document, Sparse, Whole, item};

/// The most elements that a file's sparse accessors may replace, all together.
const SPARSE_LIMIT: usize = 50_000_000;

/// A document with its buffers.
#[derive(Clone, Copy)]
pub struct Data<'a> {
    pub document: &'a Document,
    buffers: &'a [Cow<'a, [u8]>],
}

/// An accessor whose elements have `WIDTH` numbers each. Making one reads none of them, as any
/// number of meshes may each use a few.
pub struct Accessor<'a, const WIDTH: usize> {
    index: Whole,
    count: usize,
    normalized: bool,
    /// None where every element is zero, but for the sparse ones.
    dense: Option<Elements<'a>>,
    /// Which elements are replaced, in order, and with what.
    sparse: Option<[Elements<'a>; 2]>,
}

/// Evenly spaced elements, all of which are known to be within `bytes`.
struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
    count: usize,
    component: Component,
}

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl<'a> Data<'a> {
    /// Fails unless every sparse accessor can be searched.
    pub fn new(document: &'a Document, buffers: &'a [Cow<'a, [u8]>]) -> Result<Self, String> {
        let (data, mut total) = (Self { document, buffers }, 0_usize);
        for (index, accessor) in document.accessors.iter().enumerate() {
            let Some(sparse) = &accessor.sparse else {
                continue;
            };
            let fault = |cause| format!("accessor {index}: {cause}");
            total = total.saturating_add(sparse.count.0);
            if total > SPARSE_LIMIT {
                let cause = format!("more than the limit of {SPARSE_LIMIT} elements are sparse");
                return Err(fault(cause));
            }
            let indices = data.sparse_indices(sparse).map_err(fault)?;
            let places = (0..indices.count).map(|at| indices.index(at));
            if !places.chain([accessor.count.0]).is_sorted_by(|a, b| a < b) {
                let cause = "its sparse indices must increase, and be less than its count";
                return Err(fault(cause.to_owned()));
            }
        }
        Ok(data)
    }

    /// How many elements an accessor says that it has.
    pub fn count(self, index: Whole) -> Result<usize, String> {
        Ok(item(&self.document.accessors, index, "accessor")?.count.0)
    }

    pub fn accessor<const WIDTH: usize>(self, index: Whole) -> Result<Accessor<'a, WIDTH>, String> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        (self.read(index, accessor)).map_err(|cause| format!("accessor {index}: {cause}"))
    }

    /// As [`Self::accessor`], for one whose numbers are places in a list.
    pub fn indices<const WIDTH: usize>(self, index: Whole) -> Result<Accessor<'a, WIDTH>, String> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let unsigned = Component::unsigned(accessor.component_type);
        unsigned.map_err(|cause| format!("accessor {index}: {cause}"))?;
        Ok(Accessor {
            normalized: false,
            ..self.accessor(index)?
        })
    }

    fn read<const WIDTH: usize>(
        self,
        index: Whole,
        accessor: &json::Accessor,
    ) -> Result<Accessor<'a, WIDTH>, String> {
        let width = match accessor.shape.as_str() {
            "SCALAR" => 1,
            "VEC3" => 3,
            "VEC4" => 4,
            "MAT4" => 16,
            _ => 0,
        };
        let component = Component::of(accessor.component_type).filter(|_| width == WIDTH);
        let component = component
            .ok_or_else(|| format!("its elements must have {WIDTH} numbers of a known type"))?;
        let elements = |view, offset, count| self.elements(view, offset, count, component, WIDTH);
        let dense =
            (accessor.buffer_view).map(|view| elements(view, accessor.byte_offset, accessor.count));
        let sparse = accessor.sparse.as_deref().map(|sparse| {
            let values = &sparse.values;
            let values = elements(values.buffer_view, values.byte_offset, sparse.count)?;
            Ok::<_, String>([self.sparse_indices(sparse)?, values])
        });
        Ok(Accessor {
            index,
            count: accessor.count.0,
            normalized: accessor.normalized,
            dense: dense.transpose()?,
            sparse: sparse.transpose()?,
        })
    }

    fn sparse_indices(self, sparse: &Sparse) -> Result<Elements<'a>, String> {
        let Sparse { count, indices, .. } = sparse;
        let component = Component::unsigned(indices.component_type)?;
        self.elements(
            indices.buffer_view,
            indices.byte_offset,
            *count,
            component,
            1,
        )
    }

    /// `count` elements of `width` components, from `offset` in a buffer view.
    fn elements(
        self,
        index: Whole,
        Whole(offset): Whole,
        Whole(count): Whole,
        component: Component,
        width: usize,
    ) -> Result<Elements<'a>, String> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let buffer = item(self.buffers, view.buffer, "buffer")?;
        let bytes = buffer.get(view.byte_offset.0..);
        let bytes = bytes.and_then(|bytes| bytes.get(..view.byte_length.0));
        let bytes = bytes.ok_or_else(|| {
            let buffer = view.buffer;
            format!("buffer {buffer} is truncated before the end of view {index}")
        })?;
        let bytes = bytes.get(offset..).unwrap_or_default();
        let size = width * component.size();
        let stride = match view.byte_stride.0 {
            0 => size,
            stride if stride >= size => stride,
            _ => return Err(format!("its elements overlap in buffer view {index}")),
        };
        let needed = |last: usize| last.saturating_mul(stride).saturating_add(size);
        if count.checked_sub(1).map_or(0, needed) > bytes.len() {
            return Err(format!(
                "its {count} elements do not fit in buffer view {index}"
            ));
        }
        Ok(Elements {
            bytes,
            stride,
            count,
            component,
        })
    }
}

impl<const WIDTH: usize> Accessor<'_, WIDTH> {
    pub fn get(&self, at: usize) -> Result<[f64; WIDTH], String> {
        let Self { index, count, .. } = *self;
        if at >= count {
            return Err(format!(
                "there is no element {at} in accessor {index}, which has {count}"
            ));
        }
        let sparse = self.sparse.as_ref();
        let sparse = sparse.and_then(|[indices, values]| Some((values, indices.search(at)?)));
        let found = sparse.or(self.dense.as_ref().map(|dense| (dense, at)));
        Ok(found.map_or([0.0; WIDTH], |(elements, at)| {
            elements.get(at, self.normalized)
        }))
    }
}

impl Elements<'_> {
    fn get<const WIDTH: usize>(&self, at: usize, normalized: bool) -> [f64; WIDTH] {
        let (bytes, component) = (&self.bytes[at * self.stride..], self.component);
        std::array::from_fn(
            |part| match component.read(&bytes[part * component.size()..]) {
                (value, Some(one)) if normalized => (value / one).max(-1.0),
                (value, _) => value,
            },
        )
    }

    fn index(&self, at: usize) -> usize {
        self.get::<1>(at, false)[0] as usize
    }

    /// Where `wanted` is among indices that increase.
    fn search(&self, wanted: usize) -> Option<usize> {
        let mut range = 0..self.count;
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            match self.index(middle).cmp(&wanted) {
                Ordering::Less => range.start = middle + 1,
                Ordering::Equal => return Some(middle),
                Ordering::Greater => range.end = middle,
            }
        }
        None
    }
}

impl Component {
    fn of(Whole(code): Whole) -> Option<Self> {
        match code {
            5120 => Some(Self::I8),
            5121 => Some(Self::U8),
            5122 => Some(Self::I16),
            5123 => Some(Self::U16),
            5125 => Some(Self::U32),
            5126 => Some(Self::F32),
            _ => None,
        }
    }

    fn unsigned(code: Whole) -> Result<Self, &'static str> {
        let unsigned = Self::of(code).filter(|it| matches!(it, Self::U8 | Self::U16 | Self::U32));
        unsigned.ok_or("its indices must be unsigned whole numbers")
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The number at the start of `bytes`, and the value of its type that stands for 1, if any does.
    fn read(self, bytes: &[u8]) -> (f64, Option<f64>) {
        let two = || [bytes[0], bytes[1]];
        let four = || [bytes[0], bytes[1], bytes[2], bytes[3]];
        match self {
            Self::I8 => (bytes[0].cast_signed().into(), Some(i8::MAX.into())),
            Self::U8 => (bytes[0].into(), Some(u8::MAX.into())),
            Self::I16 => (i16::from_le_bytes(two()).into(), Some(i16::MAX.into())),
            Self::U16 => (u16::from_le_bytes(two()).into(), Some(u16::MAX.into())),
            Self::U32 => (u32::from_le_bytes(four()).into(), None),
            Self::F32 => (f32::from_le_bytes(four()).into(), None),
        }
    }
}
