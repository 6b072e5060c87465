//! The C ABI, called as C calls it.

#![allow(unsafe_code)]

mod caller;
mod capped;
#[cfg(target_os = "linux")]
mod cmake;
mod compositor;
mod control;
mod guides;
mod header;
mod limits;
mod loading;
mod programs;
mod tessellator;
