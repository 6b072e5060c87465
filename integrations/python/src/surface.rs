//! The pixels of a pygame `Surface` or an array, borrowed for a draw.

use crankie_core::{Error, View};
use crankie_cpu::Target;
use pyo3::buffer::PyUntypedBuffer;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;

use crate::values::refusal;

/// Rows of four bytes a pixel, which stay in place while this is held.
pub struct Surface {
    buffer: PyUntypedBuffer,
    pub view: View,
    stride: usize,
    is_bgra: bool,
    /// Without alpha, the fourth byte means nothing.
    has_alpha: bool,
}

impl Surface {
    pub fn of(target: &Bound<'_, PyAny>) -> PyResult<Self> {
        match target.hasattr(intern!(target.py(), "get_masks"))? {
            true => Self::of_pygame(target),
            false => Self::of_array(target),
        }
    }

    fn of_pygame(surface: &Bound<'_, PyAny>) -> PyResult<Self> {
        let py = surface.py();
        let bytes: u8 = surface.call_method0(intern!(py, "get_bytesize"))?.extract()?;
        let masks: [i64; 4] = surface.call_method0(intern!(py, "get_masks"))?.extract()?;
        let places = masks.map(|mask| (mask as u32).to_ne_bytes().iter().position(|&b| b == 255));
        let (4, [Some(red @ (0 | 2)), Some(1), Some(0 | 2), alpha]) = (bytes, places) else {
            return Err(PyValueError::new_err(
                "the Surface must have 32 bits a pixel, in the order RGBA or BGRA; \
                 make it with `pygame.Surface(size, 0, 32)` or `convert_alpha()`",
            ));
        };
        let buffer = PyUntypedBuffer::get(&surface.call_method1(intern!(py, "get_view"), ("2",))?)?;
        let (&[width, height], &[4, stride], 4) =
            (buffer.shape(), buffer.strides(), buffer.item_size())
        else {
            return Err(PyValueError::new_err("the Surface does not hold its pixels in rows"));
        };
        let rows = Self::of_rows(buffer, [width, height], stride)?;
        Ok(Self { is_bgra: red == 2, has_alpha: alpha.is_some(), ..rows })
    }

    fn of_array(array: &Bound<'_, PyAny>) -> PyResult<Self> {
        let buffer = PyUntypedBuffer::get(array).map_err(|_| {
            PyTypeError::new_err("draw on a pygame Surface, or a height × width × 4 array of bytes")
        })?;
        let (&[height, width, 4], b"B") = (buffer.shape(), buffer.format().to_bytes()) else {
            return Err(PyValueError::new_err(format!(
                "the array must be height × width × 4, of uint8; this one is {:?}, of format {:?}",
                buffer.shape(),
                buffer.format()
            )));
        };
        let (&[stride, 4, 1], None) = (buffer.strides(), buffer.suboffsets()) else {
            return Err(PyValueError::new_err(NOT_IN_ROWS));
        };
        Self::of_rows(buffer, [width, height], stride)
    }

    fn of_rows(buffer: PyUntypedBuffer, size: [usize; 2], stride: isize) -> PyResult<Self> {
        if buffer.readonly() {
            return Err(PyValueError::new_err("the array is read-only"));
        }
        let [width, height] = size.map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        let view = View::new(width, height).map_err(refusal)?;
        let stride = usize::try_from(stride).ok().filter(|&stride| stride >= 4 * size[0]);
        let stride = stride.ok_or_else(|| PyValueError::new_err(NOT_IN_ROWS))?;
        Ok(Self { buffer, view, stride, is_bgra: false, has_alpha: true })
    }

    pub fn target(&mut self) -> Result<Target<'_>, Error> {
        let [width, height] = self.view.size().map(|side| side as usize);
        let length = self.stride * (height - 1) + 4 * width;
        // SAFETY: the buffer is writable, and its exporter keeps these rows alive and in place until
        // it is released. As with NumPy's own functions, the caller keeps other threads off them.
        #[expect(unsafe_code)]
        let bytes = unsafe { std::slice::from_raw_parts_mut(self.buffer.buf_ptr().cast(), length) };
        let target = Target::with_stride(bytes, self.view, self.stride)?;
        let target = if self.is_bgra { target.bgra() } else { target };
        Ok(if self.has_alpha { target.straight_alpha() } else { target })
    }
}

const NOT_IN_ROWS: &str = "the array's pixels must lie side by side, in rows from the top; \
                           draw on `numpy.ascontiguousarray(array)`";
