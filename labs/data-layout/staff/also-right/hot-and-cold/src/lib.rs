//! Splits each record into a small hot part and a large cold one.

mod parcel;

pub use parcel::Parcel;

struct Hot {
    grams: u32,
    depot: u16,
}

struct Cold {
    tracking_number: u64,
    destination: u16,
    recipient: [u8; 40],
    address: [u8; 72],
}

pub struct Network {
    hot: Vec<Hot>,
    cold: Vec<Cold>,
}

impl Network {
    pub fn new(parcels: Vec<Parcel>) -> Self {
        let mut hot = Vec::with_capacity(parcels.len());
        let mut cold = Vec::with_capacity(parcels.len());
        for parcel in parcels {
            hot.push(Hot {
                grams: parcel.grams,
                depot: parcel.depot,
            });
            cold.push(Cold {
                tracking_number: parcel.tracking_number,
                destination: parcel.destination,
                recipient: parcel.recipient,
                address: parcel.address,
            });
        }
        Self { hot, cold }
    }

    pub fn parcel(&self, number: usize) -> Parcel {
        let (hot, cold) = (&self.hot[number], &self.cold[number]);
        Parcel {
            tracking_number: cold.tracking_number,
            grams: hot.grams,
            depot: hot.depot,
            destination: cold.destination,
            recipient: cold.recipient,
            address: cold.address,
        }
    }

    pub fn arrive(&mut self, number: usize, depot: u16) {
        self.hot[number].depot = depot;
    }

    pub fn van_load(&self, depot: u16, heaviest: u32) -> u64 {
        let mut load = 0;
        for parcel in &self.hot {
            if parcel.depot == depot && parcel.grams <= heaviest {
                load += u64::from(parcel.grams);
            }
        }
        load
    }
}
