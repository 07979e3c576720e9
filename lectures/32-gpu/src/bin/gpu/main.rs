//! Checks the kernels against the CPU, and times them. Exits 69 if the machine lacks what that takes.

mod checks;
mod trials;

use harness::{Args, fail, unavailable};
use lecture_32_gpu::Error;

fn main() {
    type Command = fn(bool) -> Result<(), Error>;
    let commands: [(&str, Command); 8] = [
        ("wgsl", checks::wgsl),
        ("opencl", checks::opencl),
        ("cuda", checks::cuda),
        ("ptx", checks::ptx),
        ("start", trials::start),
        ("add", trials::add),
        ("lanes", trials::lanes),
        ("forces", trials::forces),
    ];
    let mut args = Args::new("gpu wgsl|opencl|cuda|ptx|start|add|lanes|forces [--software]");
    let only_software = args.flag("--software");
    let command = args.choice("the command", &commands);
    args.finish();
    match command(only_software) {
        Ok(()) => {}
        Err(Error::Failed(why)) => fail(why),
        Err(Error::Missing(advice)) => unavailable(advice),
    }
}
