use anyhow::Result;
use kreyon::data::catalogue::Catalogue;
use kreyon::data::prepare::{Prepared, Tally};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Data {
    /// Show each source's use, licence and credit
    List(Selection),
    /// Download sources into DATA/raw, verified; a broken download resumes
    Fetch {
        #[command(flatten)]
        selection: Selection,
        #[command(flatten)]
        folders: Folders,
    },
    /// Clean and split sources into DATA/prepared, less anything near a dev or test set
    Prepare {
        #[command(flatten)]
        selection: Selection,
        #[command(flatten)]
        folders: Folders,
        /// The project's own sentences and labels
        #[arg(long, default_value = "trainer/corpus", value_name = "DIR")]
        corpus: PathBuf,
    },
}

#[derive(clap::Args)]
pub struct Selection {
    /// Names of sources [default: all]
    sources: Vec<String>,
    /// A folder with a `sources.toml` and a `files.tsv`, in place of the built-in catalogue
    #[arg(long, value_name = "DIR")]
    catalogue: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Folders {
    #[command(flatten)]
    data: DataFolder,
    /// A local copy of the raw files to read instead
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct DataFolder {
    /// Where raw and prepared data are kept
    #[arg(long, default_value = "data")]
    data: PathBuf,
}

impl Folders {
    /// Where to read raw files.
    pub fn raw(&self) -> PathBuf {
        self.from.clone().unwrap_or_else(|| self.data.raw())
    }
}

impl DataFolder {
    fn raw(&self) -> PathBuf {
        self.data.join("raw")
    }

    pub fn prepared(&self) -> Prepared {
        Prepared(self.data.join("prepared"))
    }
}

impl Data {
    pub fn run(self) -> Result<()> {
        let (Self::List(selection) | Self::Fetch { selection, .. } | Self::Prepare { selection, .. }) = &self;
        let catalogue = Catalogue::load(selection.catalogue.as_deref())?;
        let sources = catalogue.select(&selection.sources)?;
        let mut output = std::io::stdout().lock();
        match &self {
            Self::List(_) => {
                for source in sources {
                    writeln!(output, "{} ({}): {}", source.name, source.usage.name(), source.contents)?;
                    writeln!(output, "    licence: {}\n    credit: {}", source.licence, source.credit)?;
                }
            }
            Self::Fetch { folders, .. } => {
                for source in sources.iter().filter(|source| !source.files.is_empty()) {
                    eprintln!("{}: {}; {}", source.name, source.licence, source.credit);
                    source
                        .files
                        .iter()
                        .try_for_each(|file| file.fetch(&folders.data.raw(), folders.from.as_deref()))?;
                }
            }
            Self::Prepare { folders, corpus, .. } => {
                let tallies = folders.data.prepared().prepare(&catalogue, &sources, &folders.raw(), corpus)?;
                writeln!(
                    output,
                    "{:<18} {:>7} {:>7} {:>11} {:>14}",
                    "source", "train", "dev", "duplicates", "near held-out"
                )?;
                for (name, Tally { train, dev, duplicates, near_held_out }) in tallies {
                    writeln!(output, "{name:<18} {train:>7} {dev:>7} {duplicates:>11} {near_held_out:>14}")?;
                }
            }
        }
        Ok(())
    }
}
