//! Holds the README and the pages under docs/ to the program.
//!
//! A `console` block is run, and must print what it shows; `...` stands for any text. A command that shows no
//! output must succeed. Commands that take too long stand in `sh` blocks, where only their flags are checked.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::help::command_names;
use crate::support::{dots, shell};

/// The flags of other programs that the manual names in its sentences.
const FOREIGN_FLAGS: [&str; 5] = ["--array", "--git", "--path", "--return", "--sshlogin"];

struct Page {
    path: PathBuf,
    text: String,
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn pages() -> Vec<Page> {
    let paths = files_under(&repository().join("docs")).into_iter().chain([repository().join("README.md")]);
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "md")).map(Page::read).collect()
}

impl Page {
    fn read(path: PathBuf) -> Self {
        Self { text: fs::read_to_string(&path).unwrap().replace("\\\n", ""), path }
    }

    fn blocks(&self, language: &str) -> impl Iterator<Item = &str> {
        let blocks = self.text.split("```").skip(1).step_by(2);
        blocks.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
    }

    /// What stands between backticks, outside the blocks.
    fn quotes(&self) -> impl Iterator<Item = &str> {
        self.text.split("```").step_by(2).flat_map(|prose| prose.split('`').skip(1).step_by(2))
    }

    fn has_heading(&self, anchor: &str) -> bool {
        let headings = self.text.lines().filter_map(|row| row.strip_prefix('#'));
        headings
            .map(|heading| {
                heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-").replace('`', "")
            })
            .any(|own| own == anchor)
    }
}

fn matches(shown: &str, printed: &str) -> bool {
    match shown.split_once("...") {
        None => shown == printed,
        Some((start, shown)) => printed.strip_prefix(start).is_some_and(|rest| {
            (0..=rest.len()).filter_map(|skipped| rest.get(skipped..)).any(|rest| matches(shown, rest))
        }),
    }
}

/// Runs the blocks that need other programs, or else all the others. Those of a page share a folder.
fn run_examples(with_other_programs: bool) -> usize {
    let mut count = 0;
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(repository().join("dots-cli"), folder.path().join("dots-cli")).unwrap();
        let needs_others =
            |block: &str| ["parallel", "python3", "rsvg-convert"].iter().any(|name| block.contains(name));
        // Later blocks may use the files that the first one makes.
        let all_need_others = page.blocks("console").next().is_some_and(needs_others);
        let blocks = page
            .blocks("console")
            .filter(|block| (all_need_others || needs_others(block)) == with_other_programs);
        for example in blocks.flat_map(|block| block.strip_prefix("$ ").unwrap().split("\n$ ")) {
            let (script, shown) = example.split_once('\n').unwrap_or((example, ""));
            let run = shell(folder.path(), &format!("exec 2>&1; {script}"));
            let is_right = if shown.is_empty() {
                run.code == 0
            } else {
                matches(shown.trim_end(), run.stdout.trim_end())
            };
            assert!(is_right, "{}: {script} gave {} and\n{}", page.path.display(), run.code, run.stdout);
            count += 1;
        }
    }
    count
}

#[test]
fn the_examples_print_what_they_show() {
    assert!(run_examples(false) > 25);
}

#[test]
#[ignore = "needs GNU parallel, rsvg-convert and python3 with open_spiel"]
fn the_examples_with_other_programs_print_what_they_show() {
    assert!(run_examples(true) > 5);
}

#[test]
fn the_readmes_first_command_prints_what_it_promises() {
    let readme = Page::read(repository().join("README.md"));
    let command = readme.blocks("sh").next().unwrap().lines().next().unwrap();
    let promise = readme.quotes().find(|quote| quote.contains("player wins")).unwrap();
    assert!(dots(command.strip_prefix("cargo run --release -- ").unwrap()).exits(0).stdout.contains(promise));
}

#[test]
fn every_other_command_is_understood() {
    let pages = pages();
    let commands = pages.iter().flat_map(|page| page.blocks("sh").flat_map(str::lines).chain(page.quotes()));
    let commands: BTreeSet<_> = commands.filter_map(|command| command.strip_prefix("dots ")).collect();
    assert!(commands.len() > 25);
    // "dots checkpoint" is how a checkpoint's file begins.
    for args in commands.into_iter().filter(|&args| args != "checkpoint") {
        let args = args.split_once(" > ").map_or(args, |(args, _)| args);
        let run = dots(&format!("{args} --help"));
        assert!(run.code == 0 || run.stderr.contains("a value is required"), "{args}: {}", run.stderr);
    }
}

fn flags(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_ascii_lowercase() && c != '-');
    words
        .filter(|word| word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic)))
        .map(String::from)
}

#[test]
fn the_manual_and_the_help_have_the_same_flags() {
    let help: String = command_names().iter().map(|name| dots(&format!("{name} --help")).stdout).collect();
    let real: BTreeSet<_> = flags(&help).chain(FOREIGN_FLAGS.map(String::from)).collect();
    let pages = pages();
    let quotes = pages
        .iter()
        .flat_map(Page::quotes)
        .filter(|quote| quote.starts_with("--") || quote.starts_with("dots "));
    let named: BTreeSet<_> = quotes.flat_map(flags).collect();
    assert_eq!(real.symmetric_difference(&named).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        let links = page.text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            assert!(
                target.exists() && (anchor.is_empty() || Page::read(target).has_heading(anchor)),
                "{link}"
            );
        }
    }
}

#[test]
fn the_architecture_names_every_module_of_the_program_and_only_files_that_exist() {
    let page = Page::read(repository().join("docs/architecture.md"));
    let named: Vec<_> =
        page.quotes().filter(|quote| quote.ends_with(".rs") || quote.ends_with('/')).collect();
    let folders = ["dots-engine", "dots-solver", "dots-app", "dots-cli", "xtask", "benches", "fuzz/src"];
    let site = ["dots-web/src", "dots-web/static", "dots-web/styles", "dots-web/tests"];
    let files: Vec<_> =
        folders.iter().chain(&site).flat_map(|folder| files_under(&repository().join(folder))).collect();
    for name in &named {
        assert!(files.iter().flat_map(|file| file.ancestors()).any(|path| path.ends_with(name)), "{name}");
    }
    for entry in fs::read_dir(repository().join("dots-cli/src")).unwrap() {
        let module = entry.unwrap().file_name().into_string().unwrap();
        assert!(named.iter().any(|name| name.trim_end_matches('/') == module), "{module}");
    }
}
