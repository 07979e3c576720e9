//! Two real threads, for a race on plain memory, which a model cannot see. They find one only by luck,
//! so they come after the models: a map whose race can be found for certain never gets here.

use std::sync::Barrier;
use std::thread;

use assignment_concurrent_map::Map;
use harness::Rng;
use harness::driver::Wrong;
use harness::probe::{Miss, Seen, finishes};

use super::cases::{self, Call};

const ROUNDS: usize = 20;

pub fn real_threads(rng: &mut Rng) -> Seen {
    let rounds = Vec::from_iter((0..ROUNDS).map(|_| cases::mixed(rng)));
    match finishes(move || rounds.iter().try_for_each(at_once))? {
        Ok(()) => Ok(format!(
            "Two real threads got the right replies, {ROUNDS} times."
        )),
        Err(Wrong(why)) => Err(Miss::Fail(format!(
            "{why} That was on two real threads. Look for shared memory that no lock or atomic guards."
        ))),
    }
}

fn at_once(scripts: &[Vec<Call>; 2]) -> Result<(), Wrong> {
    let (map, start) = (Map::new(), Barrier::new(2));
    let play = |index: usize| {
        start.wait();
        let (mut handle, calls) = (map.join(), &scripts[index]);
        let reply = |(&call, number)| cases::reply(&mut handle, call, number);
        let replies = Vec::from_iter(calls.iter().zip(1..).map(reply));
        cases::compare(index, calls, &replies)
    };
    thread::scope(|scope| {
        let other = scope.spawn(|| play(1));
        play(0).and(other.join().expect("a thread has panicked"))
    })
}
