//! Experiments in which a thread is interrupted. They need Linux on x86-64.

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod ambush;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod selector;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod watch;

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn main() {
    let mut args = harness::Args::new("preemption watch|aborts|gs|naive|restartable");
    let choices: [(&str, fn()); 5] = [
        ("watch", watch::signs),
        ("aborts", watch::aborts),
        ("gs", selector::try_the_gs_trick),
        ("naive", ambush::naive),
        ("restartable", ambush::restartable),
    ];
    let experiment = args.choice("the experiment", &choices);
    args.finish();
    experiment();
}

#[cfg(not(all(target_os = "linux", target_arch = "x86_64")))]
fn main() {
    harness::unavailable("these experiments need Linux on x86-64");
}
