//! The games of the page, spelled out so that its script needs none of the rules.

use std::collections::BTreeMap;

use dots_engine::notation::saved::SavedGame;
use dots_engine::{BoxId, Line, Player};
use serde::Serialize;

use crate::tournament::results::Standings;
use crate::tournament::results::tables::one_line;

/// Keeps the page to about 20 MB on 5x5.
const MOST_GAMES: usize = 10_000;

/// The games with the lowest numbers, which are the first rounds of every match.
#[derive(Default)]
pub struct ShownGames(BTreeMap<(u64, String), SavedGame>);

#[derive(Serialize)]
struct PageData {
    /// By the players' indices.
    names: Vec<String>,
    ranking: Vec<usize>,
    total: u64,
    games: Vec<PageGame>,
}

#[derive(Serialize)]
struct PageGame {
    number: u64,
    players: [usize; 2],
    result: String,
    /// What decided a forfeited game.
    remark: String,
    /// The board and any set-up, as position text.
    board: String,
    /// The pieces before the first move.
    start: Vec<String>,
    score: [u8; 2],
    numbers: Vec<(BoxId, u8)>,
    opening: usize,
    steps: Vec<PageMove>,
}

/// The line, its player, the boxes that it closes, and the time, nodes and score of the move.
type PageMove = (Line, Player, Vec<BoxId>, Option<(u64, Option<u64>, Option<i32>)>);

impl ShownGames {
    pub fn offer(&mut self, match_id: &str, game: SavedGame) {
        self.0.insert((game.number, match_id.into()), game);
        if self.0.len() > MOST_GAMES {
            self.0.pop_last();
        }
    }

    /// Takes back the games that are picked by the id of their match and their number.
    pub fn remove(&mut self, is_picked: impl Fn(&str, u64) -> bool) {
        self.0.retain(|(number, match_id), _| !is_picked(match_id, *number));
    }

    pub(super) fn to_json(&self, standings: &Standings, match_ids: &[&str]) -> serde_json::Result<String> {
        let names: Vec<_> = standings.players.iter().map(|row| one_line(&row.name)).collect();
        let mut games = Vec::new();
        for (id, roster) in match_ids.iter().zip(&standings.rosters) {
            for (_, saved) in self.0.iter().filter(|((_, own), _)| own == id) {
                if let [Some(&first), Some(&second)] =
                    Player::BOTH.map(|seat| roster.get(&saved.players[seat]))
                {
                    games.push(PageGame::new(saved, [first, second], &names));
                }
            }
        }
        serde_json::to_string(&PageData {
            names,
            ranking: standings.ranking(),
            total: standings.games,
            games,
        })
    }
}

impl PageGame {
    fn new(saved: &SavedGame, players: [usize; 2], names: &[String]) -> Self {
        let (game, start) = (&saved.game, saved.game.start());
        let name = |seat: Player| &names[players[seat as usize]];
        let score = game.position().score();
        let result = match (saved.winner(), &saved.forfeit) {
            (_, None) => format!("{}–{}", score.first, score.second),
            (Some(winner), Some(_)) => format!("{} forfeits", name(winner.opponent())),
            (None, Some(_)) => "both forfeit".into(),
        };
        let remarks = saved
            .forfeits()
            .map(|fault| format!("{} forfeits by {}: {}", name(fault.player), fault.reason, fault.detail));
        let owned = Player::BOTH
            .map(|owner| start.boxes_of(owner).iter().map(move |id| format!("{id}-{}", owner.number())));
        let moves = game.history().iter().filter_map(|entry| Some((entry.line?, entry)));
        let steps = moves.enumerate().map(|(index, (line, entry))| {
            let stats = index.checked_sub(saved.opening_lines).and_then(|index| saved.moves.get(index));
            (
                line,
                entry.player,
                entry.captured.iter().collect(),
                stats.map(|own| (own.time_ms, own.nodes, own.score)),
            )
        });
        let numbers = game
            .dice()
            .into_iter()
            .flat_map(|dice| start.size().boxes().iter().map(|id| (id, dice.number(id))));
        Self {
            number: saved.number,
            players,
            result,
            remark: one_line(&remarks.collect::<Vec<_>>().join("; ")),
            board: start.to_string(),
            start: start
                .drawn_lines()
                .iter()
                .map(|line| line.to_string())
                .chain(owned.into_iter().flatten())
                .collect(),
            score: start.score().into(),
            numbers: numbers.collect(),
            opening: saved.opening_lines,
            steps: steps.collect(),
        }
    }
}
