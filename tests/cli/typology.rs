use crate::{Outcome, kreyon};
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use std::fs;
use std::process::Command;
use tempfile::TempDir;

/// Invented languages: a name, a code, and twelve features, of which the first nine are of word order.
const WALS: [[&str; 3]; 5] = [
    ["Near <&> Dear", "nea", "111111112111"],
    ["Lexifier", "lex", "111112221222"],
    ["Far", "far", "222222222222"],
    ["Far (Gappy)", "far", "22222222222?"],
    ["Haitian", "hat", "2???????????"],
];

/// The three sources. APiCS gives Haitian the value 1 throughout.
fn sources() -> TempDir {
    let (folder, features) = (tempfile::tempdir().unwrap(), [1, 2, 3, 4, 5, 6, 7, 8, 12, 13, 15, 18]);
    let write = |name: &str, header: &str, rows: String| {
        let path = folder.path().join("raw").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!("{header}\n{rows}")).unwrap();
    };
    let each = |row: &dyn Fn(u32) -> String| features.map(row).concat();
    write("wals/parameters.csv", "ID,Name", each(&|n| format!("{n}A,Feature {n}\n")));
    write("wals/codes.csv", "Parameter_ID,Number,Name", each(&|n| format!("{n}A,1,first\n{n}A,2,second\n")));
    let languages = WALS.map(|[name, code, _]| format!("{name},{name},{code},\n"));
    write("wals/languages.csv", "ID,Name,ISO_codes,Genus", languages.concat());
    let values = |[name, _, values]: [&str; 3]| -> String {
        features.iter().zip(values.chars()).map(|(n, value)| format!("{name},{n}A,{value}\n")).collect()
    };
    write("wals/values.csv", "Language_ID,Parameter_ID,Value", WALS.map(values).concat());
    write("apics/parameters.csv", "ID,WALS_ID", each(&|n| format!("{n},{n}A\n")));
    let lects = "49,Haitian Creole,hat,Lexifier,\n1491,A lect,,Lexifier,49\n";
    write("apics/languages.csv", "ID,Name,ISO639P3code,Lexifier,Default_Lect_ID", lects.into());
    let notes = |n| format!("49,{n},\"{{\"\"wals_value_number\"\": 1}}\"\n");
    write("apics/values.csv", "Language_ID,Parameter_ID,Metadata", each(&notes));
    write("dyen/cldf/languages.csv", "ID,Name,ISO639P3code", "1,Antillean,acf\n2,Old list,lex\n".into());
    // One cognate among two words, one without any, one doubtful, one unlike, and one that a list lacks.
    let forms = "1,1-002 1,1-003 2,1-003 1,2-001 2,2-001 1,3-100 2,3-100 1,4-002 2,4-003 1,5-002 2,5-000";
    write("dyen/cldf/forms.csv", "Language_ID,Cognacy", forms.replace(' ', "\n"));
    folder
}

fn typology(folder: &TempDir, arguments: &str) -> assert_cmd::Command {
    let mut command = kreyon(&format!("typology {arguments}"));
    command.current_dir(folder);
    command
}

fn drawn_texts(folder: &TempDir) -> Vec<String> {
    let figure = fs::read_to_string(folder.path().join("figure.svg")).unwrap();
    let figure = roxmltree::Document::parse(&figure).unwrap();
    figure
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap().trim().into())
        .collect()
}

#[test]
fn each_measure_follows_its_definition() {
    let folder = sources();
    // Scaled, Haitian is twelve halves, and Lexifier six halves and six ones.
    let cosine = 1.0 - 4.5 / f64::sqrt(3.0 * 7.5);
    for (options, expected) in
        [("ssim", 6.0 / 9.0), ("overlap", 0.5), ("lsim", 0.25), ("cosine", cosine), ("ssim --wals-only", 0.0)]
    {
        let table = typology(&folder, &format!("compare ht lexifier --data . --measure {options}")).printed();
        assert!(table.lines().nth(1).unwrap().ends_with(&format!("\t{expected:.3}")), "{options}: {table}");
    }
    let table = typology(&folder, "compare hat nea --data . --measure lsim --svg figure.svg").printed();
    assert_eq!(table, "language\tHaitian\tNear <&> Dear\nHaitian\t1.000\t\nNear <&> Dear\t\t\n");
    assert!(drawn_texts(&folder).contains(&"Near <&> Dear".into()));
}

#[test]
fn suggestions_are_ranked_and_give_their_reasons() {
    let found = typology(&sources(), "suggest hat --among far,lex,nea --data .").printed();
    let codes: Vec<&str> = found.lines().filter(|line| line.starts_with('0')).map(|line| &line[5..8]).collect();
    assert_eq!(codes, ["nea", "lex", "far"]);
    assert!(found.contains("word order: 8 of 9 agree\n        but Feature 12: second\n"), "{found}");
    assert!(found.contains("1 of 4 are cognate, by the lists Antillean and Old list"), "{found}");
}

#[test]
fn a_matrix_is_one_hot_and_a_gap_takes_the_nearest_value() {
    let folder = sources();
    let last_feature = |options: &str| {
        let matrix = typology(&folder, &format!("matrix --data . {options}")).arg("Far (Gappy)").printed();
        assert!(matrix.starts_with("3 24\nHaitian   101010") && matrix.contains("\nFar_Gappy 010101"), "{matrix}");
        matrix[matrix.len() - 3..].to_owned()
    };
    assert_eq!([last_feature("hat far"), last_feature("hat far --no-impute")], ["01\n", "??\n"]);
}

#[test]
fn a_map_parts_the_two_kinds_along_its_first_component() {
    let folder = sources();
    let table = typology(&folder, "map hat --data . --svg figure.svg").printed();
    let first = |code: &str| -> f64 {
        table.lines().find(|line| line.starts_with(code)).unwrap().split('\t').nth(3).unwrap().parse().unwrap()
    };
    assert!(first("hat") * first("nea") > 1.0 && first("hat") * first("far") < -1.0, "{table}");
    assert!(drawn_texts(&folder).contains(&"Haitian".into()));
}

/// Sixteen rows in a balanced tree, named by their paths in it. Characters change at three rates, and a few are unknown.
fn planted(width: usize) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut rows = vec![("t".to_owned(), (0..width).map(|_| random.random_bool(0.3)).collect::<Vec<_>>())];
    for _ in 0..4 {
        let mut child = |(name, states): &(String, Vec<bool>), side| {
            let evolved = |(at, &state): (usize, &bool)| state != random.random_bool([0.01, 0.03, 0.06][at % 3]);
            (format!("{name}{side}"), states.iter().enumerate().map(evolved).collect())
        };
        rows = rows.iter().flat_map(|row| [child(row, 'a'), child(row, 'b')]).collect();
    }
    rows.shuffle(&mut random);
    let mut written = |state: bool| if random.random_bool(0.02) { '?' } else { char::from(b'0' + u8::from(state)) };
    let lines = rows
        .into_iter()
        .map(|(name, states)| format!("{name} {}\n", String::from_iter(states.into_iter().map(&mut written))));
    format!("16 {width}\n{}", String::from_iter(lines))
}

/// The leaves and the support of each clade but the whole.
fn clades(newick: &str) -> Vec<(Vec<&str>, u32)> {
    let (mut open, mut clades) = (Vec::new(), Vec::new());
    for (at, mark) in newick.match_indices(['(', ')']) {
        if mark == "(" {
            open.push(at);
        } else if let (Some(start), Some((support, _))) = (open.pop(), newick[at + 1..].split_once(':')) {
            let leaves = newick[start..at].split(['(', ',', ':']).filter(|name| name.starts_with('t'));
            clades.push((leaves.collect(), support.parse().unwrap()));
        }
    }
    clades
}

#[test]
fn both_methods_find_a_planted_tree() {
    let (folder, matrix) = (tempfile::tempdir().unwrap(), planted(900));
    for method in ["joining", "likelihood"] {
        let command = format!("tree --method {method} --bootstrap 10 --svg figure.svg");
        let newick = typology(&folder, &command).write_stdin(&*matrix).printed();
        let clades = clades(&newick);
        let is_planted = |(leaves, support): &(Vec<&str>, u32)| {
            let shared = &leaves[0][..5 - leaves.len().ilog2() as usize];
            leaves.len().is_power_of_two() && leaves.iter().all(|leaf| leaf.starts_with(shared)) && *support >= 90
        };
        assert!(clades.len() == 13 && clades.iter().all(is_planted), "{newick}");
        assert!(drawn_texts(&folder).contains(&"tabba".into()));
    }
}

#[test]
fn raxml_gives_our_tree_the_same_likelihood() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("matrix"), planted(120)).unwrap();
    let ours = typology(&folder, "tree matrix --bootstrap 0").output().unwrap();
    fs::write(folder.path().join("tree"), ours.stdout).unwrap();
    let arguments = "-f e -m BINGAMMA -e 0.001 -s matrix -t tree -n check".split(' ');
    let theirs = Command::new("raxmlHPC").args(arguments).current_dir(&folder).output().expect("RAxML is installed");
    let after = |report: Vec<u8>, label: &str| -> f64 {
        let report = String::from_utf8(report).unwrap();
        report.split_once(label).expect(&report).1.split([',', '\n']).next().unwrap().trim().parse().unwrap()
    };
    let (ours, theirs) = (after(ours.stderr, "log-likelihood"), after(theirs.stdout, "Final GAMMA  likelihood:"));
    assert!((ours - theirs).abs() < 0.01, "{ours} and {theirs}");
}

#[test]
fn a_matrix_as_people_save_it_gives_the_same_tree() {
    let tree = |matrix: &str| kreyon("typology tree --method joining --without e").write_stdin(matrix).printed();
    let clean = tree("5 4\na(1) 0011\nb 0010\nc 1100\nd 110?\ne 1111\n");
    assert!(clean.contains("'a(1)':") && !clean.contains('e'), "{clean}");
    assert_eq!(tree("\u{feff} 5\t4\r\n\r\na(1)\t00 11\r\nb  0010 \r\nc 1100\r\nd 110-\r\ne 1111"), clean);
}

#[test]
fn bad_input_names_its_cause() {
    let matrices = [
        ("", "its first line"),
        ("1 2\na 02", "`a` has `2`"),
        ("1 2\na 0", "1 characters on its line, not 2"),
        ("2 1\na 0\na 1", "two rows are named `a`"),
        ("3 1\na 0", "1 rows, not 3"),
        ("1 1\na 0", "4 to 200 rows"),
        ("4 1\na 0\nb 1\nc 1\nd ?", "nothing is known of `d`"),
    ];
    matrices.into_iter().for_each(|(matrix, cause)| kreyon("typology tree").write_stdin(matrix).fails_with(cause));
    let folder = sources();
    typology(&folder, "suggest hat").fails_with("run `kreyon data fetch wals apics dyen`");
    typology(&folder, "suggest gappy --data .").fails_with("there is Far (Gappy)");
    typology(&folder, "suggest hat --data . --wals-only").fails_with("Haitian has 1 known features");
}
