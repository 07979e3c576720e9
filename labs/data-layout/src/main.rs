//! The driver, through which the grader runs your code. It is not yours to edit.
//!
//! An input is a set of parcels and a list of rounds. In each round one parcel arrives somewhere,
//! a van's load is asked for, and one whole record is looked up.

use std::io;
use std::process::ExitCode;

use harness::Rng;
use harness::driver::{Driver, Reader, Writer, Wrong, same_items};
use lab_data_layout::{Network, Parcel};

/// A parcel's 128 bytes, in the order of its fields.
type Record = [u8; 128];
/// The parcel that arrives and where; the van's depot and limit; the parcel that is looked up.
type Round = [u32; 5];

fn main() -> ExitCode {
    Driver {
        cases: &[("extremes", extremes), ("working-day", working_day)],
        run,
        judge,
    }
    .main()
}

/// Few parcels, which move often, with any weight and depots at both ends of a `u16`.
fn extremes(rng: &mut Rng, input: &mut Writer) -> io::Result<()> {
    generate(rng, input, 40, 1, &[0, 1, 256, 257, u16::MAX], u32::MAX)
}

/// Parcels come in lots. With every depot at random, a mispredicted branch would take more time than
/// the misses do, and a better layout alone would be no faster.
fn working_day(rng: &mut Rng, input: &mut Writer) -> io::Result<()> {
    generate(rng, input, 10_000, 250, &[101, 102, 205, 310], 30_000)
}

fn generate(
    rng: &mut Rng,
    input: &mut Writer,
    count: usize,
    lot: usize,
    depots: &[u16],
    heaviest: u32,
) -> io::Result<()> {
    let depot = |rng: &mut Rng| depots[rng.below(depots.len())];
    let grams = |rng: &mut Rng| rng.below(heaviest as usize) as u32 + 1;
    let homes = Vec::from_iter((0..count.div_ceil(lot)).map(|_| depot(rng)));
    let parcel = |number| {
        let random = from_record(std::array::from_fn(|_| rng.u32() as u8));
        to_record(&Parcel {
            grams: grams(rng),
            depot: homes[number / lot],
            ..random
        })
    };
    input.items(&(0..count).map(parcel).collect::<Vec<Record>>())?;

    let round = |index: usize| {
        let moved = rng.below(count) as u32;
        let looked_up = if index.is_multiple_of(2) {
            moved
        } else {
            rng.below(count) as u32
        };
        [
            moved,
            depot(rng).into(),
            depot(rng).into(),
            grams(rng),
            looked_up,
        ]
    };
    input.items(&(0..400).map(round).collect::<Vec<Round>>())
}

fn play(input: &mut Reader) -> io::Result<(Vec<u64>, Vec<Record>)> {
    let mut network = Network::new(input.items()?.into_iter().map(from_record).collect());
    let (mut loads, mut records) = (Vec::new(), Vec::new());
    for [moved, to, van, heaviest, looked_up] in input.items::<Round>()? {
        network.arrive(moved as usize, to as u16);
        loads.push(network.van_load(van as u16, heaviest));
        records.push(to_record(&network.parcel(looked_up as usize)));
    }
    Ok((loads, records))
}

fn run(input: &mut Reader, answer: &mut Writer) -> io::Result<()> {
    let (loads, records) = play(input)?;
    answer.items(&loads)?;
    answer.items(&records)
}

fn judge(input: &mut Reader, answer: &mut Reader) -> Result<(), Wrong> {
    let (loads, records) = play(input)?;
    same_items(&answer.items()?, &loads, |round| {
        format!("call {round} of `van_load`")
    })?;
    let given = answer.items::<Record>()?;
    same_items(given.as_flattened(), records.as_flattened(), |byte| {
        let field = match byte % 128 {
            0..8 => "tracking_number",
            8..12 => "grams",
            12..14 => "depot",
            14..16 => "destination",
            16..56 => "recipient",
            _ => "address",
        };
        format!("call {} of `parcel`, in a byte of `{field}`", byte / 128)
    })
}

fn from_record(record: Record) -> Parcel {
    fn bytes<const N: usize>(record: &Record, start: usize) -> [u8; N] {
        std::array::from_fn(|index| record[start + index])
    }
    Parcel {
        tracking_number: u64::from_le_bytes(bytes(&record, 0)),
        grams: u32::from_le_bytes(bytes(&record, 8)),
        depot: u16::from_le_bytes(bytes(&record, 12)),
        destination: u16::from_le_bytes(bytes(&record, 14)),
        recipient: bytes(&record, 16),
        address: bytes(&record, 56),
    }
}

fn to_record(parcel: &Parcel) -> Record {
    let mut record = [0; 128];
    record[..8].copy_from_slice(&parcel.tracking_number.to_le_bytes());
    record[8..12].copy_from_slice(&parcel.grams.to_le_bytes());
    record[12..14].copy_from_slice(&parcel.depot.to_le_bytes());
    record[14..16].copy_from_slice(&parcel.destination.to_le_bytes());
    record[16..56].copy_from_slice(&parcel.recipient);
    record[56..].copy_from_slice(&parcel.address);
    record
}
