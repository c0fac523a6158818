//! Cases worked out from the rules.

use fairyland_grid::{Ground, Size, Square, Stop};
use fairyland_nurikabe::{
    Blame, Clue, Effort, Error, Hint, Puzzle, Rule, Shading, Verdict, ambiguity, blame, check,
    explain, hint, solve,
};
use pretty_assertions::assert_eq;

fn names(squares: &[Square]) -> String {
    squares.iter().map(Square::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_broken_rule_is_named_with_its_cells() {
    for (clues, work, rule, cells) in [
        ("1 . .", "~ . .", Rule::DrownedNumber, "a1"),
        ("1 . .\n. . .", "o ~ ~\n. ~ ~", Rule::Pool, "b1 b2 c1 c2"),
        (". 1 . .", "~ o ~ ~", Rule::DividedSea, "a1"),
        ("? . ?", "o o o", Rule::SharedIsland, "a1 b1 c1"),
        ("1 . . .", "o ~ . o", Rule::UnnumberedIsland, "d1"),
        ("2 . . .", "o o o .", Rule::IslandTooLarge, "a1 b1 c1"),
        ("3 . . .", "o . ~ .", Rule::IslandTooSmall, "a1 b1"),
    ] {
        let puzzle: Puzzle = clues.parse().unwrap();
        let found = check(&puzzle, &Shading::read(work, &puzzle).unwrap()).unwrap();
        let found: Vec<_> = found.iter().map(|it| (it.rule, names(&it.cells))).collect();
        assert_eq!(found, [(rule, cells.to_owned())]);
    }
}

#[test]
fn edge_cases_get_the_right_verdict() {
    for (text, verdict) in [
        (".", Verdict::Unique),
        (". .\n. .", Verdict::None),
        ("4 .\n. .", Verdict::Unique),
        ("5 .\n. .", Verdict::None),
        ("? ?", Verdict::None),
        ("? .", Verdict::Multiple),
        (". 1 .", Verdict::None),
    ] {
        assert_eq!(solve(&text.parse().unwrap(), &Stop::new()).verdict, verdict, "{text}");
    }
}

/// Clues on every other file and rank leave a lattice of water.
#[test]
fn large_grids_are_solved_and_explained() {
    for (width, height) in [(21, 25), (63, 21), (99, 99)] {
        let size = Size::new(width, height).unwrap();
        let is_clue = |at: &Square| at.file().is_multiple_of(2) && at.rank().is_multiple_of(2);
        let clue =
            |at: Square| if at.rank().is_multiple_of(4) { Clue::Unknown } else { Clue::Size(1) };
        let puzzle = Puzzle::new(size, size.squares().filter(is_clue).map(|at| (at, clue(at))));
        let explanation = explain(&puzzle.unwrap(), &Stop::new());
        let ground = |at| Some(if is_clue(&at) { Ground::Land } else { Ground::Water });
        assert_eq!(explanation.verdict, Verdict::Unique);
        assert_eq!(explanation.shading, Shading::from_fn(size, ground));
    }
}

#[test]
fn clues_are_blamed_for_their_numbers_or_their_places() {
    let blamed = |text: &str| match blame(&text.parse().unwrap(), Effort::Brief, &Stop::new()) {
        Some(Blame::Numbers(clues)) => format!("numbers {}", names(&clues)),
        other => format!("places {}", names(other.unwrap().clues())),
    };
    // The 3 can only turn the corner, which shuts in the water beside it.
    assert_eq!(blamed("3 . 1 . ?\n. . . . ."), "numbers a2");
    assert_eq!(blamed("1 . . .\n. . 2 3"), "places c1 d1");
    assert_eq!(blamed(". 1 . . .\n1 . . . 3\n. . . . ."), "places b3 a2");
}

#[test]
fn a_stopped_search_claims_nothing() {
    let (puzzle, stop): (Puzzle, _) = ("2 . .\n. . .\n. . 2".parse().unwrap(), Stop::new());
    stop.request();
    assert_eq!(solve(&puzzle, &stop).verdict, Verdict::Incomplete);
    assert_eq!(explain(&puzzle, &stop).verdict, Verdict::Incomplete);
    assert_eq!(
        hint(&puzzle, &Shading::from_fn(puzzle.size(), |_| None), &stop),
        Ok(Hint::Incomplete)
    );
    assert_eq!(ambiguity(&puzzle, Effort::Full, &stop), None);
    assert_eq!(blame(&puzzle, Effort::Full, &stop), None);
}

#[test]
fn clues_and_shadings_must_fit() {
    let (size, a1, c1) = (Size::new(2, 1).unwrap(), Square::new(0, 0), Square::new(2, 0));
    assert_eq!(Puzzle::new(size, [(c1, Clue::Unknown)]), Err(Error::OffGrid(c1)));
    assert_eq!(Puzzle::new(size, [(a1, Clue::Size(0))]), Err(Error::Number(a1)));
    assert_eq!(Puzzle::new(size, [(a1, Clue::Unknown); 2]), Err(Error::Crowded(a1)));
    let checked = check(&Puzzle::new(size, []).unwrap(), &Shading::from_fn(Size::CHESS, |_| None));
    assert!(
        matches!(checked, Err(Error::Mismatch { puzzle, shading: Size::CHESS, .. }) if puzzle == size)
    );
}
