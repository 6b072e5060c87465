//! A TrueType font in which every character is one box, so that pictures of text have known values.

/// The em is 1,000 units: 800 above the baseline and 200 below. Each of `characters`, which are in
/// order, advances by `advance`, and is a box of that width and `height` on the baseline.
pub fn tiny_font(characters: &str, advance: i32, height: i32) -> Vec<u8> {
    let mut cmap = words(&[0, 1, 3, 10, 0, 12, 12, 0]);
    let count = characters.chars().count() as u32;
    cmap.extend([16 + 12 * count, 0, count].map(u32::to_be_bytes).concat());
    for character in characters.chars().map(u32::from) {
        cmap.extend([character, character, 1].map(u32::to_be_bytes).concat());
    }
    let outline = [
        words(&[1, 0, 0, advance, height, 3, 0]),
        vec![1; 4],
        words(&[0, 0, advance, 0, 0, height, 0, -height]),
    ]
    .concat();
    let name = words(&[0, 2, 30, 3, 1, 0x409, 1, 2, 0, 3, 1, 0x409, 6, 2, 0, 'T' as i32]);
    let head = [words(&[1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000]), vec![0; 34]].concat();
    let hhea = [words(&[1, 0, 800, -200]), vec![0; 26], words(&[2])].concat();
    let tables = [
        (b"cmap", cmap),
        (b"glyf", outline.clone()),
        (b"head", head),
        (b"hhea", hhea),
        (b"hmtx", words(&[advance, 0, advance, 0])),
        (b"loca", words(&[0, 0, outline.len() as i32 / 2])),
        (b"maxp", [words(&[1, 0, 2, 4, 1]), vec![0; 22]].concat()),
        (b"name", name),
    ];

    let mut directory = words(&[1, 0, tables.len() as i32, 128, 3, 0]);
    let mut body = Vec::new();
    for (tag, table) in &tables {
        let offset = 12 + 16 * tables.len() + body.len();
        directory.extend(*tag);
        directory.extend([0, offset as u32, table.len() as u32].map(u32::to_be_bytes).concat());
        body.extend(table);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    [directory, body].concat()
}

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_be_bytes()).collect()
}
