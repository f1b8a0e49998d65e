use super::*;
use crate::rules::faults::Faults;

fn compile(settings: &str) -> Result<Board, Vec<(String, String)>> {
    let mut faults = Faults::default();
    let board = Board::compile(&toml::from_str(settings).unwrap(), &mut faults);
    board
        .filter(|_| faults.is_empty())
        .ok_or(faults.into_list())
}

fn board(settings: &str) -> Board {
    compile(settings).unwrap()
}

fn has_line(board: &Board, names: &str) -> bool {
    let reads = |line: &Line| {
        let places = line.places.iter().copied();
        board.names(places.clone()) == names || board.names(places.rev()) == names
    };
    board.lines().iter().any(reads)
}

const ALQUERQUE: &str = "shape = 'points'\nfiles = 5\nranks = 5\ndiagonals = 'alquerque'\n";

#[test]
fn a_step_through_the_centre_comes_out_opposite() {
    let rings = board("shape = 'rings'\nfiles = 10\nranks = 4\ncrossing = 'any'");
    let from = rings.cell("a4").unwrap();
    let beyond = [-1, 0, 1].map(|across| rings.step(from, across, 1).unwrap().0);
    assert_eq!(rings.names(beyond), "e4 f4 g4");
    assert_eq!(
        rings.step(from, -1, 0),
        Some((rings.cell("j4").unwrap(), false))
    );
}

#[test]
fn a_run_turns_corners_but_crosses_no_hole() {
    let grid = board("files = 3\nranks = 3\nmissing = 'b2'");
    assert_eq!(
        grid.names(grid.cells("a1-c1-c3 a3").unwrap()),
        "a1 b1 c1 c2 c3 a3"
    );
    assert!(grid.cells("a1-c3").is_err() && grid.cells("a1-b3").is_err());
}

#[test]
fn a_cross_has_four_arms_and_one_middle() {
    let cross = board("shape = 'cross'\nfiles = 3\nranks = 8");
    assert_eq!(cross.size(), 97);
    assert_eq!(cross.name(cross.hub.unwrap().0), "j10");
    let tip = cross.cell("j1").unwrap();
    assert_eq!(
        cross.names((1..4).map(|turns| cross.turned(tip, turns).unwrap())),
        "s10 j19 a10"
    );
}

#[test]
fn a_board_past_the_limit_is_refused() {
    assert_eq!(board("files = 20\nranks = 20").size(), MOST_PLACES);
    assert!(compile("files = 21\nranks = 20").is_err());
    assert!(compile("files = 255\nranks = 255").is_err());
}

#[test]
fn each_pattern_has_the_places_links_and_lines_counted_on_paper() {
    let triangles = |sides: &str| format!("{ALQUERQUE}triangles = [{sides}]");
    for (settings, counts) in [
        (ALQUERQUE, (25, 56, 16)),
        (&triangles("'top', 'bottom'"), (37, 76, 20)),
        (
            &triangles("'top', 'bottom', 'left', 'right', 'corners'"),
            (73, 136, 32),
        ),
        (
            "shape = 'points'\nfiles = 5\nranks = 5\ndiagonals = 'crossed'",
            (41, 104, 24),
        ),
        (
            "shape = 'points'\nfiles = 9\nranks = 10\nriver = 5",
            (90, 154, 26),
        ),
        ("shape = 'squares'\nranks = 3", (24, 32, 16)),
        ("shape = 'squares'\nranks = 3\ncentre = true", (25, 36, 14)),
        (
            "shape = 'wheel'\nfiles = 6\nranks = 3\ncentre = true",
            (19, 36, 6),
        ),
        ("shape = 'star'\nfiles = 5", (10, 15, 5)),
        ("files = 8\nranks = 8", (64, 0, 0)),
    ] {
        let board = board(settings);
        assert_eq!(
            (board.size(), board.links().len(), board.lines().len()),
            counts,
            "{settings}"
        );
    }
}

#[test]
fn a_line_carries_on_into_a_triangle_and_across_a_hub() {
    let soldiers = board(&format!("{ALQUERQUE}triangles = ['top', 'bottom']"));
    assert!(has_line(&soldiers, "a5 b6 c7 d8 e9") && has_line(&soldiers, "a1 c1 e1"));
    let wheel = board("shape = 'wheel'\nfiles = 6\nranks = 2\ncentre = true");
    assert!(has_line(&wheel, "a1 a2 o d2 d1"));
    assert!(wheel.cell("a3").is_err());
}

#[test]
fn a_listed_line_passes_through_every_place_on_its_way() {
    let listed = board(
        "shape = 'listed'\ncells = 'a1 c1'\npoints = { p1 = [2, 4], p2 = [1.33, 2], p3 = [2.67, 2] }\n\
         lines = ['a1-p1-c1']\ncurves = ['a1 p2 p3 c1 a1']",
    );
    assert!(has_line(&listed, "a1 p2 p1") && has_line(&listed, "p1 p3 c1"));
    assert_eq!(listed.links().len(), 6);
}

#[test]
fn a_region_takes_rectangles_and_other_regions() {
    let morris = board("shape = 'squares'\nranks = 3\nregions.inner = 'c3-e5'");
    let places = morris.region("inner a1-g1").unwrap();
    assert_eq!(
        morris.names(places.iter()),
        "a1 d1 g1 c3 d3 e3 c4 e4 c5 d5 e5"
    );
    assert!(morris.region("iner").unwrap_err().contains("inner"));
    assert!(morris.region("b1").is_err() && morris.region("b1-c1").is_err());
}

#[test]
fn a_mistake_in_a_listed_board_is_named_at_its_setting() {
    let listed = "shape = 'listed'\ncells = 'a1 c1'\n";
    for (rest, setting, why) in [
        ("lines = ['a1-c1', 'a1-c2']", "board.lines.1", "`c2` is no"),
        ("lines = ['a1']", "board.lines.0", "two different places"),
        ("curves = ['a1 c1']", "board.curves.0", "three places"),
        (
            "lines = ['a1-c1']\npoints.b1 = [2, 1.2]",
            "board.points.b1",
            "no line passes",
        ),
        ("points.p1 = [1, 1.1]", "board.points.p1", "too near to a1"),
        (
            "points.apex = [2, 2]",
            "board.points.apex",
            "small letter and a number",
        ),
        ("points.p1 = [nan, 2]", "board.points.p1", "a position is"),
        (
            "diagonals = 'alquerque'",
            "board.diagonals",
            "only the shape",
        ),
    ] {
        let faults = compile(&format!("{listed}{rest}")).unwrap_err();
        assert!(
            faults[0].0 == setting && faults[0].1.contains(why),
            "{faults:?}"
        );
    }
}
