//! Bare frames, one after another.

use std::fs::File;
use std::io::{self, Write};

use crankie_tools::encode::{Footage, Pass};

/// Writes each frame straight from the buffer that it was drawn in.
pub fn write(footage: &mut dyn Footage, out: &mut dyn Write) -> io::Result<()> {
    for (done, number) in (1..).zip(footage.numbers()) {
        out.write_all(footage.frame(number).as_flattened())?;
        footage.progress(Pass::Encode, done);
    }
    Ok(())
}

/// Standard output without the line buffer, which would search every frame for a line feed.
pub fn unbuffered_stdout() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
    #[cfg(target_os = "linux")]
    widen_pipe(&handle);
    Ok(handle.into())
}

/// Lets a pipe hold more, so that writer and reader take turns less often. Other files ignore it.
#[cfg(target_os = "linux")]
pub(super) fn widen_pipe(pipe: impl std::os::fd::AsFd) {
    _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
}
