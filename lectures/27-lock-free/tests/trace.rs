//! Holds the chapter's stepper, `traces/aba.json`, to what the real free list does, and tests the
//! other things that the chapter shows.

use std::process::Command;
use std::time::Duration;

use harness::testing::assert_committed;
use harness::testing::assert_refused;
use lecture_27_lock_free::aba::{CAPACITY, Moment, Run, play};
use lecture_27_lock_free::contenders::{ALLOCATORS, STACKS};
use lecture_27_lock_free::free_list::FreeList;
use lecture_27_lock_free::linearise::check;
use lecture_27_lock_free::specs::Free;
use lecture_27_lock_free::tagged::Tagged;
use lecture_27_lock_free::trials::{breaks, churn, urgent};
use serde_json::{Value, json};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/traces/aba.json");

fn list(slots: &[u16], between: &str) -> String {
    match slots {
        [] => "none".into(),
        _ => Vec::from_iter(slots.iter().map(u16::to_string)).join(between),
    }
}

fn step(moment: &Moment, is_tagged: bool) -> Value {
    let tag = |tag: u64| {
        if is_tagged {
            tag.to_string()
        } else {
            "none".into()
        }
    };
    let [slow, quick] = moment.owned.each_ref().map(|slots| list(slots, ", "));
    let [first, seen_tag, second] = moment.plans[0].map_or_else(Default::default, |plan| {
        [
            plan.seen.first.to_string(),
            tag(plan.seen.tag),
            plan.second.to_string(),
        ]
    });
    let shared = [
        moment.head.first.to_string(),
        tag(moment.head.tag),
        list(&moment.free, " → "),
    ];
    let says = moment.says.replace('\'', "’");
    json!({"says": says, "values": [shared, [first, seen_tag, second, slow], [quick]]})
}

fn scenario(title: &str, run: Run, is_tagged: bool) -> Value {
    let parts = json!([
        {"title": "The free list", "fields": ["First", "Tag", "Free slots"], "wide": true},
        {"title": "Thread 0", "fields": ["Saw first", "Saw tag", "Saw second", "Owns"]},
        {"title": "Thread 1", "fields": ["Owns"]},
    ]);
    let steps = Vec::from_iter(run.moments.iter().map(|moment| step(moment, is_tagged)));
    json!({"title": title, "parts": parts, "steps": steps})
}

fn trace() -> Value {
    json!({
        "schema": 1,
        "caption": "The lecture’s own free list, with three widths of tag. Each new value is marked.",
        "scenarios": [
            scenario("No tag", play::<0>(0), false),
            scenario("48 bits", play::<48>(0), true),
            scenario("2 bits, and four takes", play::<2>(2), true),
        ],
    })
}

#[test]
fn the_committed_trace_is_what_the_free_list_does() {
    assert_committed(FILE, trace());
}

#[test]
fn a_tag_fails_just_when_the_takes_bring_it_round() {
    let fails = |run: Run| check(&run.history, Free::all(CAPACITY)).is_err();
    for laps in 0..12 {
        let takes = 2 + laps;
        assert!(fails(play::<0>(laps)));
        assert_eq!(fails(play::<2>(laps)), takes % 4 == 0, "{takes} takes");
        assert!(!fails(play::<48>(laps)));
    }
}

#[test]
fn sixteen_bits_are_fooled_by_65536_takes() {
    let list = Tagged::<16>::full(CAPACITY);
    let stalled = list.look().unwrap();
    let [first, kept] = [list.take(), list.take()].map(Option::unwrap);
    list.give(first);
    (2..65_536).for_each(|_| list.give(list.take().unwrap()));
    assert!(list.commit(stalled));
    assert_eq!(list.take(), Some(kept));
}

#[test]
fn a_take_can_lose_for_ever_but_only_to_takes_that_win() {
    let list: Tagged = Tagged::full(CAPACITY);
    for _ in 0..1000 {
        let unlucky = list.look().unwrap();
        list.give(list.take().unwrap());
        assert!(!list.commit(unlucky));
    }
    assert!(list.commit(list.look().unwrap()));
}

struct AlwaysSlotZero;

impl FreeList for AlwaysSlotZero {
    fn full(_: u16) -> Self {
        Self
    }

    fn take(&self) -> Option<u16> {
        Some(0)
    }

    fn give(&self, _: u16) {}
}

#[test]
fn the_trials_run_and_can_tell_a_broken_list() {
    for (name, make) in ALLOCATORS.into_iter().chain(STACKS) {
        churn(&*make(), 2, 100, 1);
        let times = urgent(&*make(), 1, 3);
        assert!(times.len() == 3 && times.is_sorted(), "{name}");
    }
    assert!(breaks::<AlwaysSlotZero>(2, Duration::from_secs(600)));
    assert!(!breaks::<Tagged>(2, Duration::from_millis(20)));
}

#[cfg(unix)]
#[test]
fn a_frozen_thread_blocks_the_locked_slab_and_not_the_lock_free_one() {
    use lecture_27_lock_free::contenders::slab;
    use lecture_27_lock_free::{free_list::Locked, freeze::blocked};
    // With ten minutes of patience, only a thread that really is stuck counts as blocked.
    assert_eq!(blocked(slab::<Tagged>(), 20, 600_000).unwrap(), 0);
    // Not every freeze lands inside the lock, so try until one does.
    assert!((0..1000).any(|_| blocked(slab::<Locked>(), 1, 200).unwrap() == 1));
}

#[test]
fn a_bad_argument_gets_one_line_and_exit_code_2() {
    let (aba, churn) = (
        env!("CARGO_BIN_EXE_slab-aba"),
        env!("CARGO_BIN_EXE_slab-churn"),
    );
    let mistakes = [
        (aba, ""),
        (aba, "7"),
        (aba, "0 --laps 1001"),
        (churn, "nothing 1 1"),
        (churn, "locked 0 1"),
        (churn, "locked 2 999999999"),
    ];
    for (program, args) in mistakes {
        let output = Command::new(program)
            .args(args.split_whitespace())
            .output()
            .unwrap();
        assert_refused(&output, "error: ");
    }
}
