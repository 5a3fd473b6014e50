//! `dots report`.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use dots_engine::notation::saved::Sprt;

use crate::exit::{Status, bad_input};
use crate::message::note;
use crate::output::{self, OverwriteArgs};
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

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let printed =
            [&self.html, &self.csv].into_iter().flatten().filter(|path| output::is_standard_output(path));
        let printed = printed.count();
        if printed + usize::from(self.json) > 1 {
            return Err(bad_input(anyhow::anyhow!(
                "only one of --json, --html and --csv can use standard output"
            )));
        }
        let [page, table] =
            [&self.html, &self.csv].map(|path| path.as_deref().map(|path| self.overwrite.claim(path)));
        let (page, table) = (page.transpose()?, table.transpose()?);

        let (mut archive, mut games) = (Archive::default(), html::ShownGames::default());
        for path in &self.files {
            archive.read(path, |match_id, game| {
                if page.is_some() {
                    games.offer(match_id, game);
                }
                Ok(())
            })?;
        }
        let (standings, match_ids) = self.standings(&archive).map_err(bad_input)?;
        if let Some(mut file) = page {
            file.write(html::to_html(&standings, &match_ids, &games)?.as_bytes())?;
        }
        if let Some(mut file) = table {
            file.write(&csv::to_csv(&standings)?)?;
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
            standings.sprt = Some(test);
        }
        Ok((standings, matches.iter().map(|&(id, ..)| id).collect()))
    }
}
