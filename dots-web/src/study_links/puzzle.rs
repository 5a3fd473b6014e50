//! A puzzle as a link, which holds the seed and the kind that was asked for.

use dots_app::play::Settings;
use dots_app::study::{Difficulty, PuzzleRequest, Theme};

use crate::fragment::Fragment;

/// The link to the puzzle of a request.
pub fn puzzle_link(request: &PuzzleRequest) -> Fragment {
    Fragment::default()
        .with("puzzles", request.seed)
        .with("size", request.size)
        .with("theme", request.theme.map_or("any", Theme::name))
        .with("difficulty", request.difficulty.map_or("any", Difficulty::name))
}

/// The request of a link. What the link does not say is as in `usual`.
pub fn read_puzzle(fragment: &Fragment, usual: PuzzleRequest) -> PuzzleRequest {
    let theme = |name: &str| Theme::ALL.into_iter().find(|it| name.eq_ignore_ascii_case(it.name()));
    let difficulty = |name: &str| Difficulty::ALL.into_iter().find(|it| name.eq_ignore_ascii_case(it.name()));
    let theme = fragment.get("theme").map_or(usual.theme, theme);
    // A theme may lack the usual difficulty.
    let usual_difficulty = usual.difficulty.filter(|_| theme.is_none());
    PuzzleRequest {
        seed: fragment.get("puzzles").and_then(|seed| seed.parse().ok()).unwrap_or(usual.seed),
        size: fragment.get("size").and_then(|size| Settings::parse_size(size).ok()).unwrap_or(usual.size),
        theme,
        difficulty: fragment.get("difficulty").map_or(usual_difficulty, difficulty),
        ..usual
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_brings_back_its_request_and_fills_in_what_it_lacks() {
        let (size, difficulty) = (Default::default(), Some(Difficulty::Easy));
        let usual = PuzzleRequest { size, frame: false, theme: None, difficulty, seed: 7 };
        let reopened = |link| puzzle_link(&read_puzzle(&Fragment::parse(link), usual)).to_string();
        let whole = "#puzzles=18446744073709551615&size=4x3&theme=loop&difficulty=any";
        assert_eq!(reopened(whole), whole);
        assert_eq!(reopened("#puzzles"), "#puzzles=7&size=5x5&theme=any&difficulty=easy");
        assert_eq!(
            reopened("#puzzles&theme=Chain-Count"),
            "#puzzles=7&size=5x5&theme=chain-count&difficulty=any"
        );
    }
}
