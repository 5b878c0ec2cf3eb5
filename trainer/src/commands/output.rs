//! The results of several files, one after another.

use anyhow::Result;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Keeps a file without a final line end from running into the next one.
pub struct Output<'a> {
    writer: BufWriter<&'a mut dyn Write>,
    is_mid_line: bool,
}

pub fn write_each(
    files: &[PathBuf],
    writer: &mut dyn Write,
    mut take: impl FnMut(&Path, &mut Output) -> Result<()>,
) -> Result<()> {
    let mut output = Output { writer: BufWriter::new(writer), is_mid_line: false };
    for path in files {
        if output.is_mid_line {
            writeln!(output)?;
        }
        take(path, &mut output)?;
    }
    Ok(output.flush()?)
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.writer.write(bytes)?;
        self.is_mid_line = bytes[..count].last().map_or(self.is_mid_line, |last| !b"\r\n".contains(last));
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
