//! The listings of the primer "Rust from C or Java", a module for each section. They keep the
//! results of a relay race. The programs that must not compile are in `rejected/`.

pub mod closures;
pub mod enums;
pub mod errors;
pub mod iterators;
pub mod maps;
pub mod numbers;
pub mod ownership;
pub mod sequences;
pub mod structs;
pub mod traits;
