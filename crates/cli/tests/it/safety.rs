//! Whatever goes wrong, earlier files are kept and nothing is left behind.

use std::fs::{self, Permissions};
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;

use crate::sandbox::{POSTS, RAINBOW, Sandbox, command_path, eventually, fails, said, succeed};

/// Puts a shell script on the path in place of ffmpeg, and returns that path.
fn mock_ffmpeg(sandbox: &Sandbox, script: &str) -> String {
    sandbox.write("ffmpeg", &format!("#!/bin/sh\nfor last; do :; done\n{script}"));
    fs::set_permissions(sandbox.path("ffmpeg"), Permissions::from_mode(0o755)).unwrap();
    format!("{}:/usr/bin:/bin", sandbox.path("").display())
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new(POSTS);
    let mut command = sandbox.crankie("render scene.toml --frames 1000000 -o -");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), said(&output)), (Some(0), String::new()));
}

#[test]
fn an_interrupt_keeps_the_earlier_file_and_leaves_nothing() {
    for (signal, output, earlier) in
        [("INT", "a.apng", "a.apng"), ("TERM", "a_%d.png", "a_0.png"), ("INT", "a.mp4", "a.mp4")]
    {
        let sandbox = Sandbox::new(RAINBOW);
        let path = mock_ffmpeg(&sandbox, "echo partial >\"$last\"; exec cat >/dev/null");
        sandbox.write(earlier, "earlier");
        let mut command =
            sandbox.crankie(&format!("render scene.toml --frames 9000000 -o {output}"));
        let mut child = command.env("PATH", path).spawn().unwrap();
        let has_draft = |name: &String| {
            fs::read_dir(sandbox.path(name)).is_ok_and(|mut drafts| drafts.next().is_some())
        };
        eventually("writing has begun", || sandbox.new_files().iter().any(has_draft));
        succeed(sandbox.program("sh", "-c").arg(format!("kill -{signal} {}", child.id())));
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(
            (sandbox.new_files(), sandbox.read(earlier)),
            (vec![earlier.into(), "ffmpeg".into()], b"earlier".into())
        );
    }
}

#[test]
fn a_file_that_cannot_grow_is_an_error_and_keeps_the_earlier_one() {
    for name in ["a.png", "a.gif", "a.apng"] {
        let sandbox = Sandbox::new(RAINBOW);
        sandbox.write(name, "earlier");
        let script = format!(
            "trap '' XFSZ; ulimit -f 1; exec \"$0\" render scene.toml --size 640x320 --frames 1 -o {name}"
        );
        fails(
            sandbox.program("sh", "-c").args([script, command_path()]),
            1,
            &format!("cannot write {name}"),
        );
        assert_eq!(
            (sandbox.new_files(), sandbox.read(name)),
            (vec![name.into()], b"earlier".into())
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_behind_standard_output_is_an_error() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    fails(Sandbox::new(POSTS).crankie("render scene.toml -o -").stdout(full), 1, "No space left");
}

#[test]
fn a_dying_encoder_is_an_error_and_keeps_the_earlier_file() {
    for (script, words) in [
        ("echo partial >\"$last\"; echo out of luck >&2; exit 3", "out of luck"),
        ("echo partial >\"$last\"", "before it had read every frame"),
        ("cat >\"$last\"; kill -KILL $$", "ffmpeg failed"),
    ] {
        let sandbox = Sandbox::new(POSTS);
        let path = mock_ffmpeg(&sandbox, script);
        sandbox.write("a.mp4", "earlier");
        fails(
            sandbox.crankie("render scene.toml --frames 300 -o a.mp4").env("PATH", path),
            1,
            words,
        );
        assert_eq!((sandbox.new_files().len(), sandbox.read("a.mp4")), (2, b"earlier".into()));
    }
}

#[test]
fn a_link_is_written_through_and_permissions_are_kept() {
    let sandbox = Sandbox::new(POSTS);
    sandbox.write("real.png", "earlier");
    fs::set_permissions(sandbox.path("real.png"), Permissions::from_mode(0o640)).unwrap();
    symlink("real.png", sandbox.path("link.png")).unwrap();
    sandbox.render("-o link.png");
    assert!(sandbox.path("link.png").is_symlink());
    assert_eq!(sandbox.picture("real.png").dimensions(), (64, 32));
    assert_eq!(sandbox.path("real.png").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
