//! What `CMakeLists.txt` asks of Cargo, for the toolchains of other platforms.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use tempfile::TempDir;

use crate::programs::run;

const SOURCE: &str = env!("CARGO_MANIFEST_DIR");

/// Notes its arguments, and builds nothing.
const CARGO: &str = "#!/bin/sh\necho \"$@\" >> \"$(dirname \"$0\")/calls\"\n";

/// As the NDK's own toolchain file does, this keeps CMake from looking for an NDK.
const ANDROID: &str = "set(CMAKE_SYSTEM_NAME Android)\nset(CMAKE_SYSTEM_VERSION 1)\n\
                       set(CMAKE_C_COMPILER cc)\nset(CMAKE_SYSROOT /)";

/// The calls of Cargo in a clean build of a project that has `settings` and links `library`.
fn cargo_calls(toolchain: &str, settings: &str, library: &str) -> Vec<String> {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name);
    let project = format!(
        "cmake_minimum_required(VERSION 3.15)\nproject(game C)\n{settings}\n\
         add_subdirectory(\"{SOURCE}\" crankie)\nadd_library(game STATIC game.c)\n\
         target_link_libraries(game PRIVATE {library})"
    );
    let files = [("CMakeLists.txt", &*project), ("toolchain.cmake", toolchain), ("cargo", CARGO)];
    for (name, text) in files.into_iter().chain([("game.c", "#include <crankie.h>\n")]) {
        fs::write(path(name), text).unwrap();
    }
    fs::set_permissions(path("cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    run(Command::new("cmake")
        .args([".", "-DCMAKE_TOOLCHAIN_FILE=toolchain.cmake", "-DCMAKE_C_COMPILER_WORKS=ON"])
        .arg(format!("-DCRANKIE_CARGO={}", path("cargo").display()))
        .current_dir(&folder));
    run(Command::new("cmake").args(["--build", "."]).current_dir(&folder));
    fs::read_to_string(path("calls")).unwrap().lines().map(|call| format!("{call} ")).collect()
}

#[track_caller]
fn assert_one_call(calls: &[String], with: &[&str], without: &[&str]) {
    let [call] = calls else { panic!("Cargo should run once: {calls:?}") };
    assert!(with.iter().all(|part| call.contains(part)), "{with:?} should be in: {call}");
    assert!(!without.iter().any(|part| call.contains(part)), "{without:?} is in: {call}");
}

/// The target that is chosen where CMake has `variables`, or the refusal.
fn target(variables: &str, requested: &str) -> Result<String, String> {
    let script = tempfile::NamedTempFile::new().unwrap();
    let settings: String = (variables.split(' '))
        .map(|variable| format!("set({})\n", variable.replace('=', " ")))
        .collect();
    let text = format!(
        "cmake_minimum_required(VERSION 3.15)\n{settings}\
         include(\"{SOURCE}/cmake/RustTarget.cmake\")\n\
         crankie_rust_target(target \"{requested}\")\nmessage(\"${{target}}\")"
    );
    fs::write(&script, text).unwrap();
    let output = Command::new("cmake").arg("-P").arg(script.path()).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stderr).trim().to_owned();
    if output.status.success() { Ok(printed) } else { Err(printed) }
}

#[test]
#[ignore = "needs CMake"]
fn the_first_configure_keeps_the_settings_of_the_game() {
    let settings = "set(CRANKIE_RUST_TARGET aarch64-apple-ios)\nset(CRANKIE_FEATURES images,toml)\n\
                    set(CRANKIE_PROFILE dev)";
    let wanted = ["--target aarch64-apple-ios ", "--features=images,toml ", "--profile dev "];
    assert_one_call(&cargo_calls("", settings, "crankie::static"), &wanted, &[]);
}

#[test]
#[ignore = "needs CMake"]
fn only_the_library_that_is_linked_is_built() {
    let calls = cargo_calls("", "", "crankie::crankie");
    assert_one_call(&calls, &["--crate-type staticlib"], &["cdylib", "--target "]);
    let calls = cargo_calls("", "set(BUILD_SHARED_LIBS ON)", "crankie::crankie");
    assert_one_call(&calls, &["--crate-type cdylib"], &["staticlib", "-Clinker"]);
}

#[test]
#[ignore = "needs CMake"]
fn android_builds_for_its_abi_and_links_with_its_own_compiler() {
    let calls = cargo_calls(ANDROID, "set(ANDROID_ABI armeabi-v7a)", "crankie::static");
    assert_one_call(&calls, &["--target armv7-linux-androideabi ", "staticlib"], &["cdylib"]);
    let calls = cargo_calls(ANDROID, "set(ANDROID_ABI x86_64)", "crankie::shared");
    let wanted = ["--target x86_64-linux-android ", "/cc ", "-Clink-arg=--sysroot=/ "];
    assert_one_call(&calls, &wanted, &["staticlib"]);
}

#[test]
#[ignore = "needs CMake"]
fn each_toolchain_gives_its_own_target() {
    let ios = "APPLE=1 CMAKE_SYSTEM_NAME=iOS CMAKE_OSX_SYSROOT";
    let linux = "CMAKE_SYSTEM_NAME=Linux CMAKE_SYSTEM_PROCESSOR";
    let cross = "CMAKE_CROSSCOMPILING=1 CMAKE_C_COMPILER_TARGET";
    let windows = "WIN32=1 CMAKE_SYSTEM_PROCESSOR=AMD64";
    let known = run(Command::new("rustc").args(["--print", "target-list"]));
    for (variables, expected) in [
        ("ANDROID=1 ANDROID_ABI=arm64-v8a", "aarch64-linux-android"),
        ("ANDROID=1 ANDROID_ABI=x86", "i686-linux-android"),
        ("ANDROID=1 CMAKE_ANDROID_ARCH_ABI=armeabi-v7a", "armv7-linux-androideabi"),
        (&format!("{ios}=iphoneos"), "aarch64-apple-ios"),
        (&format!("{ios}=iphonesimulator CMAKE_OSX_ARCHITECTURES=arm64"), "aarch64-apple-ios-sim"),
        (&format!("{ios}=iPhoneSimulator.sdk CMAKE_OSX_ARCHITECTURES=x86_64"), "x86_64-apple-ios"),
        ("APPLE=1 CMAKE_SYSTEM_PROCESSOR=arm64", "aarch64-apple-darwin"),
        (&format!("{windows} CMAKE_C_COMPILER_ARCHITECTURE_ID=X86"), "i686-pc-windows-msvc"),
        (&format!("{windows} MINGW=1"), "x86_64-pc-windows-gnu"),
        (&format!("{linux}=x86_64 CMAKE_SIZEOF_VOID_P=4"), "i686-unknown-linux-gnu"),
        (&format!("{linux}=aarch64 {cross}=aarch64-linux-musl"), "aarch64-unknown-linux-musl"),
        (&format!("{linux}=armv7l {cross}=arm-linux-gnueabihf"), "armv7-unknown-linux-gnueabihf"),
    ] {
        assert_eq!(target(variables, "").as_deref(), Ok(expected), "{variables}");
        assert!(known.lines().any(|target| target == expected), "Rust has no {expected}");
    }
    for (variables, advice) in [
        ("APPLE=1 CMAKE_OSX_ARCHITECTURES=arm64;x86_64", "lipo"),
        ("CMAKE_SYSTEM_NAME=QNX CMAKE_CROSSCOMPILING=1", "CRANKIE_RUST_TARGET"),
    ] {
        assert!(target(variables, "").unwrap_err().contains(advice), "{variables}");
    }
}

#[test]
#[ignore = "needs CMake"]
fn a_requested_android_target_serves_only_its_own_abi() {
    let neon = "thumbv7neon-linux-androideabi";
    assert_eq!(target("ANDROID=1 ANDROID_ABI=armeabi-v7a", neon).unwrap(), neon);
    assert_eq!(target("ANDROID=1 ANDROID_ABI=arm64-v8a", neon).unwrap(), "aarch64-linux-android");
}
