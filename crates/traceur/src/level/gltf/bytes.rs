//! Where a glTF file's bytes are: in the chunks of a GLB, in `data:` addresses, or in other files.

use std::borrow::Cow;
use std::path::Path;

use data_url::DataUrl;
use percent_encoding::percent_decode_str;
use traceur_motion::file::{self, FILE_LIMIT_BYTES};
use winnow::Parser;
use winnow::binary::le_u32;
use winnow::token::take;

use super::json::Buffer;
use crate::level::path::named_file;

/// A file's JSON, and its binary chunk if it is a GLB that has one.
pub fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), String> {
    fn chunk<'a>(input: &mut &'a [u8], kind: &[u8]) -> winnow::Result<&'a [u8]> {
        let (length, _) = (le_u32, kind).parse_next(input)?;
        take(length).parse_next(input)
    }
    let Some(mut input) = bytes.strip_prefix(b"glTF") else {
        return Ok((bytes, None));
    };
    let header: winnow::Result<_> = (le_u32, le_u32).parse_next(&mut input);
    match header {
        Ok((2, length)) if length as usize <= bytes.len() => {}
        Ok((2, length)) => {
            let found = bytes.len();
            return Err(format!(
                "the file is truncated: it has {found} of its {length} bytes"
            ));
        }
        Ok((version, _)) => return Err(format!("this is glTF {version}; export it as glTF 2.0")),
        Err(_) => return Err("the file is truncated within its header".to_owned()),
    }
    let json = chunk(&mut input, b"JSON").map_err(|_| "the JSON chunk is malformed")?;
    Ok((json, chunk(&mut input, b"BIN\0").ok()))
}

/// The bytes of each buffer, given the file's folder and its binary chunk.
pub fn buffers<'a>(
    buffers: &[Buffer],
    folder: &Path,
    chunk: Option<&'a [u8]>,
) -> Result<Vec<Cow<'a, [u8]>>, String> {
    let mut total = 0;
    let buffers = buffers.iter().enumerate().map(|(index, buffer)| {
        let bytes = match (&buffer.uri, chunk) {
            (Some(uri), _) => fetch(folder, uri).map(Cow::Owned),
            (None, Some(chunk)) if index == 0 => Ok(Cow::Borrowed(chunk)),
            // Such as the stand-in for a compressed buffer. It is an error only if it is read.
            (None, _) => Ok(Cow::default()),
        };
        let bytes = bytes.map_err(|cause| format!("buffer {index}: {cause}"))?;
        total += bytes.len() as u64;
        if total > FILE_LIMIT_BYTES {
            let limit = FILE_LIMIT_BYTES >> 20;
            return Err(format!(
                "the buffers hold more than the limit of {limit} MiB"
            ));
        }
        Ok(bytes)
    });
    buffers.collect()
}

/// Reads a `data:` address or a file relative to the level, and nothing else.
fn fetch(folder: &Path, uri: &str) -> Result<Vec<u8>, String> {
    if let Ok(data) = DataUrl::process(uri) {
        let decoded = data.decode_to_vec().map(|(bytes, _)| bytes);
        return decoded.map_err(|_| "its data is not valid base64".to_owned());
    }
    let path = named_file(folder, &percent_decode_str(uri.trim()).decode_utf8_lossy())?;
    file::read(&path).map_err(|error| error.to_string())
}
