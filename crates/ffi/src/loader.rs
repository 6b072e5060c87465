//! Loading: the loader lists the files that it needs, and the host hands them over.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use crankie_assets::{FileKind, LoadError, Loader, Request};
use crankie_core::Image;

use crate::error::{Failure, attempt, succeeds};
use crate::pointers::{buffer, c_string, given, lend, text};
use crate::{CrankieBackdrop, CrankieImage};

/// A scene that is being loaded. It does no I/O of its own.
pub struct CrankieLoader {
    pub(crate) loading: Loader,
    unasked: std::vec::IntoIter<Request>,
    /// The strings that the host has been shown, which last as long as the loader.
    pub(crate) lent: Vec<CString>,
    has_external_images: bool,
}

impl CrankieLoader {
    pub(crate) fn lend(&mut self, text: &str) -> *const c_char {
        lend(&mut self.lent, text)
    }

    pub(crate) fn admit(&mut self, image: Option<Box<CrankieImage>>) -> Result<Image, Failure> {
        let CrankieImage(image) = *given(image, "image")?;
        self.has_external_images |= image.host_id().is_some();
        Ok(image)
    }
}

/// What a requested file is to the scene.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrankieFileKind {
    /// An atlas description.
    Atlas,
    /// An image or an atlas page.
    Image,
    /// A font file.
    Font,
    /// A layered file, a PVR page, a map, a tileset or a template. Answer with its bytes.
    Data,
}

/// A file that the loader needs.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrankieRequest {
    /// Its name, resolved against the scene's path. It lasts as long as the loader.
    pub path: *const c_char,
    /// What it is.
    pub kind: CrankieFileKind,
    /// Whether its colours are premultiplied already, for a host that decodes it.
    pub premultiplied: bool,
}

/// How far a load has come. The total grows as atlases name their pages.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CrankieProgress {
    /// Files dealt with.
    pub done: u32,
    /// Files known of so far.
    pub total: u32,
}

/// Loads a scene file, and all that it names, from disk. Free the result with `crankie_free`.
#[cfg(feature = "fs")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_load(path: *const c_char) -> Option<Box<CrankieBackdrop>> {
    attempt(|| {
        let path = unsafe { text(path, "path") }?;
        finish(|| {
            let mut loader = Loader::open(path)?;
            loader.read_files(|_| {});
            Ok(loader)
        })
    })
}

/// Starts a load from the bytes of a scene file. Its files are sought beside `path`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_loader_new(
    path: *const c_char,
    bytes: *const u8,
    length: usize,
) -> Option<Box<CrankieLoader>> {
    attempt(|| {
        let loading = unsafe { Loader::new(text(path, "path")?, buffer(bytes, length, "bytes")?) }?;
        Ok(Box::new(CrankieLoader {
            loading,
            unasked: Vec::new().into_iter(),
            lent: Vec::new(),
            has_external_images: false,
        }))
    })
}

/// Takes the next file that is needed, or returns false if there is none for now. Answer each
/// request, in any order; an answer may lead to more requests.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_loader_next_request(
    loader: Option<&mut CrankieLoader>,
    request: Option<&mut MaybeUninit<CrankieRequest>>,
) -> bool {
    attempt(|| {
        let (loader, request) = (given(loader, "loader")?, given(request, "request")?);
        if loader.unasked.len() == 0 {
            loader.unasked = loader.loading.requests().into_iter();
        }
        let Some(Request { path, kind, premultiplied, .. }) = loader.unasked.next() else {
            return Ok(false);
        };
        let kind = match kind {
            FileKind::Atlas => CrankieFileKind::Atlas,
            FileKind::Image => CrankieFileKind::Image,
            FileKind::Font => CrankieFileKind::Font,
            _ => CrankieFileKind::Data,
        };
        request.write(CrankieRequest { path: loader.lend(&path), kind, premultiplied });
        Ok(true)
    })
    .unwrap_or(false)
}

/// Answers a request with the file's bytes, which are copied. If they are unusable,
/// `crankie_loader_finish` says so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_loader_provide(
    loader: Option<&mut CrankieLoader>,
    path: *const c_char,
    bytes: *const u8,
    length: usize,
) -> bool {
    succeeds(|| {
        let (path, bytes) = unsafe { (text(path, "path")?, buffer(bytes, length, "bytes")?) };
        let loading = &mut given(loader, "loader")?.loading;
        #[cfg(feature = "pixels")]
        if !crate::room::has_room_for(bytes.len() as u64) {
            loading.fail(path, "there is not enough memory for a copy of it");
        }
        loading.provide(path, bytes);
        Ok(())
    })
}

/// Answers a request for an image with one that the host has decoded, and takes `image` over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_loader_provide_image(
    loader: Option<&mut CrankieLoader>,
    path: *const c_char,
    image: Option<Box<CrankieImage>>,
) -> bool {
    succeeds(|| {
        let (path, loader) = (unsafe { text(path, "path") }?, given(loader, "loader")?);
        let image = loader.admit(image)?;
        loader.loading.provide_image(path, image);
        Ok(())
    })
}

/// Answers a request for an animated image with the `count` frames that the host has decoded, each
/// the whole picture, and the `seconds` of each. It takes the frames over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_loader_provide_frames(
    loader: Option<&mut CrankieLoader>,
    path: *const c_char,
    frames: *mut Option<Box<CrankieImage>>,
    seconds: *const f64,
    count: u32,
) -> bool {
    succeeds(|| unsafe {
        given(frames.as_ref(), "frames")?;
        let taken: Vec<_> = (0..count as usize).map(|index| (*frames.add(index)).take()).collect();
        let (path, loader) = (text(path, "path")?, given(loader, "loader")?);
        given(seconds.as_ref(), "seconds")?;
        let timed = taken
            .into_iter()
            .enumerate()
            .map(|(index, frame)| Ok((loader.admit(frame)?.into(), *seconds.add(index))));
        let timed = timed.collect::<Result<_, Failure>>()?;
        loader.loading.provide_frames(path, timed);
        Ok(())
    })
}

/// Answers that there is no such file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_loader_missing(
    loader: Option<&mut CrankieLoader>,
    path: *const c_char,
) -> bool {
    succeeds(|| {
        given(loader, "loader")?.loading.missing(unsafe { text(path, "path") }?);
        Ok(())
    })
}

/// Answers that the file could not be read or decoded, and why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_loader_fail(
    loader: Option<&mut CrankieLoader>,
    path: *const c_char,
    reason: *const c_char,
) -> bool {
    succeeds(|| {
        let (path, reason) = unsafe { (text(path, "path")?, text(reason, "reason")?) };
        given(loader, "loader")?.loading.fail(path, reason);
        Ok(())
    })
}

/// Reads how many of the files are there.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_loader_progress(
    loader: Option<&CrankieLoader>,
    progress: Option<&mut MaybeUninit<CrankieProgress>>,
) -> bool {
    succeeds(|| {
        let files = given(loader, "loader")?.loading.progress();
        let (done, total) = (files.done as u32, files.total as u32);
        given(progress, "progress")?.write(CrankieProgress { done, total });
        Ok(())
    })
}

/// Decodes the art and builds the backdrop, or reports every file that is missing or unusable.
/// Either way it frees the loader. Free the result with `crankie_free`.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_loader_finish(
    loader: Option<Box<CrankieLoader>>,
) -> Option<Box<CrankieBackdrop>> {
    attempt(|| {
        let CrankieLoader { loading, has_external_images, .. } = *given(loader, "loader")?;
        let mut backdrop = finish(|| Ok(loading))?;
        backdrop.has_external_images = has_external_images;
        Ok(backdrop)
    })
}

/// Gives up a load. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_loader_free(loader: Option<Box<CrankieLoader>>) {
    drop(loader);
}

fn finish(
    read: impl FnOnce() -> Result<Loader, LoadError> + Send,
) -> Result<Box<CrankieBackdrop>, Failure> {
    let (scene, warnings) = decode(|| read()?.finish_with_warnings())?;
    let mut backdrop = CrankieBackdrop::new(scene)?;
    backdrop.warnings = warnings.iter().map(|warning| c_string(&warning.to_string())).collect();
    Ok(backdrop)
}

/// Runs `load` on threads that end with it, so that a host can unload the library.
#[cfg(feature = "parallel")]
fn decode<T: Send>(load: impl FnOnce() -> Result<T, LoadError> + Send) -> Result<T, Failure> {
    let mut threads = Vec::new();
    let pool = rayon::ThreadPoolBuilder::new().spawn_handler(|thread| {
        threads.push(std::thread::Builder::new().spawn(|| thread.run())?);
        Ok(())
    });
    let loaded = pool.build().map(|pool| pool.install(load));
    // A scope would not wait for the destructors of thread-locals, which are this library's code too.
    for thread in threads {
        let _ = thread.join();
    }
    let loaded = loaded
        .map_err(|error| Failure(format!("no thread could be started to decode on: {error}")))?;
    Ok(loaded?)
}

#[cfg(not(feature = "parallel"))]
fn decode<T>(load: impl FnOnce() -> Result<T, LoadError>) -> Result<T, Failure> {
    Ok(load()?)
}
