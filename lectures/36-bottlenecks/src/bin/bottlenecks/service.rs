//! The shop under load.

use std::time::Instant;

use harness::{Rng, print_samples};
use lecture_36_bottlenecks::client::Client;
use lecture_36_bottlenecks::shop::Shop;

use crate::Outcome;

const CUSTOMERS: usize = 10_000;

/// Three shops take turns to serve 500 orders. One never gets the index, one always has it, and one
/// gets it part of the way through. The x value is the number of orders before.
pub fn decay() -> Outcome {
    const BATCH: usize = 500;
    let (mut shops, mut rng) = (Vec::new(), Rng::new(1));
    for (name, index_at) in [("never", None), ("always", Some(0)), ("late", Some(14_000))] {
        let server = Shop::open()?.serve()?;
        shops.push((name, index_at, Client::connect(server.address())?, server));
    }
    for orders in (0..=20_000).step_by(BATCH) {
        for (name, index_at, client, _) in &mut shops {
            if *index_at == Some(orders) {
                client.get("/add-index")?;
            }
            let mut rates = Vec::new();
            for _ in 0..5 {
                let start = Instant::now();
                for _ in 0..BATCH / 5 {
                    client.get(&format!(
                        "/order/{}/{}",
                        rng.below(CUSTOMERS),
                        rng.below(5_000)
                    ))?;
                }
                rates.push((BATCH / 5) as f64 / start.elapsed().as_secs_f64());
            }
            if orders % 1_000 == 0 {
                print_samples(name, Some(orders), "orders a second", &rates);
            }
        }
    }
    Ok(())
}

fn filled(orders: usize, has_index: bool) -> rusqlite::Result<Shop> {
    let (shop, mut rng) = (Shop::open()?, Rng::new(1));
    if has_index {
        shop.add_index()?;
    }
    for _ in 0..orders {
        shop.order(rng.below(CUSTOMERS) as u32, 100)?;
    }
    Ok(shop)
}

pub fn fill(has_index: bool) -> Outcome {
    println!(
        "{} steps of a scan",
        filled(4_000, has_index)?.scan_steps()?
    );
    Ok(())
}

pub fn plans() -> Outcome {
    for (name, has_index) in [("without the index", false), ("with it", true)] {
        let shop = filled(1_000, has_index)?;
        shop.scan_steps()?;
        shop.order(7, 100)?;
        println!("{name}: {}", shop.plan()?);
        println!(
            "    order 1,001 took {} steps of a scan",
            shop.scan_steps()?
        );
    }
    Ok(())
}
