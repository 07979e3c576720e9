//! Plays the scenarios of the chapter's stepper on the simulator, and holds `traces/mesi.json` to
//! what it does. Every state, value and message is read from the [`Machine`].

use Access::{Evict, Increment};
use harness::testing::assert_committed;
use lecture_12_coherence::WORD;
use lecture_12_coherence::machine::{Machine, Transaction};
use lecture_12_coherence::protocol::{Message, Protocol, State};
use serde_json::{Value, json};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/traces/mesi.json");

/// Two words of one line.
const X: usize = 0;
const Y: usize = WORD;

#[derive(Clone, Copy)]
enum Access {
    /// By this core, of this address: a read and then a write.
    Increment(usize, usize),
    Evict(usize),
}

const PRIVATE: [Access; 4] = [Increment(0, X), Increment(0, X), Increment(0, X), Evict(0)];
const PING_PONG: [Access; 3] = [Increment(0, X), Increment(1, X), Increment(0, X)];
const NEIGHBOURS: [Access; 3] = [Increment(0, X), Increment(1, Y), Increment(0, X)];

/// A machine, and the steps that it has been through.
struct Recorder {
    machine: Machine,
    steps: Vec<Value>,
    /// The line's states and the length of the bus's log, at the last step.
    states: [State; 2],
    messages: usize,
}

impl Recorder {
    fn play(opening: &str, accesses: &[Access]) -> Self {
        let mut recorder = Self {
            machine: Machine::new(Protocol::Mesi),
            steps: Vec::new(),
            states: [State::Invalid; 2],
            messages: 0,
        };
        recorder.record(format!("{opening} No cache has the line yet."));
        for &access in accesses {
            recorder.perform(access);
        }
        recorder
    }

    fn perform(&mut self, access: Access) {
        match access {
            Increment(core, address) => {
                let name = if address == X { "`x`" } else { "`y`" };
                let value = self.machine.read(core, address);
                self.narrate(format!("Core {core} reads {value} from {name}"));
                self.machine.write(core, address, value + 1);
                self.narrate(format!("Core {core} writes {} to {name}", value + 1));
            }
            Evict(core) => {
                self.machine.evict(core, X);
                self.narrate(format!("Core {core} evicts the line"));
            }
        }
    }

    /// Records an access, with what came of it.
    fn narrate(&mut self, access: String) {
        let mut says = access + &on_the_bus(self.transaction());
        for (core, (before, now)) in self.states.iter().zip(self.machine.states(X)).enumerate() {
            if *before != now {
                says += &format!(" Core {core} goes from {before:?} to {now:?}.");
            }
        }
        self.record(says);
    }

    fn record(&mut self, says: String) {
        let memory = [X, Y].map(|address| self.machine.in_memory(address).to_string());
        let values = json!([self.cache(0), self.cache(1), self.bus(), memory]);
        self.steps.push(json!({"says": says, "values": values}));
        self.states = [0, 1].map(|core| self.machine.states(X)[core]);
        self.messages = self.machine.log().len();
    }

    /// The use of the bus since the last step.
    fn transaction(&self) -> Option<&Transaction> {
        self.machine.log().get(self.messages)
    }

    fn cache(&mut self, core: usize) -> [String; 3] {
        let state = self.machine.states(X)[core];
        // Reading a valid copy is a hit, which changes nothing.
        let [x, y] = [X, Y].map(|address| match state {
            State::Invalid => String::new(),
            _ => self.machine.read(core, address).to_string(),
        });
        [format!("{state:?}"), x, y]
    }

    fn bus(&self) -> [String; 3] {
        let transaction = self.transaction();
        [
            transaction.map_or("none".into(), |t| format!("`{:?}`", t.message)),
            transaction.and_then(supplier).unwrap_or_default(),
            self.machine.log().len().to_string(),
        ]
    }
}

fn supplier(transaction: &Transaction) -> Option<String> {
    let cache = transaction.answered_by.map(|core| format!("core {core}"));
    cache.or(transaction.read_memory.then(|| "memory".into()))
}

/// The end of a sentence about an access.
fn on_the_bus(transaction: Option<&Transaction>) -> String {
    let Some(transaction) = transaction else {
        return ", without using the bus.".into();
    };
    let mut text = format!(", and has to send `{:?}`.", transaction.message);
    if let Some(supplier) = supplier(transaction) {
        text += &format!(" The line comes from {supplier}.");
    }
    if transaction.wrote_memory {
        text += " Memory is brought up to date.";
    }
    text
}

fn scenario(title: &str, opening: &str, accesses: &[Access]) -> Value {
    let parts = json!([
        {"title": "Core 0’s cache", "fields": ["State", "`x`", "`y`"]},
        {"title": "Core 1’s cache", "fields": ["State", "`x`", "`y`"]},
        {"title": "Bus", "fields": ["Message", "Line from", "Messages so far"], "wide": true},
        {"title": "Memory", "fields": ["`x`", "`y`"], "wide": true},
    ]);
    json!({"title": title, "parts": parts, "steps": Recorder::play(opening, accesses).steps})
}

fn trace() -> Value {
    json!({
        "schema": 1,
        "caption": "Two caches under MESI, as the simulator runs them. `x` and `y` are in one line. \
                    Each new value is marked.",
        "scenarios": [
            scenario("A private line", "Core 0 will increment `x` three times.", &PRIVATE),
            scenario("Ping-pong", "The cores will take turns to increment `x`.", &PING_PONG),
            scenario("Neighbours", "By turns, core 0 will increment `x`, and core 1 `y`.", &NEIGHBOURS),
        ],
    })
}

#[test]
fn the_committed_trace_is_what_the_simulator_does() {
    assert_committed(FILE, trace());
}

#[test]
fn the_scenarios_send_what_the_chapter_says() {
    use Message::{Read, Upgrade, WriteBack};
    let messages = |accesses: &[Access]| -> Vec<Message> {
        let machine = Recorder::play("", accesses).machine;
        machine.log().iter().map(|t| t.message).collect()
    };
    assert_eq!(messages(&PRIVATE), [Read, WriteBack]);
    assert_eq!(messages(&PING_PONG), [Read, Read, Upgrade, Read, Upgrade]);
    assert_eq!(messages(&NEIGHBOURS), messages(&PING_PONG));
}
