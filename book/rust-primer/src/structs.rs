//! Structs and methods.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Team {
    pub name: String,
    laps: Vec<u32>,
}

impl Team {
    pub fn new(name: String) -> Self {
        let laps = Vec::new();
        Self { name, laps }
    }

    pub fn add_lap(&mut self, seconds: u32) {
        self.laps.push(seconds);
    }

    pub fn total(&self) -> u32 {
        self.laps.iter().sum()
    }
}
