//! The formats that go through ffmpeg, decoded again.

use std::io::Cursor;
use std::time::Duration;

use image::AnimationDecoder;
use image::codecs::webp::WebPDecoder;

use crate::sandbox::{POSTS, RAINBOW, Sandbox, mean_difference, succeed};

fn probe(sandbox: &Sandbox, name: &str, entries: &str) -> String {
    let arguments =
        format!("-v error -count_frames -show_entries stream={entries} -of csv=p=0 {name}");
    String::from_utf8(succeed(&mut sandbox.program("ffprobe", &arguments)).stdout)
        .unwrap()
        .trim()
        .into()
}

fn decode(sandbox: &Sandbox, input: &str) -> Vec<u8> {
    let arguments = format!(
        "-v error {input} -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgba -"
    );
    succeed(&mut sandbox.program("ffmpeg", &arguments)).stdout
}

#[test]
#[ignore = "needs ffmpeg"]
fn video_is_tagged_and_keeps_its_colours() {
    let sandbox = Sandbox::new(RAINBOW);
    for (name, codec) in [("a.mp4", "h264"), ("a.webm", "vp9")] {
        sandbox.render(&format!("--frames 12 --fps 30000/1001 --quality 100 -o {name}"));
        let entries = "codec_name,pix_fmt,color_range,color_space,color_transfer,color_primaries,r_frame_rate,nb_read_frames";
        assert_eq!(
            probe(&sandbox, name, entries),
            format!("{codec},yuv420p,tv,bt709,iec61966-2-1,bt709,30000/1001,12")
        );
        assert!(
            mean_difference(&decode(&sandbox, &format!("-i {name}")), &sandbox.raw("--frames 12"))
                < 1.5
        );
    }
    let file = sandbox.read("a.mp4");
    let place = |atom: &[u8]| file.windows(4).position(|bytes| bytes == atom).unwrap();
    assert!(place(b"moov") < place(b"mdat"), "a browser can start before it has the whole file");
}

#[test]
#[ignore = "needs ffmpeg"]
fn odd_sizes_get_no_border_and_mp4_shows_alpha_over_black() {
    let sandbox = Sandbox::new("[[layer]]\ncolor = '#ff804080'");
    for (size, even) in [("33x17", "34,18"), ("1x1", "2,2"), ("32x17", "32,18")] {
        assert!(
            sandbox
                .render(&format!("--size {size} --frames 2 -o a.mp4"))
                .contains(&even.replace(',', "x"))
        );
        assert_eq!(probe(&sandbox, "a.mp4", "width,height"), even);
        assert!(
            decode(&sandbox, "-i a.mp4")
                .chunks(4)
                .all(|pixel| mean_difference(pixel, &[128, 64, 32, 255]) < 2.0)
        );
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn webm_keeps_alpha_and_odd_sizes() {
    let sandbox = Sandbox::new(&POSTS.replace("#204080", "#20408060"));
    sandbox.render("--size 65x33 --frames 5 --quality 100 -o a.webm");
    let alpha = |frames: Vec<u8>| frames.into_iter().skip(3).step_by(4).collect::<Vec<_>>();
    let [decoded, raw] =
        [decode(&sandbox, "-c:v libvpx-vp9 -i a.webm"), sandbox.raw("--size 65x33 --frames 5")]
            .map(alpha);
    assert!(mean_difference(&decoded, &raw) < 1.0);
}

#[test]
#[ignore = "needs ffmpeg"]
fn webp_keeps_time_and_few_colours_exactly() {
    let clear = POSTS.replace("#204080", "transparent");
    for (scene, tolerance) in [(POSTS, 0.3), (&clear, 0.3), (RAINBOW, 3.0)] {
        let sandbox = Sandbox::new(scene);
        sandbox.render("--fps 20 --duration 1 -o a.webp");
        let frames = WebPDecoder::new(Cursor::new(sandbox.read("a.webp")))
            .unwrap()
            .into_frames()
            .collect_frames()
            .unwrap();
        assert_eq!(
            frames.iter().map(|frame| Duration::from(frame.delay())).sum::<Duration>(),
            Duration::from_secs(1)
        );
        // The encoder joins frames that it takes for alike.
        let times = |frame: &image::Frame| Duration::from(frame.delay()).as_millis() as usize / 50;
        let shown = frames.iter().flat_map(|frame| std::iter::repeat_n(frame, times(frame)));
        let pixels = shown.flat_map(|frame| frame.buffer().pixels());
        let pixels: Vec<u8> =
            pixels.flat_map(|pixel| if pixel[3] == 0 { [0; 4] } else { pixel.0 }).collect();
        assert!(mean_difference(&pixels, &sandbox.raw("--fps 20 --duration 1")) < tolerance);
    }
}
