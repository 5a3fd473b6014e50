//! Runs the parts of a benchmark that its arguments name, or else all of them.

/// A name, and what it runs.
pub type BenchPart<'a> = (&'a str, &'a dyn Fn() -> anyhow::Result<()>);

/// A missed target does not keep the later parts from running.
pub fn run(parts: &[BenchPart]) -> anyhow::Result<()> {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let chosen = parts.iter().filter(|(name, _)| named.is_empty() || named.iter().any(|word| word == name));
    let results: Vec<_> = chosen.map(|(_, run)| run()).collect();
    anyhow::ensure!(!results.is_empty(), "no part is called any of {named:?}");
    results.into_iter().collect()
}
