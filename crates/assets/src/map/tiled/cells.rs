//! The cells of a tile layer, in each of Tiled's encodings. They stay encoded until the layer is used.

use std::fmt;
use std::io::Read;

use flate2::bufread::{GzDecoder, ZlibDecoder};
use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};

/// A rectangle of cells. A finite map's layer is one.
#[derive(serde::Deserialize)]
pub(crate) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

pub(crate) enum Data {
    Numbers(Vec<u32>),
    Csv(String),
    Base64(String),
}

impl Chunk {
    /// The global tile ids, row by row. The caller has bounded the chunk's size.
    pub fn decode(&self, compression: &str) -> Result<Vec<u32>, String> {
        let count = self.width as usize * self.height as usize;
        let cells = match &self.data {
            Data::Numbers(numbers) => numbers.clone(),
            Data::Csv(text) => {
                let fields = text.split(',').map(str::trim).filter(|field| !field.is_empty());
                let number = |field: &str| {
                    field.parse().map_err(|_| format!("`{field:.20}` is no tile's number"))
                };
                fields.map(number).collect::<Result<_, _>>()?
            }
            Data::Base64(text) => {
                let bytes = data_url::forgiving_base64::decode_to_vec(text.as_bytes());
                let bytes =
                    unzipped(&bytes.map_err(|_| "they are not base64")?, compression, 4 * count)?;
                bytes.as_chunks().0.iter().map(|gid| u32::from_le_bytes(*gid)).collect()
            }
        };
        match cells.len() == count {
            true => Ok(cells),
            false => Err(format!("they do not fill {}×{} exactly", self.width, self.height)),
        }
    }
}

/// At most a little more than `length` bytes.
fn unzipped(bytes: &[u8], compression: &str, length: usize) -> Result<Vec<u8>, String> {
    let stream: Box<dyn Read> = match compression {
        "" => Box::new(bytes),
        "zlib" => Box::new(ZlibDecoder::new(bytes)),
        "gzip" => Box::new(GzDecoder::new(bytes)),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(bytes).map_err(|error| error.to_string())?,
        ),
        _ => return Err(format!("the compression `{compression:.20}` is unknown")),
    };
    let mut unzipped = Vec::new();
    stream.take(length as u64 + 4).read_to_end(&mut unzipped).map_err(|error| error.to_string())?;
    Ok(unzipped)
}

/// By hand, because an untagged enum would first copy every number into a tree of values.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of tiles, or base64")
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Base64(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Data, A::Error> {
        std::iter::from_fn(|| seq.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Data::Numbers)
    }
}
