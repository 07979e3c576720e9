//! The command line, used as students and instructors use it, with the real compiler and Valgrind.

#![cfg(target_os = "linux")]

mod autograde;
mod bad_submissions;
mod check;
mod clock;
mod container;
mod explain;
mod fixture;
mod flame;
mod handout;
mod lectures;
mod machines;
mod models;
mod probes;
mod questions;
mod student;
mod verify;
mod watch;
