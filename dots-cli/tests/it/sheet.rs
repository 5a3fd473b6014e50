//! `dots sheet`, and with it the rules for writing any output file.

use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::tempdir;

fn sheet(folder: &Path, args: &str) -> Assert {
    cargo_bin_cmd!("dots").current_dir(folder).arg("sheet").args(args.split_whitespace()).assert()
}

fn svg(args: &str) -> String {
    let folder = tempdir().unwrap();
    sheet(folder.path(), &format!("{args} --output page.svg")).success();
    fs::read_to_string(folder.path().join("page.svg")).unwrap()
}

fn refusal(run: Assert, code: i32) -> String {
    String::from_utf8_lossy(&run.code(code).get_output().stderr).into()
}

fn numbers(svg: &str) -> Vec<u8> {
    svg.split(['<', '>']).filter_map(|text| text.parse::<u8>().ok()).collect()
}

#[test]
fn a_page_holds_one_two_four_or_six_empty_grids() {
    for (grids, cut_lines) in [(1, 0), (2, 1), (4, 2), (6, 3)] {
        let page = svg(&format!("--size 5x5 --grids {grids}"));
        assert_eq!([page.matches("<circle").count(), page.matches("<line").count()], [36 * grids, cut_lines]);
        assert!(numbers(&page).is_empty());
    }
}

#[test]
fn the_page_is_a4_or_letter_and_turns_for_a_wide_board() {
    assert!(svg("").contains(r#"viewBox="0 0 595.28 841.89""#));
    assert!(svg("--paper Letter").contains(r#"viewBox="0 0 612 792""#));
    assert!(svg("--paper letter --size 8x3 --grids 1").contains(r#"viewBox="0 0 792 612""#));
}

#[test]
fn the_outer_edge_is_drawn_if_asked() {
    assert_eq!(svg("--size 3x2 --grids 1 --frame").matches("<line").count(), 10);
}

#[test]
fn every_grid_gets_fresh_numbers() {
    let sums = numbers(&svg("--dice add --seed 1"));
    assert_eq!(sums.len(), 100);
    assert!(sums.iter().all(|sum| (2..=12).contains(sum)));
    assert!(sums.chunks(25).skip(1).all(|grid| grid != &sums[..25]));
    assert_eq!(sums, numbers(&svg("--dice add --seed 1")));
    assert_ne!(svg("--dice add"), svg("--dice add"));
    assert!(numbers(&svg("--dice multiply --seed 1")).iter().any(|&product| product > 12));
}

#[test]
fn a_sheet_has_the_rules_and_places_for_names_and_scores_unless_it_is_bare() {
    let page = svg("--dice multiply --alternate");
    assert_eq!([page.matches(">Name _").count(), page.matches("Score _").count()], [8, 8]);
    assert!(page.contains("two dice and multiply them") && page.contains("no extra turn"));
    assert!(svg("--dice add").contains("two dice and add them"));
    assert!(svg("").contains("go again") && !svg("").contains("dice") && !svg("--bare").contains("<text"));
}

#[test]
fn a_class_gets_as_many_pages_as_asked_each_with_fresh_numbers() {
    let folder = tempdir().unwrap();
    sheet(folder.path(), "--pages 15 --grids 1 --dice add --seed 1").success();
    let pdf = String::from_utf8_lossy(&fs::read(folder.path().join("dots-sheet.pdf")).unwrap()).into_owned();
    let pages = pdf.split("\nstream\n").skip(1).map(|rest| rest.split_once("endstream").unwrap().0);
    assert_eq!(
        (pages.collect::<std::collections::HashSet<_>>().len(), pdf.contains("/Count 15")),
        (15, true)
    );
    assert!(refusal(sheet(folder.path(), "--pages 2 --output pages.svg"), 2).contains("one page"));
}

#[test]
fn the_ending_chooses_the_format() {
    let folder = tempdir().unwrap();
    sheet(folder.path(), "--size 2x2 --grids 1 --dice add --bare --output page.PDF").success();
    let pdf = fs::read(folder.path().join("page.PDF")).unwrap();
    let pdf = String::from_utf8_lossy(&pdf);
    assert!(pdf.starts_with("%PDF-") && pdf.ends_with("%%EOF"));
    assert_eq!(pdf.matches(" Tj").count(), 4);
    assert!(refusal(sheet(folder.path(), "--output page.png"), 2).contains(".pdf or .svg"));
}

#[test]
fn bad_flags_write_nothing() {
    let folder = tempdir().unwrap();
    for args in [
        "--grids 3",
        "--grids 0",
        "--pages 0",
        "--pages 501",
        "--size 9x9",
        "--paper a3",
        "--dice subtract",
        "--seed 1",
    ] {
        sheet(folder.path(), args).code(2);
    }
    assert!(refusal(sheet(folder.path(), "--output missing/page.pdf"), 1).contains("missing/page.pdf"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_file_is_replaced_only_if_asked() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("dots-sheet.pdf");
    fs::write(&file, "homework").unwrap();
    assert!(refusal(sheet(folder.path(), ""), 2).contains("--force"));
    assert_eq!(fs::read(&file).unwrap(), b"homework");
    sheet(folder.path(), "--force").success();
    assert!(fs::read(&file).unwrap().starts_with(b"%PDF-"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn replacing_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempdir().unwrap();
    let [file, link] = ["file.svg", "link.svg"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    sheet(folder.path(), "--output link.svg --force").success();
    assert!(link.is_symlink() && fs::read(&file).unwrap().starts_with(b"<svg"));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
#[ignore = "needs pdftotext"]
fn a_pdf_reader_finds_the_same_numbers_as_the_svg_has() {
    let (folder, args) = (tempdir().unwrap(), "--grids 1 --dice multiply --seed 2 --bare");
    sheet(folder.path(), args).success();
    let mut reader = assert_cmd::Command::new("pdftotext");
    let read =
        reader.current_dir(&folder).args(["-raw", "dots-sheet.pdf", "-"]).assert().success().stderr("");
    let text = String::from_utf8_lossy(&read.get_output().stdout);
    let found: Vec<u8> = text.split_whitespace().map(|number| number.parse::<u8>().unwrap()).collect();
    assert_eq!(found, numbers(&svg(args)));
}
