//! `dots report`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use dots_engine::notation::saved::Sprt;

use crate::exit::{Status, bad_input};
use crate::message::note;
use crate::output::{self, OverwriteArgs, WholeFile};
use crate::tournament::archive::Archive;
use crate::tournament::results::{self, MatchResults, Standings, csv, html, sprt};

#[derive(clap::Args)]
pub struct Args {
    /// Files written by `dots match --output`, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Judge the games by this test, written as for `dots match` [default: the match's own, if any]
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt::parse, allow_hyphen_values = true)]
    sprt: Option<Sprt>,

    /// Print the standings as one JSON object
    #[arg(long)]
    json: bool,

    /// Write a page with the standings, the cross table and the games to step through [default: none]
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Write the standings for a spreadsheet [default: none]
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    #[command(flatten)]
    overwrite: OverwriteArgs,
}

/// Where the page or the table goes.
enum ReportTarget {
    File(WholeFile),
    /// To standard output, in place of the standings.
    Printed,
}

impl ReportTarget {
    fn write(self, contents: &[u8]) -> anyhow::Result<()> {
        match self {
            Self::File(mut file) => file.write(contents),
            Self::Printed => output::print(|out| Ok(out.write_all(contents)?)),
        }
    }
}

impl Args {
    fn claim(&self, path: Option<&Path>) -> anyhow::Result<Option<ReportTarget>> {
        Ok(match path {
            None => None,
            Some(path) if output::is_standard_output(path) => Some(ReportTarget::Printed),
            Some(path) => Some(ReportTarget::File(self.overwrite.claim(path)?)),
        })
    }

    pub fn run(self) -> anyhow::Result<Status> {
        let (page, table) = (self.claim(self.html.as_deref())?, self.claim(self.csv.as_deref())?);
        let printed =
            [&page, &table].into_iter().filter(|place| matches!(place, Some(ReportTarget::Printed))).count();
        if printed + usize::from(self.json) > 1 {
            return Err(bad_input(anyhow!("only one of --json, --html and --csv can use standard output")));
        }

        let (mut archive, mut games) = (Archive::default(), html::ShownGames::default());
        for path in &self.files {
            archive.read(path, |match_id, game| {
                if page.is_some() {
                    games.offer(match_id, game);
                }
                Ok(())
            })?;
        }
        let shared = archive.drop_shared_games().map_err(bad_input)?;
        games.remove(|id, number| shared.get(id).is_some_and(|numbers| numbers.contains(&number)));
        let (mut standings, match_ids) = self.standings(&archive).map_err(bad_input)?;
        let left_out: u64 = shared.values().map(|numbers| numbers.len() as u64).sum();
        standings.planned_games = standings.planned_games.map(|planned| planned.saturating_sub(left_out));
        if let Some(page) = page {
            page.write(html::to_html(&standings, &match_ids, &games)?.as_bytes())?;
        }
        if let Some(table) = table {
            table.write(&csv::to_csv(&standings)?)?;
        }
        if printed == 0 {
            results::print(&standings, self.json)?;
        }
        Ok(Status::Done)
    }

    /// Also gives the ids of the matches, in the order in which the standings took them.
    fn standings<'a>(&self, archive: &'a Archive) -> anyhow::Result<(Standings, Vec<&'a str>)> {
        let names: Vec<_> = self.files.iter().map(|path| path.display().to_string()).collect();
        let has_games = archive.matches.values().any(|saved| saved.scoreboard.names().next().is_some());
        ensure!(has_games, "no saved games in {}", names.join(", "));
        if archive.repeats > 0 {
            note(&format!("games that appear again count once; repeats left out: {}", archive.repeats));
        }
        let mut matches = Vec::new();
        for (id, saved) in &archive.matches {
            matches.push((id.as_str(), saved, saved.settings().context(saved.file.clone())?));
            for name in saved.rebuilt_players() {
                note(&format!("{}: the games of {name} were played by more than one build", saved.file));
            }
        }
        matches.sort_by_key(|(_, saved, _)| &saved.file);
        let results = matches.iter().map(|(_, saved, settings)| MatchResults {
            settings,
            scoreboard: &saved.scoreboard,
            file: &saved.file,
        });
        let mut standings = Standings::of(&results.collect::<Vec<_>>())?;
        if let Some(test) = self.sprt {
            sprt::check(test, standings.players.len())?;
            for ((_, saved, settings), roster) in matches.iter().zip(&standings.rosters) {
                let first = settings.players.iter().find_map(|player| roster.get(&player.name));
                ensure!(
                    first.is_none_or(|&first| first == 0),
                    "--sprt tests the first player, but that is {} in {} and {} in {}; judge the matches apart",
                    standings.players[0].name,
                    matches[0].1.file,
                    standings.players[1].name,
                    saved.file
                );
            }
            standings.sprt = Some(test);
        }
        Ok((standings, matches.iter().map(|&(id, ..)| id).collect()))
    }
}
