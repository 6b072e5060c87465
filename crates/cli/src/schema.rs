//! `crankie schema`: the JSON Schema of scene files.

use std::io::Write;

use anyhow::Result;

/// Writes the schema to standard output.
pub fn run() -> Result<()> {
    let schema = serde_json::to_string_pretty(&crankie::spec::json_schema())?;
    Ok(writeln!(std::io::stdout(), "{schema}")?)
}
