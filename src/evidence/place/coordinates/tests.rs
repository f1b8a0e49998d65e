use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn points(text: &str) -> Vec<[f64; 2]> {
    let location = Location::read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    location
        .points
        .iter()
        .map(|point| [point.longitude, point.latitude])
        .collect()
}

#[test]
fn every_way_of_writing_a_point_gives_the_same_one() {
    for text in [
        "51°31'10\"N, 0°7'37\"W",
        "51º31’10’’N 0º7′37″W",
        " 51° 31' 10.00 \" N ,  0 ° 7'37. 0\" W",
        "N 51°31'10\" W 0°7'37\"",
        "0°7'37\"W 51°31'10\"N",
        "51 31 10 n 0 7 37 w",
        "51:31:10N/0:07:37W",
        "51°31'10,0\"N, 0°7'37,0\"W",
        "51°31'10\" -0°7'37\"",
        "51.519444, -0.126944",
        "(51.519444 −0.126944)",
        "51,519444 -0,126944",
        "51.519444°N 0.126944°W",
        "513110N 0000737W",
        "513110N0000737W",
        "N513110 W0000737",
        "0000737.0W 513110.0N",
        "POINT (-0.126944 51.519444)",
    ] {
        assert_eq!(points(text), [[-0.126944, 51.519444]], "{text}");
    }
}

#[test]
fn names_and_points_are_told_apart() {
    let text = "15 c France; Giza (29.98, 31.13)\nGhana 5°30'N, 2°30'W; Alaska (north; ?); Point Barrow; Room 52";
    let location = Location::read(text).unwrap();
    assert_eq!(
        location.areas,
        [
            "15 c France",
            "Giza",
            "Ghana",
            "Alaska (north; ?)",
            "Point Barrow",
            "Room 52"
        ]
    );
    assert_eq!(points(text), [[31.13, 29.98], [-2.5, 5.5]]);
}

#[test]
fn a_space_may_part_points_that_are_marked_as_such() {
    for text in [
        "29°30'N, 31°0'E 25°45'0.0\"N, 32°30'E",
        "29.5N 31E, 25.75N 32.5E",
        "Egypt 29.5, 31.0 25.75, 32.5",
        "(29.5, 31.0) (25.75, 32.5)",
        "2930N 03100E 2545N 03230E",
    ] {
        assert_eq!(points(text), [[31.0, 29.5], [32.5, 25.75]], "{text}");
    }
}

#[test]
fn a_faulty_point_is_refused_and_never_taken_for_a_name() {
    for text in [
        "95, 10",
        "10, 181",
        "51°61'N, 0°7'W",
        "51°31'N",
        "51°31'",
        "51.5",
        "51°N, 7°N",
        "-33 N, 5 E",
        "51°31'X, 0°7'W",
        "27,49; 77,67",
        "[31.2, 29.8]",
        "1, 2, 3",
        "296145N 0310803E",
        "123456E 234512N",
        "1.0, 2.0, 3.0, 4.0",
    ] {
        assert!(Location::read(text).is_err(), "{text}");
    }
}

#[test]
fn one_angle_may_have_a_decimal_comma() {
    assert_eq!(Axis::Latitude.read("27,49").unwrap(), 27.49);
    assert_eq!(Axis::Longitude.read("77°30' W").unwrap(), -77.5);
    assert_eq!(
        Axis::Latitude.read("95").unwrap_err().to_string(),
        "the latitude 95 is not between -90 and 90"
    );
    for text in ["77 E", "NaN", "(27.49)"] {
        assert!(Axis::Latitude.read(text).is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn decimal_degrees_read_back_exactly(latitude in -90.0..=90.0, longitude in -180.0..=180.0) {
        prop_assert_eq!(points(&format!("{latitude}, {longitude}")), [[longitude, latitude]]);
    }

    #[test]
    fn whatever_is_read_is_on_the_globe_and_its_wording_reads_back(text in "([0-9]{1,3}|[-°'\"NSEW ,.;()]|point|\\PC){0,14}") {
        if let Ok(Location { coordinates: Some(wording), points, .. }) = Location::read(&text) {
            prop_assert!(points.iter().all(|p| p.latitude.abs() <= 90.0 && p.longitude.abs() <= 180.0));
            prop_assert_eq!(Location::read(&wording).unwrap().points, points);
        }
    }
}

#[test]
fn decimals_with_letters_that_we_do_not_know_are_no_name() {
    assert!(Location::read("40.4 N, 3.7 O").is_err());
    assert_eq!(
        Location::read("Trench 4.2, layer 3.1").unwrap().areas.len(),
        1
    );
}
