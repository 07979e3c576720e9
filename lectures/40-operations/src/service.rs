//! One version of a made-up service on lecture 23's server, and a client for it.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use harness::Rng;
use lecture_23_async_io::{Design, Reply, Server};

use crate::rollout::Outcome;

const WORK: Duration = Duration::from_micros(500);
const PATIENCE: Duration = Duration::from_secs(30);

/// What is wrong with a version, if anything is.
#[derive(Clone, Copy, Default)]
pub struct Faults {
    /// The share of requests that fail.
    pub errors: f64,
    pub extra_time: Duration,
}

pub fn start(faults: Faults) -> io::Result<Server> {
    let dice = Mutex::new(Rng::new(40));
    Server::start(Design::Pool { workers: 2 }, move |_path| {
        match dice.lock().unwrap().f64() < faults.errors {
            true => Reply::new(500, "sorry"),
            false => Reply::new(200, "done").after(WORK + faults.extra_time),
        }
    })
}

/// Serves what `metrics` returns at `/metrics`, where a monitor looks for it.
pub fn export(metrics: impl Fn() -> String + Send + Sync + 'static) -> io::Result<Server> {
    Server::start(Design::Pool { workers: 1 }, move |path| match path {
        "/metrics" => Reply::new(200, metrics()),
        _ => Reply::new(404, "try /metrics"),
    })
}

pub fn ask(server: &Server) -> Outcome {
    let start = Instant::now();
    fetch(server, "/").map(|_| start.elapsed())
}

/// The body of a good reply. A server that cannot be reached, or does not answer, has failed too.
pub fn fetch(server: &Server, path: &str) -> Option<String> {
    let mut stream = TcpStream::connect(server.address()).ok()?;
    stream.set_read_timeout(Some(PATIENCE)).ok()?;
    let request = format!("GET {path} HTTP/1.1\r\nhost: test\r\nconnection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).ok()?;
    let mut reply = String::new();
    stream.read_to_string(&mut reply).ok()?;
    let (_, body) = reply.strip_prefix("HTTP/1.1 200")?.split_once("\r\n\r\n")?;
    Some(body.to_owned())
}
