//! Traces and plots.

use crate::{FLOOR, PLAYGROUND, number, parse, play};
use base64::prelude::{BASE64_STANDARD, Engine};
use surefoot::scenario::{Plot, Trace};

fn trace(text: &str) -> String {
    let mut trace = Trace::new(Vec::new()).unwrap();
    play(&parse(text)).iter().for_each(|state| trace.write(state).unwrap());
    String::from_utf8(trace.into_inner()).unwrap()
}

fn plot(text: &str) -> String {
    let scenario = parse(text);
    let mut plot = Plot::new(&scenario);
    play(&scenario).iter().for_each(|state| plot.record(state));
    plot.to_svg("<b>&")
}

/// The colours of the level's image, in a row across its middle.
fn middle_row(svg: &str) -> Vec<[u8; 3]> {
    let png = BASE64_STANDARD.decode(svg.split("base64,").nth(1).unwrap().split('"').next().unwrap()).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let image = reader.next_frame(&mut pixels).unwrap();
    pixels.chunks(image.line_size).nth(image.height as usize / 2).unwrap().as_chunks().0.to_vec()
}

#[test]
fn a_trace_has_signs_leading_zeros_and_seven_decimals() {
    let text = trace("ticks = 0\ncharacter = [{ position = [-0.000001, 999999.999999, -12.0625] }]");
    let row = "0,0,-0.0000010,999999.9999990,-12.0625000,0.0000000,0.0000000,0.0000000,airborne,0,1.8000002,walk";
    assert_eq!(text, format!("tick,character,x,y,z,vx,vy,vz,state,flags,height,mode\n{row}\n"));
}

#[test]
fn a_trace_parses_back_to_the_same_bits() {
    let (text, states) = (trace(PLAYGROUND), play(&parse(PLAYGROUND)));
    assert_eq!(text.lines().count(), 1 + 1201 * 14);
    for (row, character) in text.lines().skip(1).zip(states.iter().flat_map(|state| state.characters())) {
        let found: Vec<_> = row.split(',').skip(2).take(6).map(number).collect();
        assert_eq!(found, [character.position().to_array(), character.velocity().to_array()].concat());
    }
}

#[test]
fn names_in_a_plot_stay_text() {
    let svg = plot("ticks = 2\ncharacter = [{ name = \"<script>\\u0001\", position = [0, 0, 0] }]");
    assert!(svg.contains(">&lt;script&gt;\u{fffd}</text>") && svg.contains("<title>&lt;b&gt;&amp;</title>"));
}

#[test]
fn a_plot_of_nothing_has_only_finite_numbers() {
    for text in ["ticks = 0", "ticks = 0\ncharacter = [{ position = [1e6, -1e6, 1e6] }]"] {
        let svg = plot(text);
        let marks = svg.lines().filter(|line| !line.starts_with("<image"));
        assert_eq!(marks.filter(|line| line.contains("NaN") || line.contains("inf")).count(), 0, "{text}");
    }
}

#[test]
fn on_a_planet_height_is_from_its_centre() {
    let svg = plot(
        "ticks = 200\ncontroller.up = { away_from = [0, 0, 0] }\ncollider = [{ shape = 'sphere', radius = 5 }]\n\
         character = [{ position = [0, 5.01, 0], input = [{ tick = 0, forward = 1 }] }]",
    );
    assert!(svg.contains(">4.96</text>") && svg.contains(">5.06</text>"), "the height axis should be close about 5");
}

#[test]
fn a_roof_is_cut_away_and_a_pillar_is_not() {
    let room = format!("ticks = 5\ncharacter = [{{ position = [0, 0.01, 0] }}]\n{FLOOR}");
    let block = |size, position| format!("[[collider]]\nshape = 'box'\nsize = {size}\nposition = {position}\n");
    let with_pillar = room.clone() + &block("[2, 3, 2]", "[4, 1.5, 0]");
    let with_roof = with_pillar.clone() + &block("[80, 1, 80]", "[0, 4, 0]");
    let [room, with_pillar, with_roof] = [room, with_pillar, with_roof].map(|text| middle_row(&plot(&text)));
    assert!(with_pillar != room);
    assert!(with_roof == with_pillar);
}

#[test]
fn a_long_run_of_a_crowd_makes_a_bounded_plot() {
    let svg =
        plot("ticks = 900\ncontroller.collide_with_characters = false\nbots = [{ count = 300, position = [0, 0, 0] }]");
    assert!(svg.len() < 1_500_000 && svg.contains("250 more (44 not drawn)"), "{}", svg.len());
}
