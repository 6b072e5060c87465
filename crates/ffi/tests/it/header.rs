//! `crankie.h` is what cbindgen makes of the source, and stays within what WeChat can call.

use std::fs;
use std::path::Path;

/// Where the core declares the types that C reads unchanged.
const CORE_FILES: [&str; 3] = ["blend.rs", "data.rs", "textures/texture.rs"];

#[test]
fn header_is_current() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let builder = (CORE_FILES.iter())
        .fold(builder, |builder, file| builder.with_src(root.join("../core/src/quads").join(file)));
    let mut generated = Vec::new();
    builder.generate().unwrap().write(&mut generated);
    let (generated, path) = (String::from_utf8(generated).unwrap(), root.join("include/crankie.h"));
    if std::env::var_os("UPDATE_HEADER").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap().lines().eq(generated.lines()),
        "crankie.h is out of date; run: UPDATE_HEADER=1 cargo test -p crankie-ffi header"
    );
    assert!(!generated.contains("int64_t"), "WeChat cannot pass a 64-bit integer");
    assert!(!generated.contains("(*"), "a callback needs a function table that the host can grow");
}
