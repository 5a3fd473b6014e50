//! Tells the formats apart.

use super::input::{InputText, TextRow};
use super::{Format, dbl, dbn, diagram, little_golem, open_spiel, pgn, tags, text_file, trmph};
#[cfg(feature = "json")]
use super::{json, saved};

/// The formats that the text looks like, the likeliest first. The clearest signs are looked for first.
pub(super) fn candidates(input: &InputText, file_name: &str) -> Vec<Format> {
    let any_row = |test: fn(&TextRow) -> bool| input.rows.iter().any(test);
    #[cfg(feature = "json")]
    if json::is_present(input) {
        return vec![if saved::is_present(input) { Format::Match } else { Format::Ccgc }];
    }
    let dialects = dbl::dialects(input, file_name);
    if diagram::has_board(&input.rows) {
        vec![Format::Diagram]
    } else if any_row(little_golem::starts_with_turn) {
        vec![Format::LittleGolem]
    } else if any_row(tags::starts_with_tag) {
        vec![if any_row(pgn::is_data) { Format::Pgn } else { Format::LittleGolem }]
    } else if any_row(dbl::is_move) {
        dialects.to_vec()
    } else if any_row(text_file::starts_game) {
        vec![Format::Text]
    } else if any_row(trmph::is_link) {
        vec![Format::Trmph]
    } else if matches!(input.untitled(), [row] if dbl::is_header(row)) {
        [dialects, &[Format::OpenSpiel]].concat()
    } else if dbn::is_present(input) {
        vec![Format::Dbn]
    } else if open_spiel::is_present(input) {
        vec![Format::OpenSpiel]
    } else if dbl::is_file_name(file_name) {
        dialects.to_vec()
    } else {
        vec![Format::Text]
    }
}
