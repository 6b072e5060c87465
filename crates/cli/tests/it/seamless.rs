//! `crankie seamless`.
