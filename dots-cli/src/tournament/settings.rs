//! Which settings make a match, and which of them may change when it is resumed.

use anyhow::{bail, ensure};
use dots_engine::notation::saved::{Entrant, MatchSettings, MatchStage};

use super::results::sprt;

pub const MAX_PLAYERS: usize = 256;
/// Keeps every game's number exact in JSON readers that hold numbers as doubles.
pub const MAX_PAIRS: u64 = 100_000_000_000;

pub fn check(settings: &MatchSettings) -> anyhow::Result<()> {
    let MatchSettings { players, pairs, stages, .. } = settings;
    let count = players.len();
    ensure!((2..=MAX_PLAYERS).contains(&count), "a tournament has from 2 to {MAX_PLAYERS} players");
    ensure!((1..=MAX_PAIRS).contains(pairs), "the number of pairs is from 1 to {MAX_PAIRS}");
    let names: ahash::AHashSet<_> = players.iter().map(|player| &player.name).collect();
    ensure!(names.len() == count, "two players have the same name");
    let now = MatchStage { players: count, pairs: *pairs };
    let is_growing =
        |one: &&MatchStage, next: &&MatchStage| one.players < next.players && one.pairs <= next.pairs;
    ensure!(stages.iter().chain([&now]).is_sorted_by(is_growing), "the stages of the match do not grow");
    settings.sprt.map_or(Ok(()), |test| sprt::check(test, count))
}

/// Whether a player's program is the same. Where both have a digest, the path to it does not matter.
fn has_same_program(one: &Entrant, other: &Entrant) -> bool {
    match (&one.digest, &other.digest) {
        (Some(one), Some(other)) => one == other,
        _ => one.player == other.player,
    }
}

/// Whether the games of two entrants can count as those of one player.
pub fn is_same_player(one: &Entrant, other: &Entrant) -> bool {
    one.name == other.name && one.settings == other.settings && has_same_program(one, other)
}

/// The settings with which a saved match goes on, and a sentence on each change of its players.
///
/// Fails with a sentence on each difference that would make the old games and the new incomparable.
/// `may_have_changed` is asked, by name, about each player whose digest was not saved.
pub fn revise(
    saved: &MatchSettings,
    wanted: &MatchSettings,
    allow_changed: bool,
    may_have_changed: impl Fn(&str) -> bool,
) -> anyhow::Result<(MatchSettings, Vec<String>)> {
    let (mut revised, mut notes) = (saved.clone(), Vec::new());
    let (mut differences, mut rebuilt) = (differences(saved, wanted), Vec::new());
    for old in &mut revised.players {
        let name = &old.name;
        let Some(new) = wanted.players.iter().find(|new| new.name == *name) else {
            if !std::mem::replace(&mut old.withdrawn, true) {
                notes.push(format!("{name} is withdrawn; its games stay in the file, but do not count"));
            }
            continue;
        };
        if old.withdrawn {
            notes.push(format!("{name} is back, and its games count again"));
        }
        if old.settings != new.settings {
            let (had, has) = (settings_beyond(old, new), settings_beyond(new, old));
            differences.push(format!("{name} played with {had}, but now has {has}"));
        } else if !has_same_program(old, new) {
            rebuilt.push(match (&old.player, &new.player) {
                (was, is) if was != is => format!("{name} was {was}, but is now {is}"),
                _ => format!("the program of {name}, or a file that it is given, has changed"),
            });
        } else if old.digest.is_none() && may_have_changed(name) {
            rebuilt.push(format!(
                "version 1 of the format does not say which build of {name} played, and its files may have changed since"
            ));
        }
        *old = new.clone();
    }
    let newcomers = wanted.players.iter().filter(|new| saved.players.iter().all(|old| old.name != new.name));
    revised.players.extend(newcomers.inspect(|new| notes.push(format!("{} is added", new.name))).cloned());
    if revised.players.len() > saved.players.len() {
        revised.stages.push(MatchStage { players: saved.players.len(), pairs: saved.pairs });
    }
    revised.pairs = wanted.pairs;

    const AFRESH: &str = "Start afresh with another --output, or with --force in place of --resume";
    if !differences.is_empty() {
        bail!("{}. {AFRESH}", differences.join("; "));
    } else if !rebuilt.is_empty() && !allow_changed {
        bail!("{}. {AFRESH}; or add --allow-changed to count the old games with the new", rebuilt.join("; "));
    }
    notes.extend(rebuilt.into_iter().map(|change| format!("{change}; the old games count with the new")));
    if saved.players.iter().all(|player| player.digest.is_none()) {
        notes.push(
            "version 1 of the format does not say which builds played; the present ones are saved".into(),
        );
    }
    check(&revised)?;
    revised.revision = saved.revision.saturating_add(u64::from(revised != *saved));
    Ok((revised, notes))
}

/// The settings that one entrant has and another lacks.
fn settings_beyond(one: &Entrant, other: &Entrant) -> String {
    let own = one.settings.iter().filter(|setting| !other.settings.contains(setting));
    let own: Vec<_> = own.map(String::as_str).collect();
    if own.is_empty() { "no such setting".into() } else { own.join(" ") }
}

/// The settings that may not change on resuming, each as the start of a sentence and its value.
fn fixed_settings(settings: &MatchSettings) -> [(&'static str, String); 7] {
    let first = &settings.players[0].name;
    let format = if settings.gauntlet { format!("a gauntlet of {first}") } else { "a round robin".into() };
    let test = settings.sprt.map(|test| format!("{} for {first}", sprt::to_text(test)));
    [
        ("the board was", settings.board.clone()),
        ("the dice were", settings.dice.clone().unwrap_or("none".into())),
        ("the openings were", settings.openings.clone()),
        ("the seed was", settings.seed.to_string()),
        ("the time margin was", settings.time_margin.clone()),
        ("the match was", format),
        ("the SPRT was", test.unwrap_or("none".into())),
    ]
}

fn differences(saved: &MatchSettings, wanted: &MatchSettings) -> Vec<String> {
    let changed =
        fixed_settings(saved).into_iter().zip(fixed_settings(wanted)).filter(|(old, new)| old != new);
    let mut found: Vec<_> =
        changed.map(|((subject, old), (_, new))| format!("{subject} {old}, not {new}")).collect();
    if wanted.pairs < saved.pairs && found.is_empty() {
        found.push(format!("--pairs was {}, and cannot shrink to {}", saved.pairs, wanted.pairs));
    }
    let stays = |old: &&Entrant| wanted.players.iter().any(|new| new.name == old.name);
    if saved.players.iter().filter(stays).count() < 2 {
        let names: Vec<_> = saved.players.iter().map(|player| player.name.as_str()).collect();
        found.push(format!("the players were {}, and no two of them are left", names.join(", ")));
    }
    found
}
