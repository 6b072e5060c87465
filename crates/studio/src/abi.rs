//! The module's one export and its imports. `studio/src/engine/module.ts` is the other side.

#![expect(unsafe_code, reason = "this is the foreign interface")]

use std::cell::RefCell;

use crankie_tools::encode::Pass;
use crankie_tools::export::Progress;
use serde_json::json;

use crate::{Host, Studio, failed};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Makes a file the input, and gives its length; negative if there is no such file.
    fn open(path: *const u8, length: usize) -> isize;
    /// Copies the whole input.
    fn take(to: *mut u8);
    fn create(name: *const u8, length: usize);
    fn append(bytes: *const u8, length: usize);
    fn reply(json: *const u8, length: usize);
    safe fn progress(is_encoding: bool, share: f64);
}

struct Worker;

impl Host for Worker {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        // SAFETY: the host only reads the slice.
        usize::try_from(unsafe { open(path.as_ptr(), path.len()) }).ok().map(input)
    }

    fn create(&self, name: &str) {
        // SAFETY: likewise.
        unsafe { create(name.as_ptr(), name.len()) }
    }

    fn append(&self, bytes: &[u8]) {
        // SAFETY: likewise.
        unsafe { append(bytes.as_ptr(), bytes.len()) }
    }

    fn progress(&self, Progress { pass, done, total, .. }: Progress) {
        progress(pass == Pass::Encode, done as f64 / total as f64);
    }
}

fn input(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the host has said that its input is this long.
    unsafe { take(bytes.as_mut_ptr()) };
    bytes
}

thread_local! {
    static STUDIO: RefCell<Studio> = RefCell::new(Studio::new(&Worker));
}

/// Answers the request that is the host's input: `length` bytes of JSON.
#[unsafe(no_mangle)]
extern "C" fn call(length: usize) {
    let request = serde_json::from_slice(&input(length)).map_err(failed);
    let json = match request.and_then(|it| STUDIO.with_borrow_mut(|studio| studio.answer(it))) {
        Ok(value) => json!({ "value": value }),
        Err(error) => json!({ "error": error.to_string() }),
    };
    let text = json.to_string();
    // SAFETY: the host only reads the slice.
    unsafe { reply(text.as_ptr(), text.len()) }
}
