//! Downloads a source's files: verified, and resumed after a break.

use super::catalogue::SourceFile;
use crate::files;
use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha256};
use std::fs::{self, OpenOptions};
use std::path::Path;
use std::time::Duration;

impl SourceFile {
    fn is_intact(&self, bytes: &[u8]) -> bool {
        hex::encode(Sha256::digest(bytes)) == self.sha256
    }

    /// The file's bytes from a folder of raw data, checked against the catalogue.
    pub fn read(&self, folder: &Path) -> Result<Vec<u8>> {
        let path = folder.join(&self.file);
        let bytes = fs::read(&path)
            .with_context(|| format!("cannot read {} (`kreyon data fetch` brings it)", path.display()))?;
        ensure!(self.is_intact(&bytes), "{} does not have the catalogue's checksum", path.display());
        Ok(bytes)
    }

    /// Puts the file in `raw`, from the `copy` folder if one is given. A good file is left alone.
    pub fn fetch(&self, raw: &Path, copy: Option<&Path>) -> Result<()> {
        let target = raw.join(&self.file);
        match (copy, &self.address) {
            _ if self.read(raw).is_ok() => Ok(()),
            (Some(copy), _) => files::write_atomically(&target, &self.read(copy)?),
            (None, Some(address)) => self.download(address, &target).with_context(|| format!("cannot fetch {address}")),
            (None, None) => {
                eprintln!("  {} has no public address; skipped", self.file.display());
                Ok(())
            }
        }
    }

    fn download(&self, address: &str, target: &Path) -> Result<()> {
        fs::create_dir_all(target.parent().unwrap_or(target))?;
        let partial = target.with_added_extension("part");
        let resumes = partial.exists();
        append_rest(address, &partial)?;
        if self.is_intact(&fs::read(&partial)?) {
            return Ok(fs::rename(&partial, target)?);
        }
        fs::remove_file(&partial)?;
        // The bytes from before may be the bad ones.
        if resumes {
            self.download(address, target)
        } else {
            bail!("the download does not have the catalogue's checksum")
        }
    }
}

fn append_rest(address: &str, partial: &Path) -> Result<()> {
    let had = fs::metadata(partial).map_or(0, |metadata| metadata.len());
    let patience = Some(Duration::from_secs(60));
    let request = ureq::get(address).config().timeout_connect(patience).timeout_recv_response(patience).build();
    // Ranges count the bytes as stored, so the server must not compress them.
    let response = match request.header("Range", format!("bytes={had}-")).header("Accept-Encoding", "identity").call() {
        Err(ureq::Error::StatusCode(416)) if had > 0 => return Ok(()),
        response => response?,
    };
    let kept = if response.status() == 206 { had } else { 0 };
    let mut file = OpenOptions::new().create(true).append(true).open(partial)?;
    file.set_len(kept)?;

    let style = ProgressStyle::with_template("  {msg} {wide_bar} {bytes}/{total_bytes}")?;
    let bar =
        ProgressBar::new(kept + response.body().content_length().unwrap_or(0)).with_style(style).with_position(kept);
    bar.set_message(partial.file_stem().unwrap_or_default().display().to_string());
    let copied = std::io::copy(&mut bar.wrap_read(response.into_body().into_reader()), &mut file);
    bar.finish_and_clear();
    copied.context("the download broke off; fetch again to resume")?;
    Ok(())
}
