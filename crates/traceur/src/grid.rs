//! Finds neighbours in constant time.

use glam::{IVec2, Vec3, Vec3Swizzles};

/// Points by the square column that each is in. The columns wrap round, so any level fits.
pub(crate) struct Grid {
    /// Columns a metre.
    scale: f32,
    /// Columns along each side: a power of two.
    side: usize,
    /// Where each column's points begin in `points`.
    starts: Vec<u32>,
    points: Vec<u32>,
}

impl Grid {
    /// Columns are `width` metres across.
    pub fn new(width: f32, positions: impl ExactSizeIterator<Item = Vec3>) -> Self {
        let count = positions.len();
        // Under four, the columns round one would not all differ.
        let side = (2 * count).isqrt().next_power_of_two().max(4);
        let mut starts = Vec::with_capacity(side * side + 3);
        starts.resize(side * side + 1, 0);
        let mut grid = Self {
            scale: 1.0 / width,
            side,
            starts,
            points: vec![0; count],
        };
        let columns: Vec<_> = positions.map(|at| grid.index(grid.column(at))).collect();
        for &column in &columns {
            grid.starts[column] += 1;
        }
        let mut total = 0;
        for start in &mut grid.starts {
            total += *start;
            *start = total;
        }
        for (point, &column) in columns.iter().enumerate().rev() {
            grid.starts[column] -= 1;
            grid.points[grid.starts[column] as usize] = point as u32;
        }
        // The first two columns come again after the last, so that any three in a row are one slice.
        grid.points.extend_from_within(..grid.starts[2] as usize);
        let again = [1, 2].map(|column| total + grid.starts[column]);
        grid.starts.extend(again);
        grid
    }

    /// The points of the three rows of three columns round `position`. They include all within a
    /// column's width.
    pub fn around(&self, position: Vec3) -> [&[u32]; 3] {
        let middle = self.column(position);
        [0, -1, 1].map(|row| {
            let first = self.index(middle.wrapping_add(IVec2::new(-1, row)));
            &self.points[self.starts[first] as usize..self.starts[first + 3] as usize]
        })
    }

    /// How many points come before each in its column.
    pub fn ranks(&self) -> Vec<u32> {
        let columns = &self.starts[..=self.side * self.side];
        let mut ranks = vec![0; columns[columns.len() - 1] as usize];
        for column in columns.windows(2) {
            for (at, rank) in (column[0]..column[1]).zip(0..) {
                ranks[self.points[at as usize] as usize] = rank;
            }
        }
        ranks
    }

    pub fn column(&self, position: Vec3) -> IVec2 {
        // Casting rounds toward zero, which is far quicker than `floor` without SSE4.
        let scaled = position.xz() * self.scale;
        scaled
            .as_ivec2()
            .wrapping_sub(IVec2::new((scaled.x < 0.0).into(), (scaled.y < 0.0).into()))
    }

    fn index(&self, column: IVec2) -> usize {
        let along = (column.y as usize)
            .wrapping_mul(self.side)
            .wrapping_add(column.x as usize);
        along & (self.side * self.side - 1)
    }
}
