//! The worker that runs the module.

use std::io::{self, Seek, SeekFrom, Write};

use crankie_tools::export::Progress;

/// Holds the files, so that only those in use are ever in the module's memory.
pub trait Host: Sync {
    /// The contents of a file, if it exists.
    fn read(&self, path: &str) -> Option<Vec<u8>>;

    /// Starts an empty output, in place of any of that name.
    fn create(&self, name: &str);

    /// Adds to the output that was started last.
    fn append(&self, bytes: &[u8]);

    /// Hears how far an export has come.
    fn progress(&self, progress: Progress);

    /// Writes a whole output.
    fn write(&self, name: &str, bytes: &[u8]) {
        self.create(name);
        self.append(bytes);
    }
}

/// An output of the host, for an encoder. It can tell its position, and not change it.
pub struct Output {
    host: &'static dyn Host,
    length: u64,
}

impl Output {
    pub fn create(host: &'static dyn Host, name: &str) -> io::BufWriter<Self> {
        host.create(name);
        io::BufWriter::with_capacity(1 << 20, Self { host, length: 0 })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.host.append(bytes);
        self.length += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Output {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        match to {
            SeekFrom::Current(0) => Ok(self.length),
            _ => Err(io::ErrorKind::NotSeekable.into()),
        }
    }
}
