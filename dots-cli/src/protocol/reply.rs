//! What a UGI engine tells a runner.

use std::ops::RangeInclusive;

use super::ugi::excerpt;

/// A line from the engine that a runner acts on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UgiReply {
    UgiOk,
    ReadyOk,
    Option(EngineOption),
    /// The figures of an `info` line. A score that is only a bound is left out.
    Info {
        nodes: Option<u64>,
        score: Option<i32>,
    },
    /// The text of an `info string` that begins with "error".
    Error(String),
    /// The word after `bestmove`, not yet checked, and empty if there is none.
    BestMove(String),
}

/// An option as the engine declares it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineOption {
    pub name: String,
    values: OptionValues,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum OptionValues {
    Numbers(RangeInclusive<i128>),
    Choices(Vec<String>),
    Any,
}

/// The number after a keyword.
fn number_after<T: std::str::FromStr>(words: &[&str], keyword: &str) -> Option<T> {
    words.windows(2).find(|pair| pair[0] == keyword)?[1].parse().ok()
}

impl UgiReply {
    /// `None` for the lines that a runner passes over.
    pub fn parse(line: &str) -> Option<Self> {
        let words: Vec<_> = line.split_whitespace().collect();
        Some(match words[..] {
            ["ugiok", ..] => Self::UgiOk,
            ["readyok", ..] => Self::ReadyOk,
            ["bestmove", ..] => Self::BestMove(excerpt(words.get(1).unwrap_or(&""))),
            ["option", "name", ..] => Self::Option(EngineOption::parse(&words[2..])),
            ["info", "string", first, ..] if first.to_ascii_lowercase().starts_with("error") => {
                Self::Error(words[2..].join(" ").chars().take(200).collect())
            }
            ["info", ..] => {
                // The rest of the line after `string` is free text.
                let figures = words.split(|&word| word == "string").next()?;
                let is_bound = figures.iter().any(|word| ["lowerbound", "upperbound"].contains(word));
                let is_main_line = number_after(figures, "multipv").is_none_or(|rank: u32| rank == 1);
                let score = number_after(figures, "cp").filter(|_| is_main_line && !is_bound);
                Self::Info { nodes: number_after(figures, "nodes"), score }
            }
            _ => return None,
        })
    }
}

impl EngineOption {
    fn parse(words: &[&str]) -> Self {
        let (name, details) =
            words.split_at(words.iter().position(|&word| word == "type").unwrap_or(words.len()));
        let values = match details.get(1) {
            Some(&"spin") => {
                let [min, max] = ["min", "max"].map(|keyword| number_after(details, keyword));
                let range = min.unwrap_or(i64::MIN.into())..=max.unwrap_or(u64::MAX.into());
                if range.is_empty() { OptionValues::Any } else { OptionValues::Numbers(range) }
            }
            Some(&"check") => OptionValues::Choices(vec!["true".into(), "false".into()]),
            Some(&"combo") if details.contains(&"var") => {
                let choices = details.split(|&word| word == "var").skip(1);
                let before_default =
                    choices.filter_map(|words| words.split(|&word| word == "default").next());
                OptionValues::Choices(before_default.map(|words| words.join(" ")).collect())
            }
            _ => OptionValues::Any,
        };
        Self { name: name.join(" "), values }
    }

    /// Fails with a sentence on what the option takes, unless it takes this value.
    pub fn check(&self, value: &str) -> Result<(), String> {
        let allowed = match &self.values {
            OptionValues::Numbers(range) if !value.parse().is_ok_and(|number| range.contains(&number)) => {
                format!("a whole number from {} to {}", range.start(), range.end())
            }
            OptionValues::Choices(choices)
                if !choices.iter().any(|choice| choice.eq_ignore_ascii_case(value)) =>
            {
                format!("one of {}", choices.join(", ").chars().take(200).collect::<String>())
            }
            _ => return Ok(()),
        };
        Err(format!("its option {} takes {allowed}, not {value:?}", self.name))
    }

    /// The allowed number that is nearest to `wanted`, if there is one.
    pub fn nearest(&self, wanted: u64) -> Option<i128> {
        match &self.values {
            OptionValues::Numbers(range) => Some(i128::from(wanted).clamp(*range.start(), *range.end())),
            _ => self.check(&wanted.to_string()).ok().map(|()| wanted.into()),
        }
    }

    /// As [`Self::nearest`], but numbers outside the range wrap round into it, so that seeds still differ.
    pub fn wrapped(&self, wanted: u64) -> Option<i128> {
        match &self.values {
            OptionValues::Numbers(range) if !range.contains(&wanted.into()) => {
                let count = range.end().saturating_sub(*range.start()).saturating_add(1);
                Some(range.start() + i128::from(wanted) % count)
            }
            _ => self.nearest(wanted),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn option(details: &str) -> EngineOption {
        let Some(UgiReply::Option(option)) = UgiReply::parse(&format!("option name My Own type {details}"))
        else {
            panic!("{details} is no option");
        };
        option
    }

    #[test]
    fn values_are_checked_against_the_declared_type() {
        for (details, good, bad) in [
            ("spin default 1 min -3 max 8", "-3", "9"),
            ("spin default 1", "-70", "1.5"),
            ("check default true", "FALSE", "yes"),
            ("combo default Solid var Solid var Very bold", "very bold", "Very"),
        ] {
            assert_eq!(option(details).check(good), Ok(()));
            assert!(option(details).check(bad).unwrap_err().starts_with("its option My Own takes "));
        }
        assert_eq!(option("string default max 3").check("anything"), Ok(()));
    }

    #[test]
    fn the_runners_own_values_stay_within_the_range() {
        let spin = option("spin default 16 min 16 max 19");
        assert_eq!([1, 17, 256].map(|wanted| spin.nearest(wanted)), [16, 17, 19].map(Some));
        assert_eq!([17, 256, 257].map(|wanted| spin.wrapped(wanted)), [17, 16, 17].map(Some));
        assert_eq!(option("check default true").nearest(1), None);
    }

    #[test]
    fn info_gives_nodes_and_a_score_that_is_no_bound() {
        for (line, nodes, score) in [
            ("info depth 3 score cp -250 nodes 90 pv f5", Some(90), Some(-250)),
            ("info score cp 100 lowerbound nodes 7", Some(7), None),
            ("info multipv 2 score cp 100", None, None),
            ("info string nodes 5", None, None),
        ] {
            assert_eq!(UgiReply::parse(line), Some(UgiReply::Info { nodes, score }));
        }
    }
}
