use super::*;

fn strings(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| name.to_string()).collect()
}

fn place(countries: &[&str], areas: &[&str], game_regions: &[&str]) -> Placement {
    Gazetteer::default().place(&strings(countries), &strings(areas), &strings(game_regions))
}

fn lies_in(placement: &Placement, region: &str) -> bool {
    placement.lies_in(&Gazetteer::default().region(region))
}

#[test]
fn bundled_areas_are_sound_and_no_name_means_two_things() {
    let faults: Vec<_> = bundled().iter().flat_map(Area::faults).collect();
    assert_eq!(faults, [""; 0]);
    let mut seen = std::collections::HashSet::new();
    for name in Gazetteer::default().names() {
        assert!(seen.insert(fold(name)) || name == "Antarctica", "{name}");
    }
}

#[test]
fn a_records_own_place_overrules_its_games() {
    let cyprus = place(&["CY"], &[], &["Northern Africa"]);
    assert_eq!(
        (&cyprus.regions[..], cyprus.inferred),
        (&["Western Asia", "Asia"][..], false)
    );
    assert!(!lies_in(&cyprus, "Africa") && lies_in(&cyprus, "Middle East"));
    assert!(!place(&[], &["Mesopotamia"], &["Northern Africa"]).inferred);
}

#[test]
fn the_games_regions_are_a_last_resort_and_marked() {
    let lost = place(
        &[],
        &["Atlantis"],
        &["Southeastern Asia", "Northern Africa"],
    );
    assert_eq!(
        lost.regions,
        ["South-eastern Asia", "Northern Africa", "Asia", "Africa"]
    );
    assert!(lost.inferred && lies_in(&lost, "atlantis"));
    assert_eq!(place(&[], &[], &[]), Placement::default());
}

#[test]
fn a_region_is_an_area_a_country_a_subregion_or_a_continent() {
    let india = place(&[], &["Ancient India"], &[]);
    for name in [
        "ancient india",
        "India",
        "IN",
        "in",
        "South Asia",
        "Southern Asia",
        "Asia",
    ] {
        assert!(lies_in(&india, name), "{name}");
    }
    for name in ["Bengal", "Sri Lanka", "Western Asia", "Europe"] {
        assert!(!lies_in(&india, name), "{name}");
    }
    assert!(lies_in(&place(&[], &["Kouyunjik (?)"], &[]), "Nineveh"));
}

#[test]
fn qualified_names_are_placed_by_their_widest_part() {
    for (name, countries) in [
        ("Ur (city - archaic) (?)", &["IQ"][..]),
        ("Iraq, South", &["IQ"]),
        ("Thebes (Upper Egypt - archaic)", &["EG"]),
        ("Thebes, Greece", &["GR"]),
        ("India (pre-1947)", &["IN"]),
        ("South Sudan (?)", &["SS"]),
        ("Northern Ireland", &["GB"]),
        ("Paris, Texas", &[]),
        ("Athens, GA", &[]),
        ("New Mexico", &[]),
        ("USA, Georgia", &["US"]),
        ("United States > Georgia > Athens", &["US"]),
        ("Georgia, USA", &["US"]),
        ("Tbilisi, Georgia", &["GE"]),
        ("Canada, London", &["CA"]),
        ("Africa, Egypt, Deir el-Bahri", &["EG"]),
        ("Peru, Indiana", &[]),
        ("China (uncertain)", &["CN"]),
        ("China (find-spot not recorded)", &["CN"]),
        ("probably northern China", &["CN"]),
        ("Theben, Ägypten", &["EG"]),
        ("England (Liverpool or Bristol)", &["GB"]),
    ] {
        assert_eq!(place(&[], &[name], &[]).countries, countries, "{name}");
    }
}

#[test]
fn a_users_areas_add_to_the_bundled_and_overrule_them() {
    let area = |name: &str, within| Area {
        name: name.into(),
        aliases: Vec::new(),
        within: strings(within),
        ..Area::default()
    };
    let gazetteer = Gazetteer::new(vec![
        area("Gandhara", &["Pakistan", "AF"]),
        area("Hydra", &["DZ"]),
    ]);
    let placement = gazetteer.place(&[], &strings(&["Gandhāra", "Hydra"]), &[]);
    assert_eq!(placement.countries, ["PK", "AF", "DZ"]);
    assert!(area("Gandhara", &["Pakstan"]).faults()[0].contains("did you mean `Pakistan`"));
}

fn point(latitude: f64, longitude: f64) -> Point {
    Point {
        latitude,
        longitude,
    }
}

#[test]
fn every_area_and_country_has_a_centre_that_lies_in_it() {
    let gazetteer = Gazetteer::default();
    let areas = bundled().iter().map(|area| area.name.as_str());
    // The borders that we have leave out Antarctica.
    let countries = world::COUNTRIES
        .iter()
        .map(|country| country.code)
        .filter(|&code| code != "AQ");
    let mut astray = Vec::new();
    for name in areas.chain(countries) {
        let centre = gazetteer.centre(name);
        let countries = crate::evidence::place::countries_of(centre.as_slice());
        let within = gazetteer.within(name);
        if !countries
            .iter()
            .filter_map(|code| modern(code))
            .any(|code| within.contains(&code))
        {
            astray.push((name, countries));
        }
    }
    assert_eq!(astray, []);
    assert_eq!(
        bundled_extents().len(),
        bundled().len() + world::COUNTRIES.len() - 1
    );
    for (name, extent) in bundled_extents() {
        assert_eq!(extent.faults(), [""; 0], "{name}");
        let centre = extent.centre().unwrap();
        assert!(
            extent.bounds().is_none_or(|bounds| bounds.contains(centre)),
            "{name}"
        );
    }
}

#[test]
fn outlines_hold_the_sites_that_historians_put_in_them() {
    let sites = [
        ("Ur", 30.96, 46.10, "Mesopotamia"),
        ("Nineveh", 36.36, 43.15, "Mesopotamia"),
        ("Mari", 34.55, 40.89, "Mesopotamia"),
        ("Tell Halaf", 36.83, 40.04, "Mesopotamia"),
        ("Susa", 32.19, 48.26, ""),
        ("Megiddo", 32.59, 35.18, "Levant"),
        ("Ugarit", 35.60, 35.78, "Levant"),
        ("Petra", 30.33, 35.44, "Levant"),
        ("Enkomi", 35.16, 33.88, ""),
        ("Hattusa", 40.02, 34.62, "Anatolia"),
        ("Ephesus", 37.94, 27.34, "Anatolia"),
        ("Samos", 37.69, 26.94, ""),
        ("Edirne", 41.68, 26.56, ""),
        ("Meroë", 16.94, 33.75, "Nubia"),
        ("Buhen", 21.92, 31.29, "Nubia"),
        ("Thebes", 25.72, 32.61, ""),
        ("Teotihuacan", 19.69, -98.84, "Mesoamerica"),
        ("Copán", 14.84, -89.14, "Mesoamerica"),
        ("Paquimé", 30.37, -107.95, ""),
        ("Vindolanda", 54.99, -2.36, "England"),
        ("Dover", 51.13, 1.32, "England"),
        ("Chester", 53.19, -2.89, "England"),
        ("Caerleon", 51.61, -2.96, ""),
        ("Jedburgh", 55.48, -2.55, ""),
        ("Calais", 50.95, 1.86, ""),
    ];
    let gazetteer = Gazetteer::default();
    for name in [
        "Mesopotamia",
        "Levant",
        "Anatolia",
        "Nubia",
        "Mesoamerica",
        "England",
    ] {
        let extent = gazetteer.extent(&fold(name)).unwrap();
        for (site, north, east, home) in sites {
            let is_inside = extent.bounds().unwrap().contains(point(north, east));
            assert_eq!(is_inside, home == name, "{site} in {name}");
        }
    }
}

#[test]
fn a_name_is_mapped_at_its_narrowest_part_and_never_at_a_namesake() {
    let gazetteer = Gazetteer::default();
    let centre = |name| gazetteer.centre(name);
    assert_eq!(centre("London (England)"), centre("London"));
    assert_eq!(centre("Iraq, Ur"), centre("Ur"));
    assert_eq!(centre("USA, Paris"), centre("US"));
    assert_eq!((centre("Paris, Texas"), centre("Africa")), (None, None));
}

#[test]
fn a_point_outside_its_stated_country_is_doubted_with_the_likely_slip() {
    let doubt = |area, north, east| {
        let stated = Gazetteer::default().stated(&strings(&[area]));
        stated.doubt(&[point(north, east)]).unwrap_or_default()
    };
    assert!(doubt("Italy", 12.49, 41.9).contains("look swapped; write 41.9, 12.49"));
    assert!(doubt("Mexico", 19.4, 99.1).contains("longitude seems to have the wrong sign"));
    assert!(doubt("Italy", 48.85, 2.35).contains("lies in France, not in Italy"));
    // Near a border, and beyond an area's heartland, a point may well be right.
    assert_eq!(doubt("Germany", 48.58, 7.75), "");
    assert_eq!(doubt("Mesopotamia", 37.2, 40.7), "");
    assert_eq!(doubt("Italy", 41.9, 12.49), "");
}
