//! Errors show the file, the place and what was meant.

use crate::fixtures::*;

fn message(name: &str, text: &str) -> String {
    refusal(&[(name, text.as_bytes()), ("a.png", &png("ab"))])
}

#[test]
fn a_misspelt_key_is_marked_and_corrected() {
    assert_eq!(
        message("s.toml", "[[layer]]\nimage = 'a.png'\n  velocty = [1, 0]\n"),
        "s.toml:3:3: unknown key `velocty`; did you mean `velocity`?\n  \
         3 |   velocty = [1, 0]\n    |   ^^^^^^^"
    );
    assert_eq!(
        message("s.json", "{\"layer\": [\n  {\"velocty\": [1, 0]}\n]}"),
        "s.json:2:4: unknown key `velocty`; did you mean `velocity`?\n  \
         2 |   {\"velocty\": [1, 0]}\n    |    ^^^^^^^^^"
    );
}

#[test]
fn misspelt_values_and_names_are_corrected() {
    for (text, expected) in [
        ("filter = 'neerest'", "s.toml:1:10: unknown value `neerest`; did you mean `nearest`?"),
        ("fit = 'zzzzzzzz'", "the values here are `cover`, `contain`"),
        ("[[layers]]", "did you mean `layer`?"),
        ("[[layer]]\nrepeat = 'bothe'", "did you mean `both`?"),
        ("[[layer]]\nscale = 'widht'", "did you mean `width`?"),
        ("[[layer]]\nanchor = 'bottom_left'", "did you mean `bottom-left`?"),
        (
            "sprites.spark.image = 'a.png'\n[[layer]]\nimages = ['spark', 'sprak']",
            "s.toml:3:20: there is no sprite or image `sprak`; did you mean `spark`?",
        ),
    ] {
        assert_says(&message("s.toml", text), expected);
    }
}

#[test]
fn a_refused_value_is_found_again_in_the_text() {
    for (name, text, place) in [
        ("s.toml", "[[layer]]\ncolor = 'red'\n[[layer]]\nimage = 'a.png'\nopacity = 7.5", "5:11"),
        ("s.toml", "[sprites.'a b']\nimage = 'a.png'\nrect = [0, 0, 9, 9]", "3:8"),
        ("s.toml", "size = [1, 1]\n\n[[layer]]\nname = 'empty'", "3:1"),
        ("s.toml", "layer = [{ name = '天空', image = 'a.png', scale = nan }]", "1:50"),
        ("s.json", r#"{"layer": [{"color": "red"}, {"image": "a.png", "opacity": 7.5}]}"#, "1:60"),
        ("s.json", r#"{"sprites": {"s": {"rect": [0, 0, 9, 9], "image": "a.png"}}}"#, "1:28"),
        ("s.json", "{\"layer\": [{\"color\": \"red\"},\n {\"name\": \"empty\"}]}", "2:2"),
        ("s.json", r#"{"layer": [{"images": ["a.png", "b.png"]}]}"#, "1:33"),
        ("s.json", r#"{"layer": [{"opacity": "half"}]}"#, "1:24"),
        ("s.json", r#"{"layer": [{"opacity": 1,}]}"#, "1:26"),
    ] {
        assert_says(&message(name, text), &format!("{name}:{place}: "));
    }
}

#[test]
fn a_backslash_that_was_read_as_an_escape_is_explained() {
    for (name, text) in [
        ("s.toml", r#"layer = [{ image = "art\sky.png" }]"#),
        ("s.toml", r#"layer = [{ image = "art\trees.png" }]"#),
        ("s.toml", r#"layer = [{ image = "C:\Users\a.png" }]"#),
        ("s.json", r#"{"layer": [{"image": "art\sky.png"}]}"#),
    ] {
        assert_says(&message(name, text), "write / in place of \\");
    }
}

#[test]
fn text_in_a_legacy_encoding_is_refused_where_it_matters() {
    let message = refusal(&[("s.toml", b"[[layer]]\ntext = 'caf\xe9'")]);
    assert_says(&message, "s.toml:2:12: this is not UTF-8 text");
}

#[test]
fn a_long_line_is_shortened_around_the_place() {
    let padding = r#"{"color": "red"},"#.repeat(200);
    let message = message("s.json", &format!(r#"{{"layer": [{padding}{{"imge": 1}},{padding}]}}"#));
    assert!(message.len() < 300, "{message}");
    assert_says(&message, "\"imge\"");
}

#[test]
fn a_list_that_is_too_long_is_refused() {
    for (text, expected) in [
        (
            "[[layer]]\nimage = 'a.png'\nvelocity = [0,5, 10]",
            "3:18: this list takes only 2 numbers",
        ),
        ("[sprites.s]\nimage = 'a.png'\nrect = [0, 0, 1, 1, 1]", "3:21: this list takes only 4"),
        ("size = [1, 2, 'three']", "1:15: this list takes only 2"),
    ] {
        assert_says(&message("s.toml", text), expected);
    }
    assert_says(&message("s.json", r#"{"size": [1, 2, 3]}"#), "expected nothing more here");
}

#[test]
fn common_slips_are_put_in_plain_words() {
    for (name, text, expected) in [
        ("s.toml", " \r\n", "s.toml: the file is empty"),
        ("s.toml", "[layer]\ncolor = 'red'", "a layer starts with [[layer]]"),
        ("s.toml", "[[layer]]\nopacity = '50%'", "found string \"50%\", expected a number"),
        ("s.json", "{ // the sky\n}", "s.json:1:3: JSON has no comments"),
        ("s.json", "[]", "a JSON scene starts with {"),
    ] {
        assert_says(&message(name, text), expected);
    }
    assert_says(&refusal(&[("a.png", &png("a"))]), "this is an image, not a scene");
    let commented = [("s.toml", &b"atlases = ['a.json']"[..]), ("a.json", b"// packed\n{}")];
    assert_says(&refusal(&commented), "a.json:1:1: JSON has no comments");
}

#[test]
fn pasted_look_alikes_are_named() {
    for (name, text, expected) in [
        ("s.toml", "[[layer]]\nimage =\u{a0}'a.png'", "2:8: this is a no-break space (U+00A0)"),
        ("s.toml", "[[layer]]\n\u{3000}image = 'a.png'", "2:1: this is a full-width space"),
        (
            "s.toml",
            "# 天，地\nsize = [640，360]",
            "2:12: this is a full-width comma (U+FF0C); type `,`",
        ),
        (
            "s.toml",
            "layer = [{ text = '天，地'， font_size = 9 }]",
            "1:24: this is a full-width comma",
        ),
        ("s.toml", "[[layer]]\nimage = “a.png”", "2:9: this is a curly quotation mark"),
        ("s.toml", "[[layer]]\nimage = \"a.png”", "2:15: this is a curly quotation mark"),
        ("s.json", "{\"size\":\u{a0}[1, 2]}", "1:9: this is a no-break space"),
        ("s.json", "{\"size\"：[1, 2]}", "1:8: this is a full-width colon"),
        ("s.json", "{＂size＂: [1, 2]}", "1:2: this is a full-width quotation mark"),
        ("s.toml", "[[layer]]\ntext = '''\n“a”，'''\nbad = 1", "4:1: unknown key"),
    ] {
        assert_says(&message(name, text), expected);
    }
}

#[test]
fn a_sprite_is_not_suggested_for_its_own_missing_file() {
    for text in ["sprites.kelp.image = 'kelp.png'", "sprites.kelp.frames = ['kelp1']"] {
        assert!(!message("s.toml", text).contains("did you mean"), "{text}");
    }
}
