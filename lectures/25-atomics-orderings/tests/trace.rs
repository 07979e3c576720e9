//! Plays the scenarios of the chapter's stepper, and holds `traces/store-buffer.json` to them.
//!
//! The x86 model has no buffers, only an order in which accesses take effect. So a store is shown
//! in a buffer from when its core passes it until it takes effect. The model decides the rest:
//! what may take effect next, what memory then holds, and so whether a fence has to wait.

use Move::{Drain, Go};
use harness::testing::assert_committed;
use lecture_25_atomics_orderings::litmus::Access::{self, Load, Store};
use lecture_25_atomics_orderings::litmus::{Program, STORE_BUFFERING, Strength};
use lecture_25_atomics_orderings::machines::{Effect, Machine, Run};
use serde_json::{Value, json};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/traces/store-buffer.json");

const CORES: [&str; 2] = ["Core 1", "Core 2"];
const REGISTERS: [&str; 2] = ["`a`", "`b`"];
const VARIABLES: [&str; 2] = ["`x`", "`y`"];

#[derive(Clone, Copy)]
enum Move {
    /// This core tries its next instruction.
    Go(usize),
    /// The store in this core's buffer reaches memory.
    Drain(usize),
}

const IN_ORDER: [Move; 6] = [Go(0), Drain(0), Go(0), Go(1), Drain(1), Go(1)];
const OVERTAKING: [Move; 6] = [Go(0), Go(1), Go(0), Go(1), Drain(0), Drain(1)];
#[rustfmt::skip]
const FENCED: [Move; 10] = [
    Go(0), Go(1), Go(0), Go(1),
    Drain(0), Go(0), Go(0),
    Drain(1), Go(1), Go(1),
];

#[derive(Default)]
struct Core {
    /// How many instructions it has passed.
    passed: usize,
    is_waiting: bool,
    /// The variable whose store has not yet taken effect.
    buffer: Option<usize>,
    register: Option<u32>,
}

struct Recorder {
    program: Program,
    allowed: Vec<Run>,
    run: Run,
    cores: [Core; 2],
    steps: Vec<Value>,
}

impl Recorder {
    fn play(machine: Machine, strength: Strength, moves: &[Move]) -> Self {
        let mut recorder = Self {
            program: STORE_BUFFERING.program(strength),
            allowed: machine.runs(&STORE_BUFFERING, strength),
            run: Run::new(),
            cores: Default::default(),
            steps: Vec::new(),
        };
        recorder.record("Both variables are 0, and both buffers are empty.".into());
        for &next in moves {
            let says = match next {
                Go(core) => recorder.go(core),
                Drain(core) => recorder.drain(core),
            };
            recorder.record(says);
        }
        assert!(recorder.allowed.contains(&recorder.run), "unfinished");
        recorder
    }

    /// What the access does, if the model lets it take effect now.
    fn effect(&self, core: usize, access: Access) -> Option<Effect> {
        let runs = self.allowed.iter().filter(|run| run.starts_with(&self.run));
        let mut next = runs.filter_map(|run| run.get(self.run.len()).copied());
        next.find(|effect| effect.thread == core && effect.access == access)
    }

    fn take_effect(&mut self, core: usize, access: Access) {
        let effect = self.effect(core, access).expect("the model forbids this");
        self.run.push(effect);
    }

    fn memory(&self) -> [u32; 2] {
        self.run.last().map_or([0, 0], |effect| effect.memory)
    }

    fn go(&mut self, core: usize) -> String {
        let at = self.cores[core].passed;
        let did = match self.program[core][at].access {
            Some(Store(name)) => self.store(core, name),
            Some(Load(name)) => self.load(core, name),
            None => self.fence(core),
        };
        if !self.cores[core].is_waiting {
            self.cores[core].passed += 1;
        }
        format!("{} {did}", CORES[core])
    }

    fn store(&mut self, core: usize, name: usize) -> String {
        self.cores[core].buffer = Some(name);
        let variable = VARIABLES[name];
        format!("stores 1 to {variable}. The store goes into its buffer, out of the other’s sight.")
    }

    fn load(&mut self, core: usize, name: usize) -> String {
        self.take_effect(core, Load(name));
        let value = self.memory()[name];
        self.cores[core].register = Some(value);
        let mut did = format!("loads {} from memory, and reads {value}.", VARIABLES[name]);
        if self.cores[core].buffer.is_some() {
            did += " The load has overtaken this core’s own store.";
        }
        if self.cores[1 - core].buffer == Some(name) {
            did += " The new value is still in the other core’s buffer.";
        }
        did
    }

    /// A fence holds its core until the model lets the access after it take effect.
    fn fence(&mut self, core: usize) -> String {
        let after = self.program[core][self.cores[core].passed + 1].access;
        let must_wait = after.and_then(|access| self.effect(core, access)).is_none();
        self.cores[core].is_waiting = must_wait;
        match must_wait {
            true => "has to wait at its fence, because its store has not reached memory.".into(),
            false => "passes its fence, now that its buffer is empty.".into(),
        }
    }

    fn drain(&mut self, core: usize) -> String {
        let name = self.cores[core].buffer.take().expect("nothing to drain");
        self.take_effect(core, Store(name));
        let (core, variable) = (CORES[core], VARIABLES[name]);
        format!("{core}’s store to {variable} leaves its buffer, and reaches memory.")
    }

    fn record(&mut self, mut says: String) {
        let buffers = self.cores.each_ref().map(|core| match core.buffer {
            Some(name) => [format!("{} = 1", VARIABLES[name])],
            None => ["nothing".into()],
        });
        let memory = self.memory().map(|value| value.to_string());
        let values = json!([self.core(0), self.core(1), buffers[0], buffers[1], memory]);
        if self.allowed.contains(&self.run)
            && let [Some(a), Some(b)] = self.registers()
        {
            says += &format!(" The run ends with `a` = {a} and `b` = {b}.");
        }
        self.steps.push(json!({"says": says, "values": values}));
    }

    fn registers(&self) -> [Option<u32>; 2] {
        self.cores.each_ref().map(|core| core.register)
    }

    /// How far each instruction has got, and then the register.
    fn core(&self, core: usize) -> Vec<String> {
        let own = &self.cores[core];
        let progress = |at| match at {
            _ if at < own.passed => "done".into(),
            _ if at == own.passed && own.is_waiting => "waiting".into(),
            _ => String::new(),
        };
        let register = own.register.map_or(String::new(), |v| v.to_string());
        let instructions = (0..self.program[core].len()).map(progress);
        instructions.chain([register]).collect()
    }
}

fn fields(program: &Program, core: usize) -> Vec<String> {
    let instructions = program[core].iter().map(|step| match step.access {
        Some(Store(name)) => format!("Store {}", VARIABLES[name]),
        Some(Load(name)) => format!("Load {}", VARIABLES[name]),
        None => "Fence".into(),
    });
    let register = format!("Register {}", REGISTERS[core]);
    instructions.chain([register]).collect()
}

fn scenario(title: &str, strength: Strength, moves: &[Move]) -> Value {
    let Recorder { program, steps, .. } = Recorder::play(Machine::X86, strength, moves);
    let parts = json!([
        {"title": CORES[0], "fields": fields(&program, 0)},
        {"title": CORES[1], "fields": fields(&program, 1)},
        {"title": "Core 1’s buffer", "fields": ["Holds"]},
        {"title": "Core 2’s buffer", "fields": ["Holds"]},
        {"title": "Memory", "fields": VARIABLES, "wide": true},
    ]);
    json!({"title": title, "parts": parts, "steps": steps})
}

fn trace() -> Value {
    json!({
        "schema": 1,
        "caption": "Three runs that the crate’s model of x86 allows. Memory stands for the coherent \
                    caches too. Each new value is marked.",
        "scenarios": [
            scenario("In order", Strength::Relaxed, &IN_ORDER),
            scenario("Both read 0", Strength::Relaxed, &OVERTAKING),
            scenario("With fences", Strength::Fenced, &FENCED),
        ],
    })
}

#[test]
fn the_committed_trace_is_what_the_model_does() {
    assert_committed(FILE, trace());
}

#[test]
fn the_scenarios_end_as_the_chapter_says() {
    let end = |strength, moves: &[Move]| Recorder::play(Machine::X86, strength, moves).registers();
    assert_eq!(end(Strength::Relaxed, &IN_ORDER), [Some(0), Some(1)]);
    assert_eq!(end(Strength::Relaxed, &OVERTAKING), [Some(0), Some(0)]);
    assert_eq!(end(Strength::Fenced, &FENCED), [Some(0), Some(1)]);
}

#[test]
#[should_panic(expected = "the model forbids this")]
fn a_run_that_the_model_forbids_cannot_be_shown() {
    Recorder::play(Machine::Sequential, Strength::Relaxed, &OVERTAKING);
}
