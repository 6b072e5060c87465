//! Writes the scenes that every host is tested with, for tests in other languages.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args_os().nth(1).ok_or("usage: host-scenes FOLDER")?;
    crankie_testkit::write_host_scenes(folder.as_ref())?;
    Ok(())
}
