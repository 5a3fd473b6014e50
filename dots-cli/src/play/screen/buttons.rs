//! What each control does.

use dots_app::play::{Refusal, Side};
use dots_app::record::Record;
use dots_solver::Options;

use super::app::{App, StatusText};
use super::control::{Control, Panel};
use super::review::{OpenReview, ReviewOrigin};
use crate::exit::Status;
use crate::message::printable;
use crate::play::save;

impl App<'_> {
    pub fn activate(&mut self, control: Control) {
        if matches!(self.notice, StatusText::Refusal(_)) {
            self.notice = StatusText::News(String::new());
        }
        self.panel_notice = StatusText::Tip;
        if let Err(error) = self.try_activate(control) {
            let notice = if self.panel.is_some() { &mut self.panel_notice } else { &mut self.notice };
            *notice = StatusText::Refusal(printable(&format!("{error:#}")));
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
            Control::Close => match self.review.take().map(|review| review.origin) {
                Some(ReviewOrigin::Shell) => self.exit = Some(Status::Done),
                Some(ReviewOrigin::List) => self.show(Some(Panel::Games)),
                Some(ReviewOrigin::Game) | None => self.show(None),
            },
            Control::Review if !controller.is_over() => return Err(Refusal::NotOver.into()),
            Control::Review => {
                let (game, blue) = (controller.game().clone(), controller.player_of(Side::Blue));
                let info = controller.game_info();
                self.review = Some(OpenReview::new(game, info, blue, ReviewOrigin::Game, Options::default()));
                self.show(None);
            }
            Control::ReviewKept(index) => {
                self.chosen_game = index;
                if let Some(kept) = self.record.iter().flat_map(Record::games).nth(index) {
                    let (game, info) = (kept.game.clone(), kept.game_info());
                    self.review =
                        Some(OpenReview::new(game, info, kept.you, ReviewOrigin::List, Options::default()));
                    self.show(None);
                }
            }
            Control::Step(step) => self.review.iter_mut().for_each(|review| review.step(step)),
            Control::GoDeeper => {
                self.review.iter_mut().for_each(OpenReview::go_deeper);
                self.focus = None;
            }
            Control::ClearRecord => {
                self.host.store.update(Record::clear)?;
                self.recorded = None;
                self.show(Some(Panel::Record));
            }
            Control::ClearGames => {
                self.host.store.update(Record::clear_games)?;
                self.show(Some(Panel::Games));
            }
            Control::Export => {
                self.panel_notice = StatusText::News(save::games(&self.folder, &self.host.store.load()?)?);
            }
            Control::Print(grids) => {
                self.panel_notice = StatusText::News(save::sheet(&self.folder, settings, grids)?);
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
}
