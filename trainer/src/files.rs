//! Reading text as people save it, and writing so that a crash loses nothing.

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use kreyon_shared::container::{MAX_BYTES, Stored};
use kreyon_shared::documents::{self, Document, DocumentError, Format};
use kreyon_shared::text;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

const NAME_ENCODING: &str =
    "save it as UTF-8, or name its encoding where the command takes one, as in --encoding windows-1252";

/// Text from a file or standard input, a line at a time.
pub struct TextReader {
    name: String,
    reader: BufReader<Box<dyn Read>>,
    lines_read: usize,
}

impl TextReader {
    /// `-` is standard input. Without `encoding` the text is UTF-8, or UTF-16 with a byte-order mark.
    pub fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        let (name, bytes) = (name_of(path), open(path).with_context(|| cannot_read(path))?);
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
            _ => bail!("{}, line {}: not UTF-8 text; {NAME_ENCODING}", self.name, self.lines_read),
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

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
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
    read_up_to(File::open(path), MAX_BYTES).with_context(|| cannot_read(path))
}

/// `-` is standard input.
pub fn read_document(path: &Path, format: &Format, encoding: Option<&'static Encoding>) -> Result<Document> {
    let bytes = read_up_to(open(path), documents::MAX_BYTES + 1).with_context(|| cannot_read(path))?;
    Document::read(&bytes, format, encoding).map_err(|error| match error {
        DocumentError::Encoding(_) => anyhow!("{}: {error}; {NAME_ENCODING}", name_of(path)),
        DocumentError::Columns(_) => anyhow!("{}: with --column, {error}", name_of(path)),
        _ => anyhow!("{}: {error}", name_of(path)),
    })
}

fn read_up_to(source: io::Result<impl Read>, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source?.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn load<T: Stored>(path: &Path) -> Result<T> {
    T::from_bytes(&read_stored(path)?).with_context(|| format!("cannot load {}", path.display()))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, |file| file.write_all(bytes).with_context(|| cannot_write(path)))
}

/// Replaces `path` in one step once `write` has succeeded, so that it is always either the old file or the new one.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    let real = fs::canonicalize(path).unwrap_or(path.to_owned());
    let create = || {
        let folder = real.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // `make_in` leaves the permissions to the umask; a plain temporary file would be private.
        let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(&real) {
            ensure!(old.is_file(), "it is not a plain file");
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(file)
    };
    let mut file = create().with_context(|| cannot_write(path))?;
    write(file.as_file_mut())?;
    file.as_file().sync_all().and_then(|()| Ok(file.persist(&real).map(drop)?)).with_context(|| cannot_write(path))
}

#[cfg(test)]
mod tests {
    #[test]
    fn cells_lose_a_spreadsheets_quotes_and_keep_the_writers() {
        let line = [r#""Li di ""wi"".""#, r#""Wi," li di."#, r#""Wi" ou "non""#, r#""a; b""#, ""].join("\t");
        assert_eq!(super::cells(&line), [r#"Li di "wi"."#, r#""Wi," li di."#, r#""Wi" ou "non""#, "a; b"]);
    }
}
