//! What the JSON formats have in common.

use serde_json::{Deserializer, Value};

use super::input::{InputText, Joined, TextRow};
use super::{ReadError, ReadErrorKind};

/// One of the values of a text, which may hold several, one after another or in a list.
pub(super) type JsonValue = Result<Value, ReadError>;

fn starts_object(row: &TextRow) -> bool {
    let rest = row.text.trim_start().trim_start_matches('[').trim_start().strip_prefix('{');
    rest.is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with(['"', '\'', '}']))
}

pub(super) fn is_present(input: &InputText) -> bool {
    input.rows.iter().any(starts_object)
}

/// The values after any title, up to and including the first that is not JSON.
pub(super) fn records(input: &InputText) -> Vec<JsonValue> {
    records_by_line(input).into_iter().map(|(_, record)| record).collect()
}

/// The [`records`], each with the line on which it or its list begins.
pub(super) fn records_by_line(input: &InputText) -> Vec<(usize, JsonValue)> {
    let rows = match input.after_title(|row| starts_object(row) || row.text.trim() == "[") {
        Ok([]) => return Vec::new(),
        Ok(rows) => rows,
        Err(error) => return vec![(input.rows[0].number, Err(error))],
    };
    let text = Joined::new(rows).text;
    let mut values = Deserializer::from_str(&text).into_iter();
    let (mut records, mut line, mut counted) = (Vec::new(), rows[0].number, 0);
    loop {
        let start = text.len() - text[values.byte_offset()..].trim_start().len();
        line += text[counted..start].matches('\n').count();
        counted = start;
        match values.next() {
            None => return records,
            Some(Ok(Value::Array(list))) => records.extend(list.into_iter().map(|value| (line, Ok(value)))),
            Some(Ok(value)) => records.push((line, Ok(value))),
            Some(Err(error)) => {
                // The parser counts lines from the end of the title.
                let (seen, real) = (error.line(), error.line() + rows[0].number - 1);
                let message = error.to_string().replace(&format!("line {seen}"), &format!("line {real}"));
                records.push((line, Err(ReadErrorKind::Json(message).into())));
                return records;
            }
        }
    }
}

/// [`InputText::pick`], except that a fault in the text comes before the want of a choice.
pub(super) fn pick(input: &InputText, mut records: Vec<JsonValue>, what: &'static str) -> JsonValue {
    let reaches_fault = input.game.is_none_or(|wanted| wanted.get() >= records.len());
    records.pop_if(|last| last.is_err() && reaches_fault).unwrap_or_else(|| input.pick(records, what)?)
}

/// An object's field, whatever its letter case. `null` counts as absent.
pub(super) fn field<'a>(record: &'a Value, name: &str) -> Option<&'a Value> {
    let found = record.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
    found.map(|(_, value)| value).filter(|value| !value.is_null())
}

/// A string without its quotes, or any other value as JSON.
pub(super) fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
