//! Two handles share a map, and each has keys of its own. They take turns, a call at a time, so that
//! a map with a race gets the same verdict in every run.

use std::collections::HashMap;
use std::{io, thread};

use assignment_concurrent_map::{Handle, Map};
use harness::Rng;
use harness::driver::{Generate, Reader, Writer, Wrong, same_items};

use super::overtaken;

pub const ALL: &[(&str, Generate)] = &[
    ("mixed", |rng, input| write(input, mixed(rng))),
    ("mostly-reads", |rng, input| {
        write(input, scripts(rng, 50_000, 1, |rng, _| rng.u64()))
    }),
    // No calls at all stands for the scene of `overtaken.rs`.
    ("overtaken", |_, input| write(input, Default::default())),
];

const KEYS: usize = 300;
const GET: u64 = 0;
const INSERT: u64 = 1;
const REMOVE: u64 = 2;

/// What to do, and to which key. An insert's value is the call's number, from 1.
pub type Call = [u64; 2];

fn awkward_key(rng: &mut Rng, index: usize) -> u64 {
    let small = index as u64 / 4;
    [small, u64::MAX - small, small << 50, rng.u64()][index % 4]
}

pub fn mixed(rng: &mut Rng) -> [Vec<Call>; 2] {
    scripts(rng, 6000, 40, awkward_key)
}

fn scripts(
    rng: &mut Rng,
    calls: usize,
    percent_writes: usize,
    key: fn(&mut Rng, usize) -> u64,
) -> [Vec<Call>; 2] {
    [0, 1].map(|handle| {
        let keys = Vec::from_iter((0..KEYS).map(|index| key(rng, index) << 1 | handle));
        let call = |number: usize| match number {
            ..KEYS => [INSERT, keys[number]],
            _ if number % 100 >= percent_writes => [GET, keys[rng.below(KEYS)]],
            _ => [[INSERT, INSERT, REMOVE][number % 3], keys[rng.below(KEYS)]],
        };
        (0..calls).map(call).collect()
    })
}

fn write(input: &mut Writer, scripts: [Vec<Call>; 2]) -> io::Result<()> {
    scripts.iter().try_for_each(|calls| input.items(calls))
}

/// A get's reply is its value or 0, and a change's is 1 if the key was there.
pub fn reply(handle: &mut Handle<u64>, [what, key]: Call, number: u64) -> u64 {
    if number.is_multiple_of(64) {
        handle.rest();
    }
    match what {
        GET => handle.get(key, |value| *value).unwrap_or(0),
        INSERT => handle.insert(key, number).into(),
        _ => handle.remove(key).into(),
    }
}

fn in_turns(scripts: &[Vec<Call>; 2]) -> [Vec<u64>; 2] {
    let map = Map::new();
    let (mut first, mut second) = (map.join(), map.join());
    let calls = scripts[0].iter().zip(&scripts[1]).zip(1..);
    let replies = calls.map(|((&ours, &theirs), number)| {
        let ours = reply(&mut first, ours, number);
        (ours, reply(&mut second, theirs, number))
    });
    let replies: (Vec<u64>, Vec<u64>) = replies.unzip();
    replies.into()
}

pub fn run(input: &mut Reader, answer: &mut Writer) -> io::Result<()> {
    let scripts: [Vec<Call>; 2] = [input.items()?, input.items()?];
    if scripts[0].is_empty() {
        return answer.number(overtaken::wrong_replies());
    }
    // In a program of one thread, the allocator would leave out its locked instructions.
    let player = thread::spawn(move || in_turns(&scripts));
    let replies = player.join().expect("a thread has panicked");
    replies.iter().try_for_each(|replies| answer.items(replies))
}

pub fn judge(input: &mut Reader, answer: &mut Reader) -> Result<(), Wrong> {
    for handle in 0..2 {
        let calls: Vec<Call> = input.items()?;
        if calls.is_empty() {
            return match answer.number()? {
                0 => Ok(()),
                wrong => Err(Wrong(format!(
                    "{wrong} gets that were overtaken missed a key that was there throughout, or \
                     gave another key's value."
                ))),
            };
        }
        compare(handle, &calls, &answer.items()?)?;
    }
    Ok(())
}

pub fn compare(handle: usize, calls: &[Call], replies: &[u64]) -> Result<(), Wrong> {
    let mut oracle = HashMap::new();
    let reply = |(&[what, key], number): (&Call, u64)| match what {
        GET => oracle.get(&key).copied().unwrap_or(0),
        INSERT => oracle.insert(key, number).is_some().into(),
        _ => oracle.remove(&key).is_some().into(),
    };
    let expected = Vec::from_iter(calls.iter().zip(1..).map(reply));
    same_items(replies, &expected, |index| {
        let ([what, key], number) = (calls[index], index + 1);
        let name = ["get", "insert", "remove"][what as usize];
        format!("handle {handle}'s call {number}, `{name}({key:#x})`, where 0 means no value")
    })
}
