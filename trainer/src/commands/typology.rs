use super::data::Folders;
use anyhow::{Context, Result, ensure};
use kreyon::files;
use kreyon::recipe::iso_639_3;
use kreyon::typology::trees::{self, Method};
use kreyon::typology::{Agreement, Atlas, FeatureSet, Language, Map, Matrix, Measure, Suggestion, figures};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Typology {
    /// Rank the languages to transfer from, and say why
    Suggest {
        /// An ISO 639-3 code, or a name
        language: String,
        /// The candidates, such as those that you have text in [default: all]
        #[arg(long, value_name = "LANGUAGE", value_delimiter = ',')]
        among: Vec<String>,
        /// How many to show
        #[arg(long, default_value_t = 10, conflicts_with = "among")]
        top: usize,
        #[command(flatten)]
        sources: Sources,
    },
    /// Write a table of how alike each two languages are
    Compare {
        /// ISO 639-3 codes, or names
        #[arg(required = true, num_args = 2..)]
        languages: Vec<String>,
        #[arg(long, value_enum, default_value = "overlap")]
        measure: Measure,
        #[command(flatten)]
        figure: Figure,
        #[command(flatten)]
        sources: Sources,
    },
    /// Write languages' features as a one-hot PHYLIP matrix
    Matrix {
        /// ISO 639-3 codes, or names
        #[arg(required = true)]
        languages: Vec<String>,
        #[arg(long, value_enum, default_value = "apics")]
        features: FeatureSet,
        /// Write a missing value as ?, in place of that of the nearest languages
        #[arg(long)]
        no_impute: bool,
        #[command(flatten)]
        sources: Sources,
    },
    /// Estimate a tree from a binary PHYLIP matrix, and write it as Newick
    Tree {
        /// `-` is standard input
        #[arg(default_value = "-")]
        matrix: PathBuf,
        #[arg(long, value_enum, default_value = "likelihood")]
        method: Method,
        /// Rows to leave out
        #[arg(long, value_name = "NAME", value_delimiter = ',')]
        without: Vec<String>,
        /// How many resampled matrices give the support
        #[arg(long, default_value_t = 100, value_name = "COUNT", value_parser = clap::value_parser!(u64).range(..=10_000))]
        bootstrap: u64,
        /// Fixes the starting trees and the resampling
        #[arg(long, default_value_t = 0)]
        seed: u64,
        #[command(flatten)]
        figure: Figure,
    },
    /// Place the well-described languages on two principal components
    Map {
        /// Languages to include and to label
        languages: Vec<String>,
        #[arg(long, value_enum, default_value = "apics")]
        features: FeatureSet,
        #[command(flatten)]
        figure: Figure,
        #[command(flatten)]
        sources: Sources,
    },
}

#[derive(clap::Args)]
pub struct Sources {
    /// Leave out the values of APiCS, so that creoles have only the few of WALS
    #[arg(long)]
    wals_only: bool,
    #[command(flatten)]
    folders: Folders,
}

#[derive(clap::Args)]
pub struct Figure {
    /// Draw it in this file too
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl Sources {
    fn atlas(&self) -> Result<Atlas> {
        Atlas::read(&self.folders.raw(), self.wals_only)
    }
}

impl Figure {
    fn save(&self, figure: svg::Document) -> Result<()> {
        self.svg.iter().try_for_each(|path| files::write_atomically(path, figure.to_string().as_bytes()))
    }
}

/// Each once, however often it is named.
fn find<'a>(atlas: &'a Atlas, names: &[String]) -> Result<Vec<&'a Language>> {
    let mut languages: Vec<&Language> = Vec::new();
    for name in names {
        let language = atlas.find(&iso_639_3(name).unwrap_or(name.clone()))?;
        if !language.is_among(&languages) {
            languages.push(language);
        }
    }
    Ok(languages)
}

impl Typology {
    pub fn run(self) -> Result<()> {
        let mut output = std::io::stdout().lock();
        match self {
            Self::Suggest { language, among, top, sources } => {
                let atlas = sources.atlas()?;
                let (target, chosen) = (find(&atlas, &[language])?[0], find(&atlas, &among)?);
                let found = match chosen.is_empty() {
                    true => atlas.suggest(target, atlas.languages.iter().collect()).into_iter().take(top).collect(),
                    false => atlas.suggest(target, chosen.clone()),
                };
                let ranked: Vec<&Language> = found.iter().map(|found| found.language).collect();
                for language in chosen.iter().filter(|language| !language.is_among(&ranked)) {
                    eprintln!(
                        "{} is left out: it is the language itself, or shares too few known features",
                        language.name
                    );
                }
                ensure!(
                    top == 0 || !found.is_empty(),
                    "{} has {} known features, and no candidate shares enough",
                    target.name,
                    target.known()
                );
                found.iter().try_for_each(|suggestion| write_reasons(&mut output, suggestion))
            }
            Self::Compare { languages, measure, figure, sources } => {
                let atlas = sources.atlas()?;
                let languages = find(&atlas, &languages)?;
                let names: Vec<&str> = languages.iter().map(|language| &*language.name).collect();
                let row = |&a: &&Language| languages.iter().map(|&b| atlas.measure(measure, [a, b])).collect();
                let rows: Vec<Vec<Option<f64>>> = languages.iter().map(row).collect();
                writeln!(output, "language\t{}", names.join("\t"))?;
                for (name, row) in names.iter().zip(&rows) {
                    let cells = row.iter().map(|value| value.map_or("\t".to_owned(), |value| format!("\t{value:.3}")));
                    writeln!(output, "{name}{}", String::from_iter(cells))?;
                }
                let title = match measure {
                    Measure::Ssim => "Syntactic similarity",
                    Measure::Lsim => "Lexical similarity",
                    Measure::Overlap => "Feature overlap",
                    Measure::Cosine => "Cosine distance",
                };
                figure.save(figures::heat_map(title, &names, &rows))
            }
            Self::Matrix { languages, features, no_impute, sources } => {
                let atlas = sources.atlas()?;
                let (languages, features) = (find(&atlas, &languages)?, atlas.select(features));
                for language in &languages {
                    let missing = features.len() - language.known_of(&features);
                    ensure!(missing < features.len(), "none of these features is known of {}", language.name);
                    if missing > 0 {
                        eprintln!("{} lacks {missing} of {} features", language.name, features.len());
                    }
                }
                Ok(write!(output, "{}", Matrix::one_hot(&atlas, &languages, &features, !no_impute))?)
            }
            Self::Tree { matrix: path, method, without, bootstrap, seed, figure } => {
                let matrix = Matrix::parse(&files::read_text(&path)?);
                let mut matrix =
                    matrix.with_context(|| format!("{} is no binary PHYLIP matrix", files::name_of(&path)))?;
                without.iter().try_for_each(|name| matrix.remove(name))?;
                let found = trees::estimate(&matrix, method, bootstrap, seed)?;
                writeln!(output, "{}", found.middle)?;
                let title = found.fit.map_or("neighbour joining".to_owned(), |[likelihood, shape]| {
                    format!("log-likelihood {likelihood:.3}, gamma shape {shape:.3}")
                });
                eprintln!("{title}");
                figure.save(figures::tree(&format!("A tree without a root: {title}"), &matrix.names, &found.middle))
            }
            Self::Map { languages, features, figure, sources } => {
                let atlas = sources.atlas()?;
                let (named, features) = (find(&atlas, &languages)?, atlas.select(features));
                let map = Map::new(&atlas, &features, &named)?;
                writeln!(output, "code\tlanguage\tcontact\tfirst\tsecond")?;
                for (language, [x, y]) in &map.places {
                    writeln!(
                        output,
                        "{}\t{}\t{}\t{x:.3}\t{y:.3}",
                        language.code(),
                        language.name,
                        language.is_contact
                    )?;
                }
                let title = format!("{} languages by {} features", map.places.len(), features.len());
                figure.save(figures::map(&title, &map, &named))
            }
        }
    }
}

fn write_reasons(output: &mut impl Write, suggestion: &Suggestion) -> Result<()> {
    let Suggestion { language, score, word_order, grammar, words, differences } = suggestion;
    let counted = |Agreement { same, shared }: &Agreement| format!("{same} of {shared}");
    writeln!(output, "{score:.2} {:3} {}", language.code(), language.name)?;
    writeln!(output, "    word order: {} agree", counted(word_order))?;
    differences.iter().try_for_each(|[feature, value]| writeln!(output, "        but {feature}: {value}"))?;
    writeln!(output, "    all features: {} agree", counted(grammar))?;
    Ok(match words {
        Some((words, [own, other])) => {
            writeln!(output, "    words: {} are cognate, by the lists {own} and {other}", counted(words))
        }
        None => writeln!(output, "    words: no lists to compare, so none count as cognate"),
    }?)
}
