//! Data that a host keeps between runs, as JSON with a format version.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Why stored data cannot be used. A host reports this and must not write over the data.
///
/// The message follows the data's name, as in "record.json is damaged…".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoredError {
    /// It is not what any version wrote, for this reason.
    #[error("is damaged ({0}) and was left as it is")]
    Damaged(String),
    /// A later version of the program wrote it.
    #[error("is from a later version of dots (format {found}, not {known}) and was left as it is")]
    Later {
        /// The data's format.
        found: u64,
        /// The latest format that this version reads.
        known: u64,
    },
}

impl From<serde_json::Error> for StoredError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

/// Data whose JSON is an object with a field `version`.
pub trait Stored: Serialize + DeserializeOwned {
    /// The format that is written.
    const VERSION: u64;

    /// Reads JSON in a format up to [`Self::VERSION`].
    ///
    /// # Errors
    /// If it is damaged.
    fn from_version(_version: u64, json: &str) -> Result<Self, StoredError> {
        Ok(serde_json::from_str(json)?)
    }

    /// Reads what this version or an earlier one stored.
    ///
    /// # Errors
    /// If it is damaged or from a later version.
    fn from_json(json: &str) -> Result<Self, StoredError> {
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }

        match serde_json::from_str::<Header>(json)?.version {
            0 => Err(StoredError::Damaged("there is no format 0".into())),
            found if found > Self::VERSION => Err(StoredError::Later { found, known: Self::VERSION }),
            version => Self::from_version(version, json),
        }
    }

    /// The text to store, on one line.
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("stored types have only text for keys")
    }
}

/// For `#[serde(with)]`: a value as the text that it prints and parses.
pub(crate) mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(value)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(from: D) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}
