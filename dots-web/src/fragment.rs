//! What follows the `#` of the page's address, which a browser never sends to the host.

use std::fmt;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-');

/// Keys with their values, as in `#size=3x3&marks`. A key alone has an empty value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fragment(Vec<(String, String)>);

impl Fragment {
    /// Reads a fragment, with or without its `#`. A `+` stays one, since position text uses it.
    pub fn parse(text: &str) -> Self {
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().trim().to_owned();
        let pairs = text.trim_start_matches('#').split('&').filter(|part| !part.is_empty()).map(|part| {
            let (key, value) = part.split_once('=').unwrap_or((part, ""));
            (decoded(key).to_ascii_lowercase(), decoded(value))
        });
        Self(pairs.collect())
    }

    /// This fragment with one more key.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.0.push((key.into(), value.to_string()));
        self
    }

    /// The value of a key.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.pairs().find(|&(known, _)| known == key).map(|(_, value)| value)
    }

    /// The keys and values in order.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }
}

/// With its `#`, so that it serves as a link.
impl fmt::Display for Fragment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("#")?;
        for (place, (key, value)) in self.pairs().enumerate() {
            let (before, between) =
                (if place == 0 { "" } else { "&" }, if value.is_empty() { "" } else { "=" });
            write!(f, "{before}{key}{between}{}", utf8_percent_encode(value, ESCAPED))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_value_comes_back_as_it_was() {
        let fragment = Fragment::default().with("position", "3x3+frame c2 & é=#").with("marks", "");
        assert_eq!(fragment.to_string(), "#position=3x3%2Bframe%20c2%20%26%20%C3%A9%3D%23&marks");
        assert_eq!(Fragment::parse(&fragment.to_string()), fragment);
    }

    #[test]
    fn a_typed_fragment_is_read_leniently() {
        let fragment = Fragment::parse("#Position=3x3+frame c2&&odd=%ff%");
        assert_eq!(fragment.get("position"), Some("3x3+frame c2"));
        assert_eq!(fragment.get("odd"), Some("\u{fffd}%"));
    }
}
