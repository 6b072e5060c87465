//! The limits that JavaScript must keep before a module sees the data. The package's build calls
//! these functions to write them out as constants, and then leaves them out of the modules.

use crankie_core::limits;

macro_rules! export_limits {
    ($($function:ident: $limit:ident),* $(,)?) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $function() -> f64 {
            limits::$limit as f64
        }
    )*};
}

export_limits! {
    crankie_limit_side: SIDE,
    crankie_limit_frames: FRAMES,
    crankie_limit_scene_bytes: SCENE_BYTES,
    crankie_limit_description_bytes: DESCRIPTION_BYTES,
    crankie_limit_pixel_bytes: PIXEL_BYTES,
    crankie_limit_file_bytes: FILE_BYTES,
}
