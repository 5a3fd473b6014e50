//! Reads the list of players, from the command line and from a file.

use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use dots_engine::notation::rows;
use dots_solver::bots::Level;

use super::build::on_search_path;
use super::player::{PlayerSpec, is_known_setting};
use super::settings::MAX_PLAYERS;
use super::time_control::TimeControl;
use crate::input::Source;

/// Reads the players in `words` and then those in `file`. `control` serves those that set none.
pub fn read(
    words: &[String],
    file: Option<&Path>,
    control: Option<TimeControl>,
) -> anyhow::Result<Vec<PlayerSpec>> {
    let mut players = parse_words(words, control, None)?;
    if let Some(path) = file {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let source = Source::open(path)?.with_entries(entry).with_titles(is_title);
        let name = source.name().to_owned();
        for line in source {
            let line = line?;
            let read = || parse_words(&words_of(&line.text?)?, control, folder);
            players.extend(read().with_context(|| format!("{name}, line {}", line.number))?);
            ensure!(players.len() <= MAX_PLAYERS, "{name} passes the limit of {MAX_PLAYERS} players");
        }
    }
    for index in 1..players.len() {
        players[index].name = unused_name(&players[index].name, |name| {
            players[..index].iter().any(|earlier| earlier.name == name)
        });
    }
    Ok(players)
}

/// The name itself, or else the name with the first of `-2`, `-3` and so on that is free.
pub fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let copies = (2..).map(|copy| format!("{name}-{copy}"));
    std::iter::once(name.into()).chain(copies).find(|name: &String| !is_taken(name)).expect("names never end")
}

/// Reads players, each followed by its `key=value` settings.
fn parse_words(
    words: &[String],
    control: Option<TimeControl>,
    folder: Option<&Path>,
) -> anyhow::Result<Vec<PlayerSpec>> {
    let mut players: Vec<PlayerSpec> = Vec::new();
    for word in words {
        match word.split_once('=').filter(|(key, _)| !key.contains(':')) {
            Some((key, value)) => players
                .last_mut()
                .context("a setting comes after its player")
                .and_then(|player| player.set(key, value)),
            None => PlayerSpec::parse(word, control, folder).map(|player| players.push(player)),
        }
        .with_context(|| format!("cannot use {word:?}"))?;
    }
    Ok(players)
}

/// A row keeps its comment, which follows a shell's rules: a `#` inside a word or within quotes begins none.
fn entry(row: &str) -> &str {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\x1a');
    if rows::entry(row).is_empty() { "" } else { row.trim_matches(is_padding) }
}

/// A row of a file has one player, so its command needs no quotes: it runs up to the first setting.
fn words_of(row: &str) -> anyhow::Result<Vec<String>> {
    let mut words = shlex::split(row).context("a quote is not closed")?;
    if let Some(first) = words.first().filter(|first| !first.contains([':', '='])) {
        let hint = "Put ugi: or codingame: before a command, or # before a title";
        first.parse::<Level>().map_err(|error| anyhow!("cannot use {first:?}: {error}. {hint}"))?;
    }
    if words.first().is_some_and(|player| player.contains(':')) {
        let length = words.iter().position(|word| is_known_setting(word)).unwrap_or(words.len()).max(1);
        for argument in words.drain(1..length).collect::<Vec<_>>() {
            words[0] = format!("{} {}", words[0], shlex::try_quote(&argument)?);
        }
    }
    Ok(words)
}

/// A title has several words, so that a mistyped level is none, and nothing that a player or a command would have.
fn is_title(row: &str) -> bool {
    let words: Vec<_> = row.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
    let row = words.join(" ");
    let is_of_a_player = |word: &&str| {
        word.parse::<Level>().is_ok()
            || word.trim_end_matches([':', '.']).contains([':', '=', '/', '\\', '.'])
            || (word.starts_with('-') && word.contains(char::is_alphanumeric))
    };
    let is_rule = !row.contains(char::is_alphanumeric);
    let starts_command =
        ["ugi:", "codingame:"].iter().any(|protocol| row.to_ascii_lowercase().contains(protocol));
    is_rule
        || (words.len() > 1
            && !starts_command
            && !words.iter().any(is_of_a_player)
            && on_search_path(words[0], Path::new(".")).is_none()
            && rows::is_title(&row))
}
