//! Reads and validates the course's TOML files. It starts no process.
//!
//! A [`Course`] finds lectures, exercises and demos by their folders and loads each on request, so
//! a fault in one file stops only the commands that need that file.

mod cores;
mod course;
mod demo;
mod error;
mod exercise;
mod exhibit;
mod expectation;
mod experiment;
mod expression;
mod fields;
mod finding;
mod fingerprint;
mod flame;
mod format;
mod lecture;
mod schedule;
mod section;
mod source;

pub use cores::map_on_all_cores;
pub use course::{Course, Entry, Part};
pub use demo::{Demo, Step};
pub use error::{Error, unknown};
pub use exercise::files::{MOST_MODULES, WRITEUP, is_displaced};
pub use exercise::question::{ANSWERS, Question, STUDENT, Tool};
pub use exercise::staff::{Level, WrongAnswer};
pub use exercise::{
    Check, Clock, Count, Criterion, Exercise, FENCED, Kind, Limits, Per, Probes, Rule, Tier,
};
pub use exhibit::{Axis, Column, Figure, Row, Shape, Table};
pub use expectation::{Expectation, PrintedValue};
pub use experiment::{CountedRun, Experiment, Method};
pub use expression::{Expression, Hardware, Reference};
pub use fields::is_name;
pub use finding::Finding;
pub use fingerprint::{Fingerprint, files_under};
pub use flame::{ALL_SAMPLES, Flame, series_of};
pub use format::Format;
pub use lecture::{Claim, Lecture};
pub use schedule::{Event, Schedule, Week};
pub use section::{Cause, Section, SectionLink};
pub use source::{Source, decode_text, read_bytes, read_text};
