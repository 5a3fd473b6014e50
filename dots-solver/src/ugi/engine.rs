//! What an engine offers a runner: a name, options, and a bot that is made from their values.

use std::fmt::{self, Display};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::str::FromStr;

use dots_engine::{Position, Rules, Size};

use super::excerpt;
use crate::Options;
use crate::bots::Bot;

/// Our addition: an engine that declares this option is sent a number for its random choices before each game.
pub const SEED_OPTION: &str = "GameSeed";

const THREADS: RangeInclusive<i128> = 1..=1024;
const HASH_MIB: RangeInclusive<i128> = 1..=1 << 24;
const SEEDS: RangeInclusive<i128> = 0..=u64::MAX as i128;

/// Gives the bot for a new game or new settings, or `None` to keep the present one.
pub(super) type NewBot<'a> = Box<dyn FnMut(&EngineSettings) -> Option<Box<dyn Bot + 'a>> + Send + 'a>;

/// A bot with a name and options, for [`serve`](super::serve).
///
/// Every engine has the options `Size`, which is the board that `startpos` means, and [`SEED_OPTION`].
///
/// ```
/// use dots_solver::bots::Level;
/// use dots_solver::{Options, ugi};
///
/// let engine = ugi::Engine::new("Either", |settings| {
///     settings.get("Level").unwrap_or(Level::Easy).bot(settings.resources())
/// });
/// let engine = engine.with_choice("Level", "easy", ["easy", "hard"]).with_resources(Options::default());
///
/// let mut replies = Vec::new();
/// ugi::serve(engine, "ugi\nsetoption name Level value hard\n".as_bytes(), &mut replies)?;
/// assert!(replies.starts_with(b"id name Either\n") && replies.ends_with(b"ugiok\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Engine<'a> {
    pub(super) description: Description,
    pub(super) new_bot: NewBot<'a>,
}

/// All of an engine but its bot.
#[derive(Debug)]
pub(super) struct Description {
    name: String,
    author: String,
    pub settings: EngineSettings,
    pub is_instant: fn(&EngineSettings) -> bool,
}

/// The present values of an engine's options.
#[derive(Clone, Debug)]
pub struct EngineSettings {
    pub(super) startpos: Position,
    /// With 0, every game goes differently.
    pub(super) seed: u64,
    /// `None` unless `Threads` and `Hash` are offered.
    resources: Option<Options>,
    own: Vec<OwnOption>,
}

#[derive(Clone, Debug)]
struct OwnOption {
    name: String,
    value: String,
    values: Values,
}

#[derive(Clone, Debug)]
enum Values {
    Numbers(RangeInclusive<i128>),
    Choices(Vec<String>),
}

impl<'a> Engine<'a> {
    /// An engine that calls `new_bot` at the start, for each new game and whenever an option is set.
    pub fn new(
        name: &str,
        mut new_bot: impl FnMut(&EngineSettings) -> Box<dyn Bot + 'a> + Send + 'a,
    ) -> Self {
        Self::named(name, Box::new(move |settings| Some(new_bot(settings))))
    }

    fn named(name: &str, new_bot: NewBot<'a>) -> Self {
        let startpos = Position::new(Size::default(), Rules::STANDARD);
        let settings = EngineSettings { startpos, seed: 0, resources: None, own: Vec::new() };
        let description =
            Description { name: name.into(), author: "unknown".into(), settings, is_instant: |_| false };
        Self { description, new_bot }
    }

    /// Names the author.
    #[must_use]
    pub fn with_author(mut self, author: &str) -> Self {
        self.description.author = author.into();
        self
    }

    /// Sets what `startpos` means until the runner sets `Size`. The default is the empty 5x5 board.
    #[must_use]
    pub fn with_startpos(mut self, startpos: Position) -> Self {
        self.description.settings.startpos = startpos;
        self
    }

    /// Repeats the random choices in every game, until the runner sets another seed. With 0, the default, they differ.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.description.settings.seed = seed;
        self
    }

    /// Offers `Threads` and `Hash` with these defaults. [`EngineSettings::resources`] has their values.
    #[must_use]
    pub fn with_resources(mut self, defaults: Options) -> Self {
        self.description.settings.resources = Some(defaults);
        self
    }

    /// Offers an option that takes a whole number. [`EngineSettings::get`] has its value.
    #[must_use]
    pub fn with_number(self, name: &str, default: i64, range: RangeInclusive<i64>) -> Self {
        self.with_option(
            name,
            default,
            Values::Numbers(i128::from(*range.start())..=i128::from(*range.end())),
        )
    }

    /// Offers an option that takes one of some words. [`EngineSettings::get`] has its value.
    #[must_use]
    pub fn with_choice<T: Display>(
        self,
        name: &str,
        default: T,
        choices: impl IntoIterator<Item = T>,
    ) -> Self {
        self.with_option(
            name,
            default,
            Values::Choices(choices.into_iter().map(|one| one.to_string()).collect()),
        )
    }

    fn with_option(mut self, name: &str, default: impl Display, values: Values) -> Self {
        self.description.settings.own.push(OwnOption {
            name: name.into(),
            value: default.to_string(),
            values,
        });
        self
    }

    /// Says under which settings the bot needs only microseconds. It then moves on the thread that reads the
    /// commands, as waking another would take longer than the move.
    #[must_use]
    pub fn instant_when(mut self, is_instant: fn(&EngineSettings) -> bool) -> Self {
        self.description.is_instant = is_instant;
        self
    }

    fn of_one_bot(name: &str, bot: Box<dyn Bot + 'a>) -> Self {
        let mut bot = Some(bot);
        Self::named(name, Box::new(move |_| bot.take()))
    }
}

/// An engine that is named after the bot's type, and keeps this one bot for all its games.
impl<'a, B: Bot + 'a> From<B> for Engine<'a> {
    fn from(bot: B) -> Self {
        let path = std::any::type_name::<B>().split('<').next().unwrap_or_default();
        Self::of_one_bot(path.rsplit("::").next().unwrap_or_default(), Box::new(bot))
    }
}

/// An engine that keeps this one bot for all its games.
impl<'a> From<Box<dyn Bot + 'a>> for Engine<'a> {
    fn from(bot: Box<dyn Bot + 'a>) -> Self {
        Self::of_one_bot("Bot", bot)
    }
}

impl fmt::Debug for Engine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("description", &self.description).finish_non_exhaustive()
    }
}

impl Description {
    /// The answer to `ugi`.
    pub fn introduction(&self) -> String {
        let EngineSettings { startpos, seed, resources, own } = &self.settings;
        let spin = |name: &str, value: &dyn Display, range: &RangeInclusive<i128>| {
            format!("option name {name} type spin default {value} min {} max {}", range.start(), range.end())
        };
        let mut lines = vec![format!("id name {}", self.name), format!("id author {}", self.author)];
        lines.extend(own.iter().map(|OwnOption { name, value, values }| match values {
            Values::Numbers(range) => spin(name, value, range),
            Values::Choices(all) => {
                format!("option name {name} type combo default {value} var {}", all.join(" var "))
            }
        }));
        lines.push(format!("option name Size type string default {startpos}"));
        if let Some(Options { threads, memory }) = resources {
            lines.extend([
                spin("Threads", threads, &THREADS),
                spin("Hash", &(memory >> 20).max(1), &HASH_MIB),
            ]);
        }
        lines.extend([spin(SEED_OPTION, seed, &SEEDS), "ugiok\n".into()]);
        lines.join("\n")
    }
}

impl EngineSettings {
    /// The values of `Threads` and `Hash`, or the default options if the engine does not offer those.
    pub fn resources(&self) -> Options {
        self.resources.unwrap_or_default()
    }

    /// The value of one of the engine's own options. `None` if there is no such option, or its value is no `T`.
    pub fn get<T: FromStr>(&self, name: &str) -> Option<T> {
        self.own.iter().find(|option| option.name.eq_ignore_ascii_case(name))?.value.parse().ok()
    }

    /// Sets an option, or else changes nothing and says what is wrong.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let number = |range: &RangeInclusive<i128>| {
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| format!("{name} is from {} to {}", range.start(), range.end()))
        };
        if let Some(option) = self.own.iter_mut().find(|option| option.name.eq_ignore_ascii_case(name)) {
            option.value = match &option.values {
                Values::Numbers(range) => number(range)?.to_string(),
                Values::Choices(all) => {
                    let choice = all.iter().find(|choice| choice.eq_ignore_ascii_case(value)).cloned();
                    choice.ok_or_else(|| {
                        format!("{name} is one of {}, not {:?}", all.join(", "), excerpt(value))
                    })?
                }
            };
            return Ok(());
        }
        match (name.to_ascii_lowercase().as_str(), &mut self.resources) {
            ("size", _) => self.startpos = value.parse::<Position>().map_err(|error| error.to_string())?,
            ("threads", Some(resources)) => {
                resources.threads =
                    NonZeroUsize::new(number(&THREADS)? as usize).unwrap_or(NonZeroUsize::MIN);
            }
            ("hash", Some(resources)) => resources.memory = (number(&HASH_MIB)? as u64) << 20,
            _ if name.eq_ignore_ascii_case(SEED_OPTION) => self.seed = number(&SEEDS)? as u64,
            _ => return Err(format!("unknown option {:?}", excerpt(name))),
        }
        Ok(())
    }
}
