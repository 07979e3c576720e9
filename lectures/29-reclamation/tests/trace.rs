//! Holds the chapter's stepper, `traces/qsbr.json`, to what the real domain does.

use std::sync::{Arc, Weak};

use harness::testing::assert_committed;
use lecture_29_reclamation::qsbr::{Domain, Member};
use serde_json::{Value, json};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/traces/qsbr.json");
const NAMES: [&str; 2] = ["writer", "reader"];
const WRITER: usize = 0;
const READER: usize = 1;

#[derive(Clone, Copy)]
enum Move {
    Read,
    Replace,
    Report(usize),
    Leave(usize),
}

/// Values are letters, and each replacement publishes the next.
struct Scene<'d> {
    domain: &'d Domain,
    members: [Option<Member<'d>>; 2],
    current: Arc<char>,
    retired: Vec<(char, Weak<char>)>,
    /// By the reader.
    held: Option<char>,
}

impl Scene<'_> {
    fn unfreed(&self) -> Vec<char> {
        let alive = self.retired.iter().filter(|it| it.1.strong_count() > 0);
        alive.map(|it| it.0).collect()
    }

    fn play(&mut self, next: Move) -> String {
        let (before, unfreed) = (self.domain.state(), self.unfreed());
        let mut says = self.act(next);
        let now = self.domain.state();
        if now.epoch != before.epoch {
            says += &format!(
                " Nobody else is awaited, so epoch {} begins.",
                now.epoch.number()
            );
        }
        for value in unfreed.iter().filter(|it| !self.unfreed().contains(it)) {
            assert_ne!(self.held, Some(*value), "freed too soon");
            says += &format!(" `{value}` is freed.");
        }
        says
    }

    fn act(&mut self, next: Move) -> String {
        let old = *self.current;
        match next {
            Move::Read => {
                self.held = Some(old);
                format!("The reader picks up `{old}`, and tells nobody.")
            }
            Move::Replace => {
                let new = char::from(old as u8 + 1);
                let garbage = std::mem::replace(&mut self.current, Arc::new(new));
                self.retired.push((old, Arc::downgrade(&garbage)));
                let writer = self.members[WRITER].as_ref().unwrap();
                writer.retire(Box::new(garbage).into());
                format!("The writer publishes `{new}`, and retires `{old}`.")
            }
            Move::Report(who) => {
                self.held = self.held.filter(|_| who != READER);
                let member = self.members[who].as_mut().unwrap();
                let before = member.reported();
                member.quiescent();
                match (
                    member.reported() != before,
                    before == self.domain.state().epoch,
                ) {
                    (true, _) => format!("The {} reports, holding nothing.", NAMES[who]),
                    (_, true) => format!(
                        "The {} has already reported in this epoch, so its call does nothing.",
                        NAMES[who]
                    ),
                    _ => format!(
                        "The {} knows of no garbage, so its call does nothing.",
                        NAMES[who]
                    ),
                }
            }
            Move::Leave(who) => {
                self.held = self.held.filter(|_| who != READER);
                let member = self.members[who].take().unwrap();
                match member.bags().count() {
                    0 => format!("The {} leaves.", NAMES[who]),
                    _ => format!("The {} leaves, and its bag becomes an orphan.", NAMES[who]),
                }
            }
        }
    }

    fn step(&self, says: &str) -> Value {
        let list = |items: Vec<String>| match items.is_empty() {
            true => "none".to_owned(),
            false => items.join(", "),
        };
        let letters = |values: Vec<char>| list(values.iter().map(|it| format!("`{it}`")).collect());
        let [writer, reader] = self.members.each_ref().map(|member| match member {
            Some(member) => {
                let bags = member.bags().map(|epoch| epoch.number().to_string());
                vec![member.reported().number().to_string(), list(bags.collect())]
            }
            None => vec!["has left".into(), "none".into()],
        });
        let state = self.domain.state();
        let word = [state.epoch.number(), state.members, state.awaited].map(|n| n.to_string());
        let values = [letters(vec![*self.current]), letters(self.unfreed())];
        let reader = [reader, vec![letters(self.held.into_iter().collect())]].concat();
        json!({"says": says, "values": [word, values, writer, reader]})
    }
}

fn scenario(title: &str, moves: &[Move]) -> Value {
    let domain = &Domain::new();
    let mut scene = Scene {
        domain,
        members: [Some(domain.join()), Some(domain.join())],
        current: Arc::new('A'),
        retired: Vec::new(),
        held: None,
    };
    let mut steps =
        vec![scene.step("The reader has just joined, which counts as its report in this epoch.")];
    for &next in moves {
        let says = scene.play(next);
        steps.push(scene.step(&says));
    }
    assert_eq!(scene.unfreed(), [], "{title}");
    let parts = json!([
        {"title": "The word", "fields": ["Epoch", "Members", "Awaited"]},
        {"title": "Values", "fields": ["Current", "Retired"]},
        {"title": "Writer", "fields": ["Reported in", "Bags sealed in"]},
        {"title": "Reader", "fields": ["Reported in", "Bags sealed in", "Holds"]},
    ]);
    json!({"title": title, "parts": parts, "steps": steps})
}

#[test]
fn the_committed_trace_is_what_the_domain_does() {
    use Move::{Leave, Read, Replace, Report};
    let (writer, reader) = (Report(WRITER), Report(READER));
    let trace = json!({
        "schema": 1,
        "caption": "The lecture’s own QSBR, with two members. Each new value is marked.",
        "scenarios": [
            scenario("Two epochs", &[Read, Replace, writer, writer, reader, writer]),
            scenario("A stall", &[Read, Replace, writer, Replace, writer, Replace, writer, Leave(READER), writer]),
            scenario("An orphan", &[Read, Replace, writer, Leave(WRITER), reader]),
        ],
    });
    assert_committed(FILE, trace);
}
