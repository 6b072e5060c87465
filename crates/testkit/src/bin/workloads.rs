//! Writes the scenes that every interface is timed with, for benchmarks in other languages.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args_os().nth(1).ok_or("usage: workloads FOLDER")?;
    crankie_testkit::workloads::write_workloads(folder.as_ref())?;
    Ok(())
}
