use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::Deserialize;

use super::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Sample {
    Text(String),
    Numbers(Vec<u64>),
    Floats {
        near: Option<f32>,
        far: Vec<(u8, f64)>,
    },
    Named(BTreeMap<String, f32>),
}

fn samples() -> impl Strategy<Value = Sample> {
    prop_oneof![
        "(frog|ж| ){0,200}".prop_map(Sample::Text),
        prop::collection::vec(0..300u64, 0..500).prop_map(Sample::Numbers),
        (-1e9..1e9f32, -1e9..1e9f64).prop_map(|(near, far)| Sample::Floats {
            near: Some(near),
            far: vec![(1, far); 20]
        }),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn values_come_back_whole_and_within_their_size(sample in samples()) {
        let bytes = encode(&sample);
        prop_assert!(bytes.len() <= size_of(&sample) + OVERHEAD);
        prop_assert_eq!(decode(&bytes, Limit::Packet), Ok(sample));
    }

    #[test]
    fn cut_or_padded_bytes_are_refused(sample in samples(), cut: prop::sample::Index) {
        let mut bytes = encode(&sample);
        prop_assert!(decode::<Sample>(&bytes[..cut.index(bytes.len())], Limit::Packet).is_err());
        bytes.push(0);
        prop_assert!(decode::<Sample>(&bytes, Limit::Packet).is_err());
    }

    #[test]
    fn damaged_bytes_are_refused_or_stay_within_the_limit(
        sample in samples(),
        damage: [(prop::sample::Index, u8); 3],
    ) {
        let mut bytes = encode(&sample);
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        if let Ok(value) = decode::<Sample>(&bytes, Limit::Packet) {
            prop_assert!(size_of(&value) <= Limit::Packet.bytes());
        }
    }
}

#[test]
fn repetitive_values_are_packed() {
    assert!(encode(&"lily pad ".repeat(100)).len() < 50);
}

#[test]
fn a_claimed_length_is_not_believed() {
    let claim = |format| {
        let mut bytes = vec![format];
        append(&(1u64 << 40), &mut bytes);
        bytes
    };
    for limit in [Limit::Packet, Limit::File] {
        let plain = decode::<String>(&claim(PLAIN), limit);
        let packed = decode::<String>(&claim(PACKED), limit);
        assert_eq!([plain, packed], [const { Err(DecodeError::TooLarge) }; 2]);
        assert!(decode::<Vec<u64>>(&claim(PLAIN), limit).is_err());
    }
}

#[test]
fn a_value_fits_its_limit_exactly() {
    let length_prefix = 3;
    let mut numbers = vec![0u64; Limit::Packet.bytes() - length_prefix];
    assert_eq!(
        decode(&encode(&numbers), Limit::Packet).as_ref(),
        Ok(&numbers)
    );
    numbers.push(0);
    let bytes = encode(&numbers);
    assert_eq!(
        decode::<Vec<u64>>(&bytes, Limit::Packet),
        Err(DecodeError::TooLarge)
    );
    assert_eq!(decode(&bytes, Limit::Message), Ok(numbers));
}

#[test]
fn numbers_that_are_not_finite_are_refused_wherever_they_hide() {
    for sample in [
        Sample::Floats {
            near: Some(f32::NAN),
            far: vec![],
        },
        Sample::Floats {
            near: None,
            far: vec![(0, 1.0), (0, f64::INFINITY)],
        },
        Sample::Named([("depth".into(), f32::NEG_INFINITY)].into()),
    ] {
        let decoded = decode::<Sample>(&encode(&sample), Limit::Packet);
        assert_eq!(decoded, Err(DecodeError::NotFinite));
    }
}

#[test]
fn a_field_of_any_length_can_be_skipped() {
    for length in [0, 1, 249, 250, 251, 252, 70_000] {
        let bytes = Writer::encode(|writer| {
            writer.field(300, |body| (0..length).for_each(|_| body.put(&7u8)));
            writer.put_field(1, "newt");
        });
        let second = Reader::decode(&bytes, Limit::Message, |mut reader| {
            assert_eq!(reader.field()?.unwrap().0, 300);
            reader.field()?.unwrap().1.take::<String>()
        });
        assert_eq!(second.unwrap(), "newt");
    }
}

#[test]
fn short_integers_come_back_and_overlong_ones_are_refused() {
    let numbers = [0, 1, -1, 63, -64, 64, 8191, -8193, 65_535, -65_536];
    let bytes = Writer::plain(|writer| {
        writer.small_numbers(&numbers);
        numbers.iter().for_each(|number| writer.signed(*number));
    });
    let (mut reader, mut small) = (Reader::plain(&bytes), numbers.map(|_| 7));
    reader.small_numbers(&mut small).unwrap();
    assert_eq!(small, numbers);
    for number in numbers {
        let before = reader.rest().len();
        assert_eq!(reader.signed(), Ok(number));
        assert!(before - reader.rest().len() <= signed_size(number.unsigned_abs()));
    }
    let too_large = Err(DecodeError::TooLarge);
    assert_eq!(Reader::plain(&[0; 9]).small_numbers(&mut small), too_large);
    assert_eq!(
        Reader::plain(&[0xff; 12]).varint::<u64>().map(drop),
        too_large
    );
    assert_eq!(
        Reader::plain(&[0xff, 2]).varint::<u8>().map(drop),
        too_large
    );
}

#[test]
fn a_reader_tells_an_unknown_variant_from_damage() {
    let known = |bytes| Reader::decode(bytes, Limit::Packet, |reader| reader.known::<Sample>());
    assert_eq!(known(&[PLAIN, 4, 1, 2, 3]), Ok(None));
    assert!(known(&[PLAIN, 0, 9, b'a']).is_err());
}
