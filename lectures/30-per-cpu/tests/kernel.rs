//! The real sequence under the real kernel: each way of getting or not getting `rseq`, and an
//! interruption after every instruction. On a system without `rseq`, they check the fallback.

#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::arch::asm;
use std::cell::Cell;
use std::process::Command;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{env, io, thread};

use lecture_27_lock_free::free_list::FreeList;
use lecture_30_per_cpu::counter::Counter;
use lecture_30_per_cpu::free_list::PerCpuList;
use lecture_30_per_cpu::padded::{Shard, shards, total};
use lecture_30_per_cpu::per_cpu::{PerCpu, TRIES};
use lecture_30_per_cpu::rseq::sequence::{Area, SIGNATURE};
use lecture_30_per_cpu::rseq::{Attempt, Registrar, registrar, try_pop, try_push};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter, TargetArch};

const GLIBC_ABSTAINS: &str = "glibc.pthread.rseq=0";

/// Asked without the code under test: a kernel that offers the call finds these flags invalid.
fn has_rseq() -> bool {
    // SAFETY: the call fails before it looks at the address.
    unsafe { libc::syscall(libc::SYS_rseq, 0_usize, 0, -1, 0) };
    io::Error::last_os_error().raw_os_error() == Some(libc::EINVAL)
}

/// Registers an area that is never freed, as another library might. Returns whether it could.
fn register_a_stranger() -> bool {
    let area = Box::into_raw(Box::new(Area::unregistered()));
    // SAFETY: the area is never freed.
    unsafe { libc::syscall(libc::SYS_rseq, area, 32, 0, !SIGNATURE) == 0 }
}

/// From now on the call fails, in this thread and whatever it starts.
fn refuse_rseq(error: i32) {
    let rules = [(libc::SYS_rseq, Vec::new())].into();
    let refuse = SeccompAction::Errno(error as u32);
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, refuse, TargetArch::x86_64);
    seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
}

fn on_a_thread(work: impl FnOnce() + Send) {
    thread::scope(|scope| scope.spawn(work).join()).unwrap();
}

/// Runs the calling test again, in a process of its own with these tunables, and there calls `test`.
fn in_a_process(tunables: &str, before: fn(), test: fn()) {
    if env::var_os("IS_THE_CHILD").is_some() {
        return test();
    }
    let mut child = Command::new(env::current_exe().unwrap());
    child.args(["--exact", thread::current().name().unwrap()]);
    child
        .env("IS_THE_CHILD", "1")
        .env("GLIBC_TUNABLES", tunables);
    on_a_thread(|| {
        before();
        let output = child.output().unwrap();
        let text = String::from_utf8_lossy(&output.stdout);
        assert!(
            output.status.success() && text.contains("1 passed"),
            "{output:?}"
        );
    });
}

/// Adds a thousand, and checks who registered the thread and where the additions went.
fn assert_registered_by(expected: Option<Registrar>) {
    assert_eq!(registrar(), expected);
    let counter = PerCpu::default();
    (0..1000).for_each(|_| counter.add(1));
    assert_eq!(counter.sum(), 1000);
    match expected {
        Some(_) => assert!(counter.fallen_back() <= counter.aborts() / TRIES),
        None => assert_eq!(counter.fallen_back(), 1000),
    }
}

#[cfg(target_env = "gnu")]
#[test]
fn glibc_registers_from_version_2_35() {
    in_a_process(
        "",
        || {},
        || {
            // SAFETY: glibc returns a static string.
            let version = unsafe { std::ffi::CStr::from_ptr(libc::gnu_get_libc_version()) };
            let minor = version.to_str().unwrap().split('.').nth(1).unwrap();
            // Some distributions have added it to an older glibc.
            let is_new =
                minor.parse::<u32>().unwrap() >= 35 || registrar() == Some(Registrar::Glibc);
            let expected = if is_new {
                Registrar::Glibc
            } else {
                Registrar::ThisCrate
            };
            assert_registered_by(has_rseq().then_some(expected));
        },
    );
}

#[test]
fn where_glibc_does_not_register_the_crate_does() {
    in_a_process(
        GLIBC_ABSTAINS,
        || {},
        || {
            assert_registered_by(has_rseq().then_some(Registrar::ThisCrate));
            assert_survives_single_stepping();
        },
    );
}

#[test]
fn a_kernel_without_the_call_gets_the_fallback() {
    in_a_process(
        "",
        || refuse_rseq(libc::ENOSYS),
        || assert_registered_by(None),
    );
}

#[test]
fn an_area_of_another_library_is_left_alone() {
    in_a_process(
        GLIBC_ABSTAINS,
        || {},
        || {
            assert_eq!(register_a_stranger(), has_rseq());
            assert_registered_by(None);
        },
    );
}

#[test]
fn threads_with_and_without_rseq_share_a_counter() {
    in_a_process(
        GLIBC_ABSTAINS,
        || {},
        || {
            let counter = &PerCpu::default();
            let add = move || (0..50_000).for_each(|_| counter.add(1));
            thread::scope(|scope| {
                scope.spawn(add);
                scope.spawn(move || {
                    refuse_rseq(libc::EPERM);
                    add();
                });
                // This one may register, and then may not unregister.
                scope.spawn(move || {
                    add();
                    refuse_rseq(libc::EPERM);
                    add();
                });
            });
            assert_eq!(counter.sum(), 200_000);
            let refused = if has_rseq() { 50_000 } else { 200_000 };
            let gave_up = counter.aborts() / TRIES;
            assert!((refused..=refused + gave_up).contains(&counter.fallen_back()));
        },
    );
}

#[test]
fn a_thread_that_ends_unregisters_its_area() {
    static COUNTER: LazyLock<PerCpu> = LazyLock::new(PerCpu::default);
    struct Afterwards;
    impl Drop for Afterwards {
        fn drop(&mut self) {
            assert_eq!(register_a_stranger(), has_rseq());
            COUNTER.add(100);
        }
    }
    thread_local!(static AFTERWARDS: Afterwards = const { Afterwards });

    in_a_process(
        GLIBC_ABSTAINS,
        || {},
        || {
            // Thread-local values are dropped in the opposite order to their first use.
            on_a_thread(|| AFTERWARDS.with(|_| COUNTER.add(1)));
            assert_eq!(COUNTER.sum(), 101);
            assert!(COUNTER.fallen_back() >= 100);
        },
    );
}

#[test]
fn a_cpu_beyond_the_table_gets_the_fallback() {
    on_a_thread(|| {
        let cpu = harness::cpus::pin(1).unwrap();
        let (too_small, just_enough) = (PerCpu::new(cpu), PerCpu::new(cpu + 1));
        too_small.add(7);
        just_enough.add(7);
        assert_eq!((too_small.sum(), too_small.fallen_back()), (7, 7));
        assert_eq!(just_enough.sum(), 7);
        let may_fall_back = !has_rseq() || just_enough.aborts() == TRIES;
        assert_eq!(just_enough.fallen_back() == 7, may_fall_back);
    });
}

#[test]
fn the_sequence_writes_to_its_own_cpu_or_nowhere() {
    let (area, shards) = (Area::unregistered(), shards(3));
    // Relaxed, here and below: one thread.
    for (cpu, expected) in [
        (-1, Attempt::Unavailable),
        (-2, Attempt::Unavailable),
        (3, Attempt::Unavailable),
        (2, Attempt::Committed),
    ] {
        area.cpu_id.store(i32::cast_unsigned(cpu), Relaxed);
        assert_eq!(area.try_add(&shards, 5), expected, "{cpu}");
    }
    assert_eq!((total(&shards), shards[2].load(Relaxed)), (5, 5));
}

thread_local! {
    static INTRUDER: Cell<Option<fn()>> = const { Cell::new(None) };
    static INTRUSIONS: AtomicU64 = const { AtomicU64::new(0) };
}

/// Calls `add`, and after each of its instructions calls it again from a signal handler. Returns
/// the number of calls in all.
fn single_step(add: fn()) -> u64 {
    extern "C" fn on_trap(_signal: i32) {
        INTRUDER.get().unwrap()();
        INTRUSIONS.with(|count| count.fetch_add(1, Relaxed));
    }
    // The first call sets up whatever needs a lock or the allocator.
    add();
    INTRUDER.set(Some(add));
    // SAFETY: the handler takes no lock. Bit 8 of the flags asks for a trap after each instruction, and
    // the kernel clears it while a handler runs.
    unsafe {
        libc::signal(
            libc::SIGTRAP,
            on_trap as extern "C" fn(i32) as libc::sighandler_t,
        );
        asm!("pushfq", "bts qword ptr [rsp], 8", "popfq");
        add();
        asm!("pushfq", "btr qword ptr [rsp], 8", "popfq");
    }
    2 + INTRUSIONS.with(|count| count.swap(0, Relaxed))
}

fn assert_survives_single_stepping() {
    static COUNTER: LazyLock<PerCpu> = LazyLock::new(PerCpu::default);
    let calls = single_step(|| COUNTER.add(1));
    assert!(calls > 10, "only {calls} calls");
    assert_eq!(COUNTER.sum(), calls);
    // Every try of the stepped addition was aborted, and it still ended.
    assert!(COUNTER.fallen_back() >= 1);
    assert_eq!(COUNTER.aborts() >= TRIES, has_rseq());
}

#[test]
fn an_interruption_after_every_instruction_loses_nothing() {
    assert_survives_single_stepping();
}

/// The same instructions, announced in an area that the kernel knows nothing of.
#[test]
fn without_the_restart_the_same_sequence_loses_counts() {
    static SHARDS: LazyLock<Box<[Shard]>> = LazyLock::new(|| shards(1));
    let calls = single_step(|| {
        let decoy = Area::unregistered();
        decoy.cpu_id.store(0, Relaxed);
        assert_eq!(decoy.try_add(&SHARDS, 1), Attempt::Committed);
    });
    // Two interruptions come between the load and the store: before the `add`, and after it.
    assert_eq!(total(SHARDS.iter()), calls - 2);
}

/// Each intruder turns the list's first two slots round, so a sequence that went on would break it.
#[test]
fn an_interruption_after_every_instruction_leaves_a_list_whole() {
    static HEADS: LazyLock<Box<[Shard]>> =
        LazyLock::new(|| shards(lecture_30_per_cpu::cpu::count()));
    static LINKS: LazyLock<Box<[Shard]>> = LazyLock::new(|| shards(8));
    static SPILT: AtomicU64 = AtomicU64::new(0);
    fn pop() -> Option<u64> {
        let mut slot = 0;
        (try_pop(&HEADS, &LINKS, &mut slot) == Attempt::Committed).then_some(slot)
    }
    fn push(slot: u64) {
        if try_push(&HEADS, &LINKS, slot) != Attempt::Committed {
            assert_eq!(SPILT.fetch_or(1 << slot, Relaxed) >> slot & 1, 0);
        }
    }
    on_a_thread(|| {
        harness::cpus::pin(0).unwrap();
        HEADS.iter().for_each(|head| head.store(u64::MAX, Relaxed));
        (0..8).for_each(push);
        single_step(|| [pop(), pop()].into_iter().flatten().for_each(push));
        let mut slots = Vec::from_iter((0..100).filter_map(|_| pop()));
        slots.extend((0..8).filter(|slot| SPILT.load(Relaxed) >> slot & 1 == 1));
        slots.sort_unstable();
        assert_eq!(slots, [0, 1, 2, 3, 4, 5, 6, 7]);
    });
}

#[test]
fn a_list_gives_back_its_newest_slot_first_and_then_runs_dry() {
    on_a_thread(|| {
        harness::cpus::pin(0).unwrap();
        let list = PerCpuList::full(3);
        let take_all = || [(); 4].map(|()| list.take());
        assert_eq!(take_all(), [Some(0), Some(1), Some(2), None]);
        [1, 0, 2].into_iter().for_each(|slot| list.give(slot));
        assert_eq!(take_all(), [Some(2), Some(0), Some(1), None]);
    });
}
