//! A shop's orders, in SQLite. The database is in memory, so the disk plays no part.

use std::io;
use std::sync::Mutex;

use lecture_23_async_io::{Design, Reply, Server};
use rusqlite::{Connection, Result, StatementStatus};

const TABLE: &str = "CREATE TABLE orders (id INTEGER PRIMARY KEY, customer INTEGER, cents INTEGER)";
const INSERT: &str = "INSERT INTO orders (customer, cents) VALUES (?1, ?2)";
const TOTAL: &str = "SELECT sum(cents) FROM orders WHERE customer = ?1";
const INDEX: &str = "CREATE INDEX IF NOT EXISTS by_customer ON orders (customer)";

pub struct Shop(Connection);

impl Shop {
    pub fn open() -> Result<Self> {
        let database = Connection::open_in_memory()?;
        database.execute(TABLE, ())?;
        Ok(Self(database))
    }

    /// Notes an order, and returns all that the customer has spent.
    pub fn order(&self, customer: u32, cents: u32) -> Result<i64> {
        self.0.prepare_cached(INSERT)?.execute((customer, cents))?;
        self.0
            .prepare_cached(TOTAL)?
            .query_row([customer], |row| row.get(0))
    }

    pub fn add_index(&self) -> Result<()> {
        self.0.execute(INDEX, ()).map(drop)
    }

    /// How SQLite means to find a customer's total.
    pub fn plan(&self) -> Result<String> {
        self.0
            .query_row(&format!("EXPLAIN QUERY PLAN {TOTAL}"), [0], |row| {
                row.get("detail")
            })
    }

    /// SQLite's own count of the steps that totals have taken through the whole table, since last asked.
    pub fn scan_steps(&self) -> Result<i32> {
        Ok(self
            .0
            .prepare_cached(TOTAL)?
            .reset_status(StatementStatus::FullscanStep))
    }

    /// Answers `/order/CUSTOMER/CENTS` and `/add-index`, on a free loopback port.
    pub fn serve(self) -> io::Result<Server> {
        let shop = Mutex::new(self);
        Server::start(Design::Mio, move |path| {
            let shop = shop.lock().expect("no handler panics");
            let answer = match path.split('/').collect::<Vec<_>>()[..] {
                ["", "add-index"] => shop.add_index().map(|()| "done".to_owned()),
                ["", "order", customer, cents] => match (customer.parse(), cents.parse()) {
                    (Ok(customer), Ok(cents)) => {
                        shop.order(customer, cents).map(|total| total.to_string())
                    }
                    _ => {
                        return Reply::new(400, "the customer and the cents must be whole numbers");
                    }
                },
                _ => return Reply::new(404, "there is no such page"),
            };
            match answer {
                Ok(text) => Reply::new(200, text),
                Err(error) => Reply::new(500, error.to_string()),
            }
        })
    }
}
