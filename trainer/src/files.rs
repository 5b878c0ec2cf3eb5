//! Reading text as people save it, and writing so that a crash loses nothing.

use anyhow::{Context, Result, bail};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use kreyon_shared::container::{MAX_BYTES, Stored};
use kreyon_shared::text;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

/// Text from a file or standard input, a line at a time.
pub struct TextReader {
    name: String,
    reader: BufReader<Box<dyn Read>>,
    lines_read: usize,
}

impl TextReader {
    /// `-` is standard input. Without `encoding` the text is UTF-8, or UTF-16 with a byte-order mark.
    pub fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        let (name, bytes): (_, Box<dyn Read>) = if path == Path::new("-") {
            ("standard input".to_owned(), Box::new(io::stdin()))
        } else {
            (path.display().to_string(), Box::new(File::open(path).with_context(|| cannot_read(path))?))
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(encoding).utf8_passthru(true).strip_bom(true).bom_override(true);
        Ok(Self { name, reader: BufReader::with_capacity(1 << 16, Box::new(decoder.build(bytes))), lines_read: 0 })
    }

    /// The text up to and including the next line feed, or `None` at the end.
    pub fn next_chunk(&mut self) -> Result<Option<String>> {
        let mut bytes = Vec::new();
        self.reader.read_until(b'\n', &mut bytes).with_context(|| format!("cannot read {}", self.name))?;
        self.lines_read += 1;
        match String::from_utf8(bytes) {
            Ok(chunk) if !chunk.contains('\0') => Ok(Some(chunk).filter(|chunk| !chunk.is_empty())),
            _ => bail!(
                "{}, line {}: not UTF-8 text; save it as UTF-8, or name its encoding where the command \
                 takes one, as in --encoding windows-1252",
                self.name,
                self.lines_read
            ),
        }
    }

    /// The next chunk, and those after it that are already read and sound.
    pub fn next_batch(&mut self) -> Result<Option<String>> {
        let Some(mut batch) = self.next_chunk()? else { return Ok(None) };
        let ready = self.reader.buffer().utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let ready = ready.split('\0').next().unwrap_or_default();
        let whole_lines = &ready[..ready.rfind('\n').map_or(0, |at| at + 1)];
        batch.push_str(whole_lines);
        self.lines_read += whole_lines.matches('\n').count();
        self.reader.consume(whole_lines.len());
        Ok(Some(batch))
    }

    /// Whether the next read may have to wait, which is the time to flush results.
    pub fn is_drained(&self) -> bool {
        self.reader.buffer().is_empty()
    }

    pub fn into_string(mut self) -> Result<String> {
        std::iter::from_fn(|| self.next_chunk().transpose()).collect()
    }
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

pub fn read_text(path: &Path) -> Result<String> {
    TextReader::open(path, None)?.into_string()
}

/// The lines of a file that are not blank.
pub fn read_lines(path: &Path) -> Result<Vec<String>> {
    Ok(text::lines(&read_text(path)?).filter(|line| !line.trim().is_empty()).map(str::to_owned).collect())
}

/// The trimmed cells of a tab-separated line, without the quoting that a spreadsheet adds. A CSV reader would
/// also take the marks off a cell that only begins with a quotation.
pub fn cells(line: &str) -> Vec<String> {
    let unquoted = |cell: &str| {
        let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        match inner.filter(|inner| !inner.replace("\"\"", "").contains('"')) {
            Some(inner) => inner.replace("\"\"", "\"").trim().to_owned(),
            None => cell.to_owned(),
        }
    };
    line.trim_end().split('\t').map(str::trim).map(unquoted).collect()
}

/// The `.tsv` files of a folder, in order.
pub fn tables_in(folder: &Path) -> Result<Vec<std::path::PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| cannot_read(folder))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "tsv"));
    paths.sort();
    Ok(paths)
}

/// The bytes of a model or checkpoint. Anything past the limit is left unread, and fails the checksum.
pub fn read_stored(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES as u64).read_to_end(&mut bytes));
    read.with_context(|| cannot_read(path))?;
    Ok(bytes)
}

pub fn load<T: Stored>(path: &Path) -> Result<T> {
    T::from_bytes(&read_stored(path)?).with_context(|| format!("cannot load {}", path.display()))
}

/// Replaces `path` in one step, so that it is always either the old file or the new one.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // `make_in` leaves the permissions to the umask; a plain temporary file would be private.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn cells_lose_a_spreadsheets_quotes_and_keep_the_writers() {
        let line = [r#""Li di ""wi"".""#, r#""Wi," li di."#, r#""Wi" ou "non""#, r#""a; b""#, ""].join("\t");
        assert_eq!(super::cells(&line), [r#"Li di "wi"."#, r#""Wi," li di."#, r#""Wi" ou "non""#, "a; b"]);
    }
}
