use super::data::DataFolder;
use anyhow::{Result, ensure};
use kreyon::data::{hunspell, lexicon::Lexicon};
use kreyon::device::DeviceName;
use kreyon::files;
use kreyon::recipe::Recipe;
use kreyon::run::Run;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Train {
    recipe: PathBuf,
    /// The folder for checkpoints, the log and the best model [default: runs/RECIPE]
    #[arg(long, value_name = "DIR")]
    run: Option<PathBuf>,
    #[command(flatten)]
    data: DataFolder,
    #[arg(long, value_enum, default_value_t)]
    device: DeviceName,
    /// Pause a network after this step; the same command resumes it
    #[arg(long, value_name = "STEP")]
    stop_at: Option<usize>,
}

#[derive(clap::Args)]
pub struct Export {
    /// The folder that `kreyon train` wrote, or with --hunspell a lexicon's
    folder: PathBuf,
    /// The file to write [default: FOLDER/export.kreyon, or with --hunspell ht_HT]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Keep a network's weights as 32-bit floats
    #[arg(long)]
    float: bool,
    /// Write a lexicon as FILE.aff and FILE.dic
    #[arg(long, conflicts_with = "float")]
    hunspell: bool,
}

impl Train {
    pub fn run(self) -> Result<()> {
        keep_freed_memory();
        let recipe = Recipe::read(&self.recipe)?;
        let run = Run(self.run.unwrap_or_else(|| Path::new("runs").join(self.recipe.file_stem().unwrap_or_default())));
        run.train(&recipe, &self.data.prepared(), &self.device.open()?, self.stop_at)?;
        eprintln!("the run is in {}", run.0.display());
        Ok(())
    }
}

/// Each step needs the buffers that the last one freed, and taking them back from the system is slow.
#[allow(unsafe_code)]
fn keep_freed_memory() {
    // SAFETY: it stores one integer, before any other thread has started.
    unsafe { libmimalloc_sys::mi_option_set(libmimalloc_sys::mi_option_purge_delay, -1) }
}

impl Export {
    pub fn run(self) -> Result<()> {
        if self.hunspell {
            return export_hunspell(&self.folder, &self.output.unwrap_or("ht_HT".into()));
        }
        let run = Run(self.folder);
        let output = self.output.unwrap_or_else(|| run.0.join("export.kreyon"));
        let bytes = run.export(self.float)?;
        let is_output = |path: &PathBuf| {
            path.canonicalize().is_ok_and(|path| output.canonicalize().is_ok_and(|output| output == path))
        };
        ensure!(
            ![run.model(), run.checkpoint()].iter().any(is_output),
            "{} is the run's own file; choose another name",
            output.display()
        );
        files::write_atomically(&output, &bytes)?;
        eprintln!("wrote {} ({} bytes)", output.display(), bytes.len());
        Ok(())
    }
}

fn export_hunspell(folder: &Path, output: &Path) -> Result<()> {
    let lexicon = Lexicon::read(folder)?;
    ensure!(!lexicon.entries.is_empty(), "{} holds no lexicon: it has no .tsv file of entries", folder.display());
    for (extension, text) in hunspell::files(&lexicon) {
        let path = output.with_extension(extension);
        files::write_atomically(&path, text.as_bytes())?;
        eprintln!("wrote {}", path.display());
    }
    Ok(())
}
