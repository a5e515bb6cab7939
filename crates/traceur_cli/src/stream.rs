//! Files and standard streams, where `-` stands for the stream.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use serde::Serialize;
pub use traceur::arguments::{Named, is_standard, keep_apart};
use traceur::arguments::{STANDARD_INPUT, STANDARD_OUTPUT};
use traceur::motion::file::{self, FileError, Source};
use traceur::replay::Replay;

const LINES_BUFFER_BYTES: usize = 1 << 16;

fn read_standard() -> Result<Vec<u8>, FileError> {
    file::read_from(STANDARD_INPUT, io::stdin().lock())
}

/// Reads standard input, and names it with the extension that its contents suggest.
pub fn read_level() -> Result<(String, Vec<u8>), FileError> {
    let bytes = read_standard()?;
    let text = Source::decode(STANDARD_INPUT, &bytes).text;
    let mut lines = text.lines().map(str::trim_start);
    let first = lines
        .clone()
        .find(|line| !line.is_empty() && !line.starts_with("//"));
    let extension = match first.unwrap_or_default() {
        first if first.starts_with("glTF") => "glb",
        first if first.starts_with("TRACEUR") => Replay::EXTENSION,
        first if first.starts_with('{') && text.contains(r#""asset""#) => "gltf",
        first if first.starts_with('{') && text.contains(r#""classname""#) => "map",
        first if first.starts_with('{') => "jsonl",
        _ if lines.any(|line| line.split_whitespace().next() == Some("v")) => "obj",
        _ => "toml",
    };
    Ok((format!("{STANDARD_INPUT}.{extension}"), bytes))
}

/// What messages call a file, and its contents.
pub fn read_bytes(path: &Path) -> Result<(String, Vec<u8>), FileError> {
    if is_standard(path) {
        return Ok((STANDARD_INPUT.to_owned(), read_standard()?));
    }
    Ok((path.display().to_string(), file::read(path)?))
}

pub fn read(path: &Path) -> Result<Source, FileError> {
    read_bytes(path).map(|(name, bytes)| Source::decode(name, &bytes))
}

pub fn write(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    if !is_standard(path) {
        return file::write_with(path, fill);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    match fill(&mut out).and_then(|()| out.flush()) {
        // A reader such as `head` has had all that it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(FileError::new(
            STANDARD_OUTPUT,
            format!("cannot be written: {error}"),
        )),
        _ => Ok(()),
    }
}

/// Writes a plot and says where it is.
pub fn save_plot(path: &Path, svg: &str) -> Result<(), FileError> {
    write(path, |out| out.write_all(svg.as_bytes()))?;
    if !is_standard(path) {
        tell(format_args!("Wrote the plot to {}", path.display()));
    }
    Ok(())
}

/// Writes a replay and says where it is.
pub fn save_replay(path: &Path, replay: &Replay) -> Result<(), FileError> {
    if is_standard(path) {
        return write(path, |out| out.write_all(&replay.to_bytes()));
    }
    replay.save(path)?;
    tell(format_args!("Wrote the replay to {}", path.display()));
    Ok(())
}

/// Writes a line to standard output.
pub fn print(text: impl Display) -> Result<(), FileError> {
    write(Path::new("-"), |out| writeln!(out, "{text}"))
}

/// Writes one line of JSON.
pub fn json_line(mut out: impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut out, value)?;
    out.write_all(b"\n")
}

/// Writes a file of JSON Lines.
pub fn json_lines(
    path: &Path,
    mut values: impl Iterator<Item = impl Serialize>,
) -> Result<(), FileError> {
    write(path, |out| {
        // A line is a hundred tiny writes, which a buffer of known type takes without a call.
        let mut out = BufWriter::with_capacity(LINES_BUFFER_BYTES, out);
        values.try_for_each(|value| json_line(&mut out, &value))?;
        out.flush()
    })
}

/// Writes a report to standard output, for a program or for a person.
pub fn report(report: &(impl Serialize + Display), as_json: bool) -> Result<(), FileError> {
    if as_json {
        return write(Path::new("-"), |out| json_line(out, report));
    }
    print(report)
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A path as it must be typed in a command.
pub fn shell_word(path: &Path) -> Cow<'_, str> {
    shell_escape::escape(path.to_string_lossy())
}
