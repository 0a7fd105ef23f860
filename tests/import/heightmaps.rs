use crate::samples::png;
use crate::{bounds, read, refusal};
use png::{BitDepth, ColorType};
use std::io::Cursor;
use surefoot::Form;
use surefoot::import::{self, Options, Warning};
use tiff::encoder::{TiffEncoder, TiffValue, colortype};
use tiff::tags::Tag;

fn heights(name: &str, bytes: &[u8], max_height: f64) -> Vec<f64> {
    let options = Options { cell_size: Some([1.0; 2]), max_height: Some(max_height), ..Options::default() };
    let imported = import::read_bytes(name, bytes, &options).unwrap();
    let Form::Heightfield(field) = imported.parts[0].shape.form() else { panic!("not a heightfield") };
    let places = (0..field.rows()).flat_map(|row| (0..field.columns()).map(move |column| (column, row)));
    places.map(|(column, row)| field.point(column, row).unwrap().y.to_f64()).collect()
}

#[test]
fn every_kind_of_png_gives_the_same_heights() {
    let grey = [0, 51, 255, 0];
    let repeated = |times: usize| grey.map(|value| vec![value; times]).concat();
    let images = [
        (ColorType::Grayscale, BitDepth::Four, vec![0x03, 0xF0]),
        (ColorType::Grayscale, BitDepth::Eight, repeated(1)),
        (ColorType::Grayscale, BitDepth::Sixteen, repeated(2)),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, grey.map(|value| [value, 99]).concat()),
        (ColorType::Rgb, BitDepth::Eight, repeated(3)),
        (ColorType::Rgba, BitDepth::Sixteen, repeated(8)),
        (ColorType::Indexed, BitDepth::Eight, vec![1, 2, 0, 1]),
    ];
    for (colour, depth, pixels) in images {
        assert_eq!(
            heights("a.PNG", &png([2, 2], colour, depth, &pixels), 10.0),
            [0.0, 2.0, 10.0, 0.0],
            "{colour:?} {depth:?}"
        );
    }
}

#[test]
fn colour_is_read_as_luma() {
    let image = png([2, 2], ColorType::Rgb, BitDepth::Eight, &[255, 0, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9]);
    assert_eq!(heights("a.png", &image, 255.0), [76.0, 150.0, 29.0, 9.0]);
}

#[test]
fn sixteen_bit_samples_keep_every_bit() {
    let samples = [236_u16, 257, 258, 1076];
    let image = png([2, 2], ColorType::Grayscale, BitDepth::Sixteen, &samples.map(u16::to_be_bytes).concat());
    assert_eq!(heights("a.png", &image, 65535.0), samples.map(f64::from));
    assert_eq!(heights("a.r16", &samples.map(u16::to_le_bytes).concat(), 65535.0), samples.map(f64::from));
}

#[test]
fn a_raw_file_is_square_unless_it_is_given_columns() {
    let options = |columns| Options {
        scale: Some(2.0),
        cell_size: Some([3.0, 5.0]),
        max_height: Some(7.0),
        columns: Some(columns),
        ..Options::default()
    };
    let imported = import::read_bytes("a.raw", &[255; 12], &options(3)).unwrap();
    assert_eq!((bounds(&imported), imported.warnings()), ([[0.0, 14.0, 0.0], [12.0, 14.0, 10.0]], vec![]));
    assert_eq!((imported.counts.samples, imported.counts.triangles), (6, 4));
    let ragged = import::read_bytes("a.raw", &[255; 12], &options(4)).unwrap_err();
    assert_eq!(ragged.to_string(), "a.raw: 12 bytes are not whole rows of 4 samples");
    let cause = "12 bytes are not a square of samples: the file is cut short, or needs `columns`";
    assert_eq!(refusal("a.raw", [255; 12]), format!("a.raw: {cause}"));
}

#[test]
fn a_heightmap_with_no_options_says_what_it_assumed() {
    let imported = read("a.r16", [255; 18]);
    let assumed = |option, value| Warning::AssumedSize { option, value };
    assert_eq!(imported.warnings(), [assumed("cell_size", 1.0), assumed("max_height", 32.0)]);
    assert_eq!(bounds(&imported)[1], [2.0, 32.0, 2.0]);
}

#[test]
fn big_endian_terrain_is_refused() {
    for rise in [5, 37, 201] {
        let slope = |bytes: fn(u16) -> [u8; 2]| (0..256).flat_map(|index| bytes(index * rise)).collect::<Vec<u8>>();
        assert!(refusal("a.r16", slope(u16::to_be_bytes)).contains("are big-endian"), "{rise}");
        assert!(!read("a.r16", slope(u16::to_le_bytes)).warnings().contains(&Warning::ByteOrder), "{rise}");
    }
}

#[test]
fn little_endian_samples_that_resemble_big_endian_ones_still_load() {
    let terraces = (0..256).map(|index| [0x0000, 0xC001, 0x4002, 0xF003][index / 64]);
    let scaled_from_8_bits = (0..256).map(|index| index << 8 | 0x80);
    for samples in [terraces.collect::<Vec<u16>>(), scaled_from_8_bits.collect()] {
        let bytes: Vec<u8> = samples.into_iter().flat_map(u16::to_le_bytes).collect();
        assert!(read("a.r16", bytes).warnings().contains(&Warning::ByteOrder));
    }
}

#[test]
fn a_png_that_claims_a_vast_size_is_refused_from_its_header() {
    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 100_000, 100_000).write_header().unwrap());
    let cause = "the heightfield is 100000 × 100000 samples, but each side must be from 2 to 8193";
    assert_eq!(refusal("a.png", header), format!("a.png: {cause}"));
}

/// A 2 × 2 TIFF, with `no_data` as the value that marks a missing sample.
fn encode_tiff<Colour: colortype::ColorType>(pixels: &[Colour::Inner], no_data: &str) -> Vec<u8>
where
    [Colour::Inner]: TiffValue,
{
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = encoder.new_image::<Colour>(2, 2).unwrap();
    image.encoder().write_tag(Tag::GdalNodata, no_data).unwrap();
    image.write_data(pixels).unwrap();
    bytes.into_inner()
}

#[test]
fn every_kind_of_tiff_gives_the_same_heights() {
    let images = [
        encode_tiff::<colortype::Gray8>(&[0, 51, 255, 0], ""),
        encode_tiff::<colortype::Gray16>(&[0, 13_107, 65_535, 0], ""),
        encode_tiff::<colortype::RGBA8>(&[0, 51, 255, 0].map(|grey| [grey, grey, grey, 9]).concat(), ""),
        encode_tiff::<colortype::Gray32Float>(&[0.0, 0.2, 1.0, 0.0], ""),
        encode_tiff::<colortype::Gray64Float>(&[0.0, 0.2, 1.0, 0.0], "-9999"),
    ];
    for image in images {
        assert_eq!(heights("a.TIF", &image, 10.0), [0.0, 2.0, 10.0, 0.0]);
    }
}

#[test]
fn a_compressed_big_endian_tiff_equals_the_raw_floats() {
    let expected = heights("a.r32", include_bytes!("../../replays/sources/crater.r32"), 50.0);
    assert_eq!((expected.len(), expected[0]), (81, 25.0));
    assert_eq!(heights("a.tiff", include_bytes!("../../replays/sources/crater.tif"), 50.0), expected);
}

#[test]
fn samples_beyond_the_normalised_range_are_heights() {
    let floats = [-20.0_f32, 0.0, 130.0, 7.0].map(f32::to_le_bytes).concat();
    for (name, bytes) in [("a.r32", floats), ("a.tif", encode_tiff::<colortype::GrayI16>(&[-20, 0, 130, 7], ""))] {
        let imported = read(name, &bytes);
        assert_eq!(bounds(&imported), [[0.0, -20.0, 0.0], [1.0, 130.0, 1.0]]);
        assert_eq!(imported.warnings()[0], Warning::AssumedSize { option: "cell_size", value: 1.0 });
        let error = import::read_bytes(name, &bytes, &Options { max_height: Some(9.0), ..Options::default() });
        assert!(error.unwrap_err().to_string().contains("`max_height` does not apply: a sample is -20"));
    }
}

#[test]
fn missing_or_big_endian_float_samples_are_refused() {
    let missing = "the sample at column 1, row 0 has no data; fill the gaps before importing";
    assert_eq!(refusal("a.r32", [0.5, f32::NAN, 0.5, 0.5].map(f32::to_le_bytes).concat()), format!("a.r32: {missing}"));
    assert_eq!(
        refusal("a.tif", encode_tiff::<colortype::GrayI16>(&[3, -99, 4, 5], "-99")),
        format!("a.tif: {missing}")
    );
    assert!(refusal("a.r32", [0.0, 0.25, 1.0, 0.5_f32].map(f32::to_be_bytes).concat()).contains("are big-endian"));
}
