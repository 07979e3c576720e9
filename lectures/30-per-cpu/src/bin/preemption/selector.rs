//! Two ways in which x86's segment registers have given away an interruption.

use std::arch::asm;
use std::thread::sleep;
use std::time::Duration;

use harness::unavailable;

/// Selectors 0 to 3 all mean "no segment", and a return from an interrupt turns them all into 0.
pub fn set_tripwire() {
    // SAFETY: 64-bit code makes no use of `es`, and a null selector can always be loaded.
    unsafe { asm!("mov es, {:e}", in(reg) 1, options(nomem, nostack, preserves_flags)) };
}

pub fn is_tripped() -> bool {
    let selector: u32;
    // SAFETY: this only reads a register.
    unsafe { asm!("mov {:e}, es", out(reg) selector, options(nomem, nostack, preserves_flags)) };
    selector == 0
}

/// From Linux's `asm/prctl.h`.
const ARCH_SET_GS: i32 = 0x1001;

/// Tells the kernel that the base of `gs` is 1, makes it 0 behind the kernel's back, and sleeps.
pub fn try_the_gs_trick() {
    // SAFETY: neither Rust nor the C library uses `gs` on x86-64 Linux.
    if unsafe { libc::syscall(libc::SYS_arch_prctl, ARCH_SET_GS, 1_usize) } != 0 {
        unavailable("this system refuses arch_prctl");
    }
    println!("base after telling the kernel:  {}", gs_base());
    // SAFETY: as above, and a null selector can always be loaded.
    unsafe { asm!("mov gs, {:e}", in(reg) 0, options(nostack, preserves_flags)) };
    let before = gs_base();
    sleep(Duration::from_millis(10));
    let after = gs_base();
    println!("base after loading selector 0:  {before}");
    println!("base after losing the CPU:      {after}");
    match (before, after) {
        (0, 1) => println!("The trick works here."),
        _ => println!("The trick does not work here."),
    }
}

/// Reads the first of two bytes through `gs`, which adds its base to the address.
fn gs_base() -> u32 {
    static BYTES: [u8; 2] = [0, 1];
    let byte;
    // SAFETY: the base is 0 or 1, so the byte is one of the two.
    unsafe {
        asm!("movzx {:e}, byte ptr gs:[{}]", out(reg) byte, in(reg) &BYTES, options(nostack))
    };
    byte
}
