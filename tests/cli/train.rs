use crate::{Outcome, kreyon, tests_path};
use std::fs;
use tempfile::TempDir;

const NETWORK: &str = include_str!("../fixtures/network.toml");
const TRANSLATOR: &str = include_str!("../fixtures/translator.toml");
const SENTENCE: &str = "Mwen pa ka vini jodi a.";

/// A tiny language, in which the words change places.
fn pairs() -> String {
    let nouns =
        [("chat", "cat"), ("chen", "dog"), ("liv", "book"), ("kay", "house"), ("pen", "bread"), ("dlo", "water")];
    let owners = [("mwen", "my"), ("ou", "your"), ("li", "her"), ("nou", "our")];
    let things = || {
        nouns
            .iter()
            .flat_map(|noun| owners.map(|owner| (format!("{} {}", noun.0, owner.0), format!("{} {}", owner.1, noun.1))))
    };
    things().flat_map(|a| things().map(move |b| format!("{} ak {}\t{} and {}\n", a.0, b.0, a.1, b.1))).collect()
}

/// A folder with the sample text and `recipe.toml`.
struct Project(TempDir);

impl Project {
    fn new(recipe: &str) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("recipe.toml", recipe.as_bytes());
        project.write("text.txt", include_bytes!("../fixtures/text.txt"));
        project.write("pairs.tsv", pairs().as_bytes());
        project
    }

    fn write(&self, path: &str, bytes: &[u8]) {
        kreyon::files::write_atomically(&self.0.path().join(path), bytes).unwrap();
    }

    fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.0.path().join(path)).unwrap()
    }

    fn kreyon(&self, arguments: &str) -> assert_cmd::Command {
        let mut command = kreyon(arguments);
        command.current_dir(&self.0);
        command
    }

    fn translation(&self, model: &str) -> String {
        self.kreyon(&format!("translate --from hat --to eng --model {model}"))
            .write_stdin("chen li ak liv nou")
            .printed()
    }

    fn bits_per_char(&self, model: &str) -> f64 {
        let scores = self.kreyon(&format!("score --json --model {model}")).write_stdin(SENTENCE).json_lines();
        scores[0]["bits_per_char"].as_f64().unwrap()
    }
}

#[test]
fn each_kind_of_language_model_learns_and_exports() {
    let lstm = NETWORK.replace("transformer", "lstm").replace("heads = 2", "");
    let ngram = format!("{}[ngram]\norder = 3", NETWORK.split("[network]").next().unwrap());
    for recipe in [NETWORK, &lstm, &ngram] {
        let project = Project::new(recipe);
        project.kreyon("train recipe.toml").printed();
        project.kreyon("export runs/recipe").printed();
        let [full, exported] =
            ["model", "export"].map(|name| project.bits_per_char(&format!("runs/recipe/{name}.kreyon")));
        // Guessing among the 300 subwords costs about five bits a character.
        assert!(full < 4.0 && (exported / full - 1.0).abs() < 0.01, "{full} and {exported} from {recipe}");
    }
}

#[test]
fn a_resumed_run_ends_with_the_same_bytes() {
    for recipe in [NETWORK, TRANSLATOR] {
        let project = Project::new(recipe);
        for arguments in ["--run whole", "--run paused --stop-at 7", "--run paused --stop-at 40", "--run paused"] {
            // The number of cores makes no difference either.
            let cores = if arguments.contains("whole") { "1" } else { "3" };
            project.kreyon(&format!("train recipe.toml {arguments}")).env("RAYON_NUM_THREADS", cores).printed();
        }
        for file in ["checkpoint.kreyon", "model.kreyon", "log.tsv"] {
            assert!(
                project.read(&format!("whole/{file}")) == project.read(&format!("paused/{file}")),
                "{file} differs"
            );
        }
        project.write("recipe.toml", recipe.replace("warmup_steps = 5", "warmup_steps = 6").as_bytes());
        project.kreyon("train recipe.toml --run paused").fails_with("another recipe or other data");
    }
}

#[test]
fn a_translator_learns_and_a_child_starts_from_it() {
    let project = Project::new(TRANSLATOR);
    project.kreyon("train recipe.toml").printed();
    project.kreyon("export runs/recipe --output parent.kreyon").printed();
    assert_eq!(project.translation("parent.kreyon"), "her dog and our book");

    let data = TRANSLATOR.split("[subwords]").next().unwrap();
    let schedule = "[schedule]\nsteps = 1\nbatch_rows = 8\nlearning_rate = 1e-4\nwarmup_steps = 0\nvalidate_every = 1";
    project.write("child.toml", format!("parent = 'parent.kreyon'\n{data}{schedule}").as_bytes());
    project.write("pairs.tsv", pairs().replace("chen", "zwazo").as_bytes());
    project.kreyon("train child.toml").printed();
    assert_eq!(project.translation("runs/child/model.kreyon"), "her dog and our book");
    // Only a word that a model has never met is copied.
    let copies = |model: &str| {
        let mut command = project.kreyon(&format!("translate --from hat --to eng --model {model}"));
        command.write_stdin("zwazo li").printed().contains("zwazo")
    };
    assert_eq!(["parent.kreyon", "runs/child/model.kreyon"].map(copies), [true, false]);
}

#[test]
fn back_translation_alone_teaches_a_direction_and_is_kept_for_resuming() {
    let made = "files = ['english.txt']\ndirections = ['hat-eng']\nback_translator = 'teacher.kreyon'\n\
        [[data]]\nfiles = ['pairs.tsv']\nweight = 1e-9";
    let project = Project::new(&TRANSLATOR.replace("files = [\"pairs.tsv\"]", made));
    project.write("teacher.kreyon", include_bytes!("../formats/1/translation.kreyon"));
    let english: String = pairs().lines().map(|pair| format!("{}\r\n", pair.split_once('\t').unwrap().1)).collect();
    project.write("english.txt", english.as_bytes());
    project.kreyon("train recipe.toml").printed();
    assert_eq!(project.translation("runs/recipe/model.kreyon"), "her dog and our book");

    let kept = fs::read_dir(project.0.path().join("runs/recipe/back-translations")).unwrap().next().unwrap();
    fs::write(kept.unwrap().path(), "[\"chat\"]").unwrap();
    project.kreyon("train recipe.toml").fails_with("another recipe or other data");
}

#[test]
fn a_diverging_run_stops_with_a_hint() {
    Project::new(&NETWORK.replace("0.01", "1e30")).kreyon("train recipe.toml").fails_with("lower `learning_rate`");
}

#[test]
fn a_normalizer_learns_from_noise_alone_and_repeats_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let models = ["a", "b"].map(|run| {
        kreyon("train").arg(tests_path("fixtures/spelling.toml")).args(["--run", run]).current_dir(&folder).printed();
        kreyon(&format!("export {run} --output {run}.kreyon")).current_dir(&folder).printed();
        fs::read(folder.path().join(format!("{run}.kreyon"))).unwrap()
    });
    assert!(models[0] == models[1]);
    let corrected = kreyon("normalize --model a.kreyon").current_dir(&folder).write_stdin("map fe manje").printed();
    assert_eq!(corrected, "m ap fè manje");
}

#[test]
fn a_bad_recipe_gets_one_message() {
    let source = |name: &str| {
        format!("shipped = true\n{}", NETWORK.replace("files = [\"text.txt\"]", &format!("sources = ['{name}']")))
    };
    let cases = [
        (NETWORK.replace("width", "widht"), "line 12: unknown field `widht`"),
        (NETWORK.replace("heads = 2", "heads = 3"), "heads must divide width"),
        (NETWORK.replace("steps = 60", "steps = 0"), "must be above 0"),
        (NETWORK.replace("text.txt", "absent.txt"), "cannot read absent.txt"),
        (NETWORK.replace("[subwords]\nsize = 300", ""), "it needs"),
        (TRANSLATOR.replace("eng-hat", "fra-hat"), "has only the two languages"),
        (TRANSLATOR.replace("pairs.tsv", "text.txt"), "expected two texts and one tab"),
        (format!("shipped = true\n{NETWORK}"), "only sources marked `ship`"),
        (source("ud-adolphe"), "only sources marked `ship`"),
        (source("mit-haiti-mono").replace("true", "false"), "never trained on"),
        (source("xcopa"), "kreyon data prepare"),
    ];
    for (recipe, cause) in cases {
        Project::new(&recipe).kreyon("train recipe.toml").fails_with(cause);
    }
}

#[test]
fn the_shipped_recipes_are_valid() {
    for entry in fs::read_dir(tests_path("../trainer/recipes")).unwrap() {
        assert_eq!(kreyon::recipe::Recipe::read(&entry.unwrap().path()).unwrap().language, "hat");
    }
}

/// Users keep these files, so the samples are never regenerated.
#[test]
fn files_of_format_1_still_open() {
    let project = Project::new(NETWORK);
    project.write("language", include_bytes!("../formats/1/language.kreyon"));
    project.write("spelling", include_bytes!("../formats/1/spelling.kreyon"));
    project.write("translation", include_bytes!("../formats/1/translation.kreyon"));
    assert_eq!(project.translation("translation"), "her dog and our book");
    project.write("runs/recipe/checkpoint.kreyon", include_bytes!("../formats/1/checkpoint.kreyon"));
    assert!((project.bits_per_char("language") - 3.2944).abs() < 1e-3);
    assert_eq!(project.kreyon("normalize --model spelling").write_stdin("map fe manje").printed(), "m ap fè manje");
    project.kreyon("train recipe.toml").printed();
    assert!((project.bits_per_char("runs/recipe/model.kreyon") - 3.2944).abs() < 0.05);
}

#[test]
fn a_one_way_translators_checkpoint_of_format_1_resumes() {
    let recipe =
        TRANSLATOR.replace(", \"eng-hat\"", "").replace("width = 32", "width = 16").replace("heads = 2", "heads = 1");
    let project = Project::new(&recipe);
    project.write("runs/recipe/checkpoint.kreyon", include_bytes!("../formats/1/one-way-checkpoint.kreyon"));
    let progress = project.kreyon("train recipe.toml --stop-at 6").assert().success().get_output().stderr.clone();
    assert!(String::from_utf8(progress).unwrap().contains("resuming after step 5"));
}
