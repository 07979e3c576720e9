//! The model allows what the language allows, and no more.

use watched::model::{Fault, Outcome, check, check_with};
use watched::sync::atomic::Ordering::{self, Acquire, Relaxed, Release, SeqCst};
use watched::sync::atomic::{AtomicBool, AtomicI8, AtomicU32, fence};
use watched::{tally, thread};

fn store_buffering(store: Ordering, between: Option<Ordering>, load: Ordering) -> Outcome {
    check(move || {
        let [x, y] = [0, 0].map(AtomicU32::new);
        let side = |own: &AtomicU32, other: &AtomicU32| {
            own.store(1, store);
            between.into_iter().for_each(fence);
            other.load(load)
        };
        thread::scope(|scope| {
            let other = scope.spawn(|| side(&x, &y));
            assert!(side(&y, &x) + other.join().unwrap() > 0, "both read 0");
        });
    })
}

#[test]
fn only_seq_cst_on_both_sides_or_a_full_fence_forbids_store_buffering() {
    store_buffering(SeqCst, None, SeqCst).assert_sound();
    store_buffering(Relaxed, Some(SeqCst), Relaxed).assert_sound();
    for (store, load) in [(Release, Acquire), (Release, SeqCst), (SeqCst, Acquire)] {
        let Outcome::Bug(Fault::Panic, story) = store_buffering(store, None, load) else {
            panic!("{store:?} and {load:?} were accepted");
        };
        assert!(
            story.contains("both read 0") && story.contains("reads a stale 0"),
            "{story}"
        );
    }
}

#[test]
fn a_message_needs_release_and_acquire() {
    let pass = |store, load| {
        check(move || {
            let (data, ready) = (AtomicU32::new(0), AtomicBool::new(false));
            thread::scope(|scope| {
                scope.spawn(|| {
                    data.store(7, Relaxed);
                    ready.store(true, store);
                });
                while !ready.load(load) {}
                assert_eq!(data.load(Relaxed), 7);
            });
        })
    };
    pass(Release, Acquire).assert_sound();
    pass(SeqCst, SeqCst).assert_sound();
    assert_eq!(pass(Relaxed, Acquire).fault(), Some(Fault::Panic));
    assert_eq!(pass(Release, Relaxed).fault(), Some(Fault::Panic));
}

#[test]
fn seq_cst_readers_agree_on_the_order_of_independent_writes() {
    let iriw = |load| {
        check(move || {
            let [x, y] = [false; 2].map(AtomicBool::new);
            let sees_first = |a: &AtomicBool, b: &AtomicBool| a.load(load) && !b.load(load);
            thread::scope(|scope| {
                scope.spawn(|| x.store(true, SeqCst));
                scope.spawn(|| y.store(true, SeqCst));
                let other = scope.spawn(|| sees_first(&x, &y));
                assert!(!(sees_first(&y, &x) & other.join().unwrap()));
            });
        })
    };
    iriw(SeqCst).assert_sound();
    assert_eq!(iriw(Acquire).fault(), Some(Fault::Panic));
}

#[test]
fn a_load_is_also_tried_after_another_threads_load_and_store() {
    let outcome = check(|| {
        let x = AtomicU32::new(0);
        thread::scope(|scope| {
            scope.spawn(|| x.store(x.load(Relaxed) + 1, Relaxed));
            assert_eq!(x.load(Relaxed), 0);
        });
    });
    assert_eq!(outcome.fault(), Some(Fault::Panic));
}

#[test]
fn running_out_of_steps_is_not_a_bug() {
    let outcome = check_with(0, || {
        let x = AtomicU32::new(0);
        while x.fetch_add(1, Relaxed) < 100_000 {}
    });
    assert_eq!(outcome, Outcome::OutOfSteps);
}

#[test]
fn narrow_and_signed_atomics_wrap_as_stds_do() {
    let scenario = || {
        let x = AtomicI8::new(127);
        assert_eq!(x.fetch_add(1, Relaxed), 127);
        assert_eq!(x.compare_exchange(-128, -1, Relaxed, Relaxed), Ok(-128));
        assert_eq!(x.fetch_max(0, Relaxed), -1);
        assert_eq!(x.fetch_update(Relaxed, Relaxed, |_| None), Err(0));
    };
    scenario();
    check(scenario).assert_sound();
}

#[test]
fn a_tally_tells_test_and_set_from_test_and_test_and_set() {
    let writes_while_held = |lock: fn(&AtomicBool)| {
        let held = std::rc::Rc::new(AtomicBool::new(true));
        let holder = held.clone();
        let release = move || holder.store(false, Release);
        let ((), operations) = tally::while_waiting(1000, release, || lock(&held));
        operations.map(|all| all.iter().filter(|o| o.is_read_modify_write()).count())
    };
    assert_eq!(
        writes_while_held(|x| while x.swap(true, Acquire) {}),
        Some(1000)
    );
    assert_eq!(
        writes_while_held(|x| while x.load(Relaxed) || x.swap(true, Acquire) {}),
        Some(0)
    );
    assert_eq!(writes_while_held(|x| _ = x.swap(true, Acquire)), None);
}

#[test]
fn a_thread_that_repeats_itself_at_the_start_hides_no_later_bug() {
    let count_twice = |add_one: fn(&AtomicU32)| {
        check(move || {
            let count = AtomicU32::new(0);
            for _ in 0..8 {
                count.load(Relaxed);
            }
            thread::scope(|scope| {
                scope.spawn(|| add_one(&count));
                add_one(&count);
            });
            assert_eq!(count.load(Relaxed), 2);
        })
    };
    let racy = count_twice(|count| count.store(count.load(SeqCst) + 1, SeqCst));
    assert_eq!(racy.fault(), Some(Fault::Panic), "{racy:?}");
    let right = count_twice(|count| _ = count.fetch_add(1, Relaxed));
    assert!(matches!(right, Outcome::Sampled { .. }), "{right:?}");
}
