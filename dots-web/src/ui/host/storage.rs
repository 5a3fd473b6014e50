//! The browser's local storage. Whatever goes wrong with it is said in a notice, and play goes on.

use std::marker::PhantomData;

use crate::shelf::Shelf;
use dots_app::record::Record;
use dots_app::stored::{Stored, StoredError};
use web_sys::Storage;

use crate::ui::notices::Notices;
use crate::ui::prelude::*;

pub const GAMES: Slot<Shelf> = Slot::new("dots.games", "The stored game");
pub const RECORD: Slot<Record> = Slot::new("dots.record", "The record");

const NOTHING_KEPT: &str = "Nothing is kept, because this browser's storage is blocked or full.";

/// One key of the storage, with the type that is kept under it. Its errors are sentences that have been shown.
pub struct Slot<T> {
    key: &'static str,
    /// How a sentence about it begins.
    name: &'static str,
    kept: PhantomData<T>,
}

impl<T: Stored + Default> Slot<T> {
    pub const fn new(key: &'static str, name: &'static str) -> Self {
        Self { key, name, kept: PhantomData }
    }

    pub fn read(&self) -> Result<T, String> {
        match storage()?.get_item(self.key).map_err(|_| nothing_kept())? {
            Some(json) => T::from_json(&json).map_err(|error| report(self.key, self.name, &error)),
            None => Ok(T::default()),
        }
    }

    /// Reads afresh, since another tab may have written, and never writes over what it cannot read.
    pub fn change<R>(&self, change: impl FnOnce(&mut T) -> R) -> Result<R, String> {
        let mut kept = self.read()?;
        let result = change(&mut kept);
        storage()?.set_item(self.key, &kept.to_json()).map_err(|_| nothing_kept())?;
        Ok(result)
    }
}

fn storage() -> Result<Storage, String> {
    window().local_storage().ok().flatten().ok_or_else(nothing_kept)
}

fn nothing_kept() -> String {
    Notices::get().post(format!("{NOTHING_KEPT} You can still play."));
    NOTHING_KEPT.into()
}

fn report(key: &'static str, name: &str, error: &StoredError) -> String {
    let sentence = format!("{name} {error}.");
    let notice = format!("{sentence} You can play, but nothing is added to it.");
    match error {
        StoredError::Damaged(_) => {
            Notices::get().post_with_remedy(notice, "Start afresh", move || set_aside(key));
        }
        StoredError::Later { .. } => Notices::get().post(notice),
    }
    sentence
}

/// Moves damaged data to a key of its own, where someone who wants to can still mend it.
fn set_aside(key: &str) {
    let Ok(storage) = storage() else { return };
    let damaged = storage.get_item(key).ok().flatten().unwrap_or_default();
    let moved = storage.set_item(&format!("{key}.damaged.{}", js_sys::Date::now() as u64), &damaged);
    if moved.and_then(|()| storage.remove_item(key)).is_err() {
        nothing_kept();
    }
}
