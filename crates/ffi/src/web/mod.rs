//! What the npm package needs beyond the C ABI.
//!
//! The loader and its parsers weigh more than all the rest. So the *player* module is built
//! without them, and JavaScript hands it a parsed scene and its pictures as a [`draft`]. The
//! *reader* module, which has the loader, turns any other scene into that form, or says what is
//! wrong with it.

mod art;
mod camera;
mod draft;
mod images;
mod limits;
/// cbindgen:ignore
#[cfg(target_family = "wasm")]
mod math;
#[cfg(feature = "web-reader")]
mod resolved;
mod values;

/// It is smaller than the standard library's, and quicker.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
