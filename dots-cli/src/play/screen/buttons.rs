//! What each control does.

use std::path::PathBuf;

use dots_app::drawing::{self, Paper, Sheet};
use dots_app::play::{Refusal, Settings};
use dots_app::record::Record;

use super::app::{App, Notice};
use super::control::{Control, Panel};
use super::review::OpenReview;
use crate::exit::Status;
use crate::message::printable;
use crate::output::{Existing, WholeFile};
use crate::seed;

impl App<'_> {
    pub fn activate(&mut self, control: Control) {
        if matches!(self.notice, Notice::Refusal(_)) {
            self.notice = Notice::News(String::new());
        }
        self.panel_notice = Notice::Tip;
        if let Err(error) = self.try_activate(control) {
            let notice = if self.panel.is_some() { &mut self.panel_notice } else { &mut self.notice };
            *notice = Notice::Refusal(printable(&format!("{error:#}")));
        }
    }

    fn try_activate(&mut self, control: Control) -> anyhow::Result<()> {
        let controller = &mut self.host.controller;
        let settings = controller.settings();
        match control {
            Control::Act(action) => {
                controller.act(action)?;
                self.show(None);
            }
            Control::Next(setting) => controller.configure(settings.stepped(setting, true))?,
            Control::Previous(setting) => controller.configure(settings.stepped(setting, false))?,
            Control::Marks => controller.marks ^= true,
            Control::Variants => self.show(Some(Panel::Help)),
            Control::Name(_) => self.focus = Some(control),
            Control::Open(panel) => self.show(Some(panel)),
            Control::Close if self.panel.is_some() => self.show(None),
            Control::Close => {
                let was_kept = self.review.take().is_some_and(|review| review.is_kept);
                self.show(was_kept.then_some(Panel::Games));
            }
            Control::Review => {
                self.review = Some(OpenReview::of_game(controller)?);
                self.show(None);
            }
            Control::ReviewKept(index) => {
                self.chosen_game = index;
                if let Some(game) = self.record.iter().flat_map(Record::games).nth(index) {
                    self.review = Some(OpenReview::of_kept(game).ok_or(Refusal::Luck)?);
                    self.show(None);
                }
            }
            Control::Step(step) => self.review.iter_mut().for_each(|review| review.host.session.step(step)),
            Control::ClearRecord => {
                self.host.store.update(Record::clear)?;
                self.recorded = None;
                self.show(Some(Panel::Record));
            }
            Control::ClearGames => {
                self.host.store.update(Record::clear_games)?;
                self.show(Some(Panel::Games));
            }
            Control::Export => self.save("dots-games", "txt", self.host.store.load()?.export().as_bytes())?,
            Control::Print(grids) => {
                let Settings { size, rules, dice, .. } = settings;
                let sheet = Sheet { paper: Paper::A4, size, rules, dice, grids, pages: 1, bare: false };
                self.save("dots-sheet", "pdf", &drawing::pdf(sheet.draw(seed::expand(None))))?;
            }
            Control::Quit => self.exit = Some(Status::Done),
        }
        Ok(())
    }

    fn show(&mut self, panel: Option<Panel>) {
        (self.panel, self.focus, self.scroll) = (panel, None, 0);
        if matches!(panel, Some(Panel::Record | Panel::Games)) {
            self.record = self.host.store.load().map_err(|error| printable(&format!("{error:#}")));
        }
        if panel == Some(Panel::Games) {
            self.choose_game(0);
        }
    }

    /// Moves the choice in the list of games by so many rows, and scrolls to it.
    pub fn choose_game(&mut self, rows: isize) {
        let last = self.record.as_ref().map_or(0, |record| record.games().len().saturating_sub(1));
        self.chosen_game = self.chosen_game.saturating_add_signed(rows).min(last);
        let least = self.chosen_game.saturating_sub(self.layout.shown_rows.saturating_sub(1));
        self.scroll = self.scroll.clamp(least, self.chosen_game);
    }

    /// Writes a file under the first name that is free, so that nothing is ever replaced.
    fn save(&mut self, stem: &str, ending: &str, contents: &[u8]) -> anyhow::Result<()> {
        let numbered = (2u32..).map(|number| format!("{stem}-{number}.{ending}"));
        let names = [format!("{stem}.{ending}")].into_iter().chain(numbered);
        let free = names.map(|name| self.folder.join(name)).find(|path| path.symlink_metadata().is_err());
        let path: PathBuf = free.expect("no folder holds every name");
        WholeFile::claim(&path, Existing::Refuse)?.write(contents)?;
        self.panel_notice = Notice::News(printable(&format!("Wrote {}", path.display())));
        Ok(())
    }
}
