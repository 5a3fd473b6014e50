//! Reads the record's first format, which counted the variants with the usual game and kept no game whole.

use serde::Deserialize;

use super::{FinalScore, Record, Tally, widest};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Version1 {
    #[serde(rename = "version")]
    _version: u64,
    results: Vec<Tally>,
    recent: Vec<FinalScore>,
}

/// Only the recent games say which variants they had, so those move to their own rows and the rest stay as usual games.
pub(super) fn read(json: &str) -> serde_json::Result<Record> {
    let Version1 { results, recent, .. } = serde_json::from_str(json)?;
    let mut record = Record { results, recent: recent.clone(), ..Record::default() };
    for score in recent.iter().filter(|score| !score.variants.is_empty()) {
        let usual = FinalScore { variants: Vec::new(), ..score.clone() };
        let Some(tally) = record.results.iter_mut().find(|tally| tally.is_for(&usual)) else { continue };
        let count = tally.count_of(score);
        let Some(others) = count.checked_sub(1) else { continue };
        *count = others;
        if tally.widest_win == score.win() {
            let usual_wins = recent.iter().filter(|other| tally.is_for(other)).filter_map(FinalScore::win);
            tally.widest_win = widest(usual_wins);
        }
        record.count(score);
    }
    record.results.retain(|tally| [tally.wins, tally.draws, tally.losses] != [0; 3]);
    Ok(record)
}
