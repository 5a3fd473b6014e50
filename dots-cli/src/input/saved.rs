//! Picks a game from the file of a match, which has one on each line.

use std::collections::HashSet;
use std::hash::BuildHasher;

use anyhow::anyhow;
use dots_engine::notation::{Hints, ReadErrorKind, Reading, saved};
use serde::de::IgnoredAny;

use super::reader::GameReader;
use super::{MATCH_LINES, Source, SourceLine};
use crate::exit::bad_input;

/// Each line of a match's file that is not its settings, after the words for where it stands.
pub(super) fn game_lines(source: Source) -> impl Iterator<Item = anyhow::Result<(String, String)>> + Send {
    let name = source.name().to_owned();
    let placed = source.records(MATCH_LINES).map(move |line| {
        let SourceLine { number, text } = line?;
        let place = format!("{name}: line {number}");
        Ok((place.clone(), text.map_err(|fault| bad_input(anyhow!("{place}: {fault}")))?))
    });
    let is_no_game =
        |text: &str| !saved::is_saved_game(text) && serde_json::from_str::<IgnoredAny>(text).is_ok();
    placed.filter(move |line| !line.as_ref().is_ok_and(|(_, text)| is_no_game(text)))
}

/// The same without the repeats of a numbered game, which files that were joined may hold.
pub(super) fn distinct_game_lines(
    source: Source,
) -> impl Iterator<Item = anyhow::Result<(String, String)>> + Send {
    let mut seen = HashSet::new();
    game_lines(source).filter(move |line| match line {
        Ok((_, text)) if saved::game_number(text).is_some() => {
            seen.insert(seen.hasher().hash_one(text.trim()))
        }
        _ => true,
    })
}

/// A match numbers its games, and saves them as they end. Only where it gave no numbers does their order count.
pub(super) fn pick(reader: GameReader, source: Source) -> anyhow::Result<Reading> {
    let (name, wanted) = (source.name().to_owned(), reader.hints.game.map(|wanted| wanted.get() as u64));
    let one = GameReader { hints: Hints { game: None, ..reader.hints }, ..reader };
    let (mut found, mut count, mut is_numbered) = (None::<(String, String)>, 0, false);
    for line in game_lines(source) {
        let (place, text) = line?;
        let number = saved::game_number(&text);
        (count, is_numbered) = (count + 1, is_numbered || number.is_some());
        if wanted.is_some_and(|wanted| wanted != number.unwrap_or(count)) {
            continue;
        }
        let Some((first_place, first)) = &found else {
            found = Some((place, text));
            continue;
        };
        let Some(wanted) = wanted else { continue };
        let [first, again] =
            [(first, first_place), (&text, &place)].map(|(text, place)| one.unreported(text, Some(place)));
        let (first, again) = (first?, again?);
        if (first.game, first.names) != (again.game, again.names) {
            return reader.reported(Err(saved::SavedError::SharedNumber(wanted).into()), Some(&name));
        }
    }
    let error = match (found, wanted) {
        (Some(_), None) if count > 1 => ReadErrorKind::ManyGames(count as usize),
        (Some((place, text)), _) => return one.text(&text, Some(if count > 1 { &place } else { &name })),
        (None, Some(wanted)) if is_numbered => saved::SavedError::NoSuchNumber(wanted).into(),
        (None, wanted) => ReadErrorKind::NoSuchGame(wanted.unwrap_or(1) as usize, count as usize),
    };
    reader.reported(Err(error.into()), Some(&name))
}
