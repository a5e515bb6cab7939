//! Just enough PNG for flat colours.

use miniz_oxide::deflate::compress_to_vec_zlib;
use traceur::level::Colour;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Eight bits each of red, green and blue, then the only compression and filtering, and no interlacing.
const FORMAT: [u8; 5] = [8, 2, 0, 0, 0];

const UNFILTERED_ROW: u8 = 0;
const COMPRESSION_LEVEL: u8 = 6;

/// A square picture whose pixels are given by their column and row.
pub fn square(side: u32, pixel: impl Fn(u32, u32) -> Colour) -> Vec<u8> {
    let mut rows = Vec::new();
    for row in 0..side {
        rows.push(UNFILTERED_ROW);
        rows.extend((0..side).flat_map(|column| pixel(column, row).0));
    }
    let side = side.to_be_bytes();
    let chunks = [
        chunk(b"IHDR", &[&side[..], &side, &FORMAT].concat()),
        chunk(b"IDAT", &compress_to_vec_zlib(&rows, COMPRESSION_LEVEL)),
        chunk(b"IEND", &[]),
    ];
    [SIGNATURE, &chunks.concat()].concat()
}

fn chunk(kind: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let body = [kind, data].concat();
    let [length, check] = [data.len() as u32, crc32fast::hash(&body)].map(u32::to_be_bytes);
    [&length[..], &body, &check].concat()
}
