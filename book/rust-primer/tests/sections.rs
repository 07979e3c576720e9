//! Each listing does what the primer says, in the primer's order.

use harness::Rng;
use primer_rust::enums::{Outcome, points};
use primer_rust::errors::{BadTime, change, parse_time};
use primer_rust::numbers::{average, planned_time, wide_average};
use primer_rust::structs::Team;
use primer_rust::traits::faster;
use primer_rust::{closures, iterators, maps, ownership, sequences};

fn team(name: &str, laps: &[u32]) -> Team {
    let mut team = Team::new(name.to_owned());
    for &lap in laps {
        team.add_lap(lap);
    }
    team
}

#[test]
fn only_the_first_lap_has_a_standing_start() {
    assert_eq!([0, 1, 4].map(planned_time), [0, 75, 285]);
}

#[cfg(debug_assertions)]
#[test]
#[should_panic(expected = "attempt to add with overflow")]
fn an_overflow_panics_in_a_debug_build() {
    average(100, 100);
}

#[cfg(not(debug_assertions))]
#[test]
fn an_overflow_wraps_in_a_release_build() {
    assert_eq!(average(100, 100), -28);
}

#[test]
fn widening_first_is_right_for_every_pair() {
    assert_eq!(average(10, 20), 15);
    for a in i8::MIN..=i8::MAX {
        for b in i8::MIN..=i8::MAX {
            assert_eq!(wide_average(a, b), a.midpoint(b), "{a} and {b}");
        }
    }
}

#[test]
fn the_loop_and_the_iterator_keep_the_same_laps() {
    for quick_laps in [sequences::quick_laps, iterators::quick_laps] {
        assert_eq!(quick_laps(&[75, 70, 72, 68], 72), [70, 68]);
        assert_eq!(quick_laps(&[], 72), []);
    }
}

#[test]
fn a_label_pads_its_seconds() {
    assert_eq!(sequences::label("North", 185), "North 3:05");
}

#[test]
fn a_clone_does_not_see_later_changes() {
    let (before, after) = ownership::before_and_after();
    assert_eq!(before, [75, 70, 72]);
    assert_eq!(after, [75, 75, 77]);
}

#[test]
fn a_team_adds_up_its_laps() {
    let mut team = Team::new("North".to_owned());
    team.add_lap(75);
    team.add_lap(70);
    assert_eq!(team.total(), 145, "the total of {team:?}");
}

#[test]
fn the_first_arm_that_fits_wins() {
    assert_eq!(points(Outcome::Finished(299)), 10);
    assert_eq!(points(Outcome::Finished(300)), 5);
    assert_eq!(points(Outcome::Absent), 0);
    let retired = [0, 2, 9].map(|laps| points(Outcome::Retired { laps }));
    assert_eq!(retired, [0, 2, 3]);
}

#[test]
fn a_missing_lap_gives_none() {
    assert_eq!(change(&[75, 70], 0, 1), Some(-5));
    assert_eq!(change(&[75, 70], 2, 1), None);
    assert_eq!(change(&[75, 70], 0, 2), None);
}

#[test]
fn a_bad_time_says_what_is_wrong() {
    let bad = |text: &str| Err(BadTime::BadNumber(text.to_owned()));
    assert_eq!(parse_time("1:15"), Ok(75));
    assert_eq!(parse_time("75"), Err(BadTime::NoColon));
    assert_eq!(parse_time("1:60"), bad("60"));
    assert_eq!(parse_time("one:two"), bad("one"));
}

#[test]
fn a_random_time_is_read_back_unless_it_is_damaged() {
    let mut rng = Rng::new(1);
    for _ in 0..1_000 {
        let seconds = rng.below(3_600) as u32;
        let mut text = format!("{}:{:02}", seconds / 60, seconds % 60);
        assert_eq!(parse_time(&text), Ok(seconds));
        let stray = [':', '-', ' ', 'é'][rng.below(4)];
        text.insert(rng.below(text.len() + 1), stray);
        assert!(parse_time(&text).is_err(), "{text:?}");
    }
}

#[test]
fn a_closure_sees_the_variables_around_it() {
    let mut laps = [75, 68, 71];
    closures::closest_first(&mut laps, 70);
    assert_eq!(laps, [71, 68, 75]);
    let limit = 72;
    closures::adjust_all(&mut laps, |lap| lap.min(limit));
    assert_eq!(laps, [71, 68, 72]);
}

#[test]
fn one_generic_function_serves_two_types() {
    assert_eq!(faster(75, 70), 70);
    let north = || team("North", &[75, 70]);
    assert_eq!(faster(north(), team("South", &[72, 72])).name, "South");
    assert_eq!(faster(north(), team("South", &[72, 73])).name, "North");
}

#[test]
fn zip_stops_with_the_shorter_side() {
    assert_eq!(iterators::laps_won(&[70, 72, 75, 60], &[71, 72, 74]), 1);
}

#[test]
fn collecting_stops_at_the_first_error() {
    assert_eq!(iterators::parse_times("1:15,1:10"), Ok(vec![75, 70]));
    assert_eq!(iterators::parse_times("1:15,70,a:b"), Err(BadTime::NoColon));
}

#[test]
fn an_iterator_is_lazy() {
    assert_eq!(iterators::first_large_square(), (Some(64), 8));
}

#[test]
fn wins_are_counted_by_team() {
    let wins = maps::count_wins(&["North", "South", "North"]);
    assert_eq!((wins["North"], wins["South"], wins.len()), (2, 1, 2));
}

#[test]
fn types_have_the_sizes_that_the_primer_gives() {
    let word = size_of::<usize>();
    assert_eq!(size_of::<Vec<u32>>(), 3 * word);
    assert_eq!(size_of::<&[u32]>(), 2 * word);
    assert_eq!(size_of::<Outcome>(), 8);
    assert_eq!(size_of::<Option<&u32>>(), word);
}
