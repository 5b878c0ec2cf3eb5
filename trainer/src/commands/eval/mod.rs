mod spelling;
mod translation;

#[derive(clap::Subcommand)]
pub enum Eval {
    /// Error reduction on lines of `typed<TAB>reference`, and a table by kind of correction
    Spelling(spelling::Spelling),
    /// BLEU, chrF++ and character errors; with several systems, tests against the first
    Translation(translation::Translation),
}

impl Eval {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Spelling(command) => command.run(),
            Self::Translation(command) => command.run(),
        }
    }
}
