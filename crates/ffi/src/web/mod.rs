//! What the npm package needs beyond the C ABI, to keep its download small.
//!
//! The loader and its parsers weigh as much as all the rest. So the *player* module is built
//! without them, and JavaScript hands it a parsed scene and its pictures as a [`draft`]. A *reader*
//! module, which has the loader, turns any other scene into that form, or says what is wrong.

mod draft;
#[cfg(target_family = "wasm")]
mod math;
#[cfg(any(target_family = "wasm", test))]
mod remainder;
#[cfg(feature = "web-reader")]
mod resolved;
mod values;

/// It is smaller than the standard library's, and quicker.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// How a picture lies in its page, by the number that both modules give it.
const TURNS: [crankie_core::Turn; 3] = {
    use crankie_core::Turn;
    [Turn::None, Turn::Clockwise, Turn::CounterClockwise]
};
