//! The state of the model that is running on this real thread.
//!
//! loom runs each modelled thread as a coroutine, and may switch between them in any of its atomic
//! operations. So the state is never borrowed across a call into loom that can switch.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::mpsc::Sender;

use loom::cell::UnsafeCell;
use loom::sync::atomic::AtomicU64;

use super::fairness::{Fairness, Habits};
use super::story::{Action, Step};
use super::{Fault, Place};
use crate::heap;
use crate::sync::word::Show;

pub(super) enum Ending {
    Exhausted,
    OutOfSteps,
    /// With what a thread did, for a panic.
    Bug(Fault, String),
}

/// An atomic, mutex, condition variable or cell of the current run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Object(pub(super) usize);

/// The object of a twin, if that was made in a model. It is freed with the twin.
#[derive(Debug)]
pub(crate) struct Owned(pub Option<Object>);

impl Drop for Owned {
    fn drop(&mut self) {
        self.0.into_iter().for_each(Object::mark_freed);
    }
}

pub(super) struct ObjectState {
    pub noun: &'static str,
    pub show: Show,
    pub latest: u64,
    /// The last thread to write or lock it.
    pub writer: usize,
    pub sleepers: VecDeque<usize>,
    /// By which thread, and after how many steps of the run.
    pub freed: Option<(usize, usize)>,
}

/// loom's side of an [`Object`].
pub(super) enum Twin {
    Atomic { value: AtomicU64, shadow: AtomicU64 },
    Data(UnsafeCell<()>),
}

pub(super) struct ThreadState {
    /// Set to 1 when the thread has ended.
    pub end: Object,
    pub has_ended: bool,
    pub sleeps: Option<(Object, Place)>,
    pub may_follow_seq_cst: bool,
    pub habits: Habits,
}

#[derive(Default)]
pub(super) struct Execution {
    pub runs: usize,
    pub fairness: Fairness,
    pub objects: Vec<ObjectState>,
    pub threads: Vec<ThreadState>,
    pub current: usize,
    pub has_seq_cst: bool,
    pub steps: Vec<Step>,
}

thread_local! {
    static EXECUTION: RefCell<Execution> = RefCell::default();
    static REPORT: RefCell<Option<Sender<(Ending, Execution)>>> = const { RefCell::new(None) };
    static IS_UNWINDING: Cell<bool> = const { Cell::new(false) };
    static TWINS: RefCell<Vec<Rc<Twin>>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn install(report: Sender<(Ending, Execution)>) {
    REPORT.set(Some(report));
}

pub(crate) fn is_running() -> bool {
    REPORT
        .try_with(|report| report.borrow().is_some())
        .unwrap_or(false)
}

pub(super) fn with<R>(work: impl FnOnce(&mut Execution) -> R) -> R {
    if IS_UNWINDING.get() {
        sleep_for_good();
    }
    EXECUTION.with_borrow_mut(work)
}

/// Makes a call into loom in which other threads may run.
pub(super) fn switching<R>(call: impl FnOnce() -> R) -> R {
    let own = with(|execution| execution.current);
    let result = call();
    with(|execution| execution.current = own);
    result
}

pub(super) fn finish() {
    heap::empty_quarantine(false);
    report(Ending::Exhausted);
}

/// Ends the model in the middle of a run.
pub(super) fn abandon(ending: Ending) -> ! {
    report(ending);
    sleep_for_good()
}

/// Ends the model from a panic hook, which must return, because it holds a lock that the test runner
/// needs. The thread goes to sleep at its next step instead, before any other modelled thread can run.
pub(super) fn abandon_at_next_step(ending: Ending) {
    report(ending);
    IS_UNWINDING.set(true);
}

fn sleep_for_good() -> ! {
    loop {
        std::thread::park();
    }
}

fn report(ending: Ending) {
    let execution =
        EXECUTION.with(|cell| cell.try_borrow_mut().map(|mut e| std::mem::take(&mut *e)));
    if let Some(report) = REPORT.take() {
        // If nobody is waiting, nobody needs to know.
        let _ = report.send((ending, execution.unwrap_or_default()));
    }
}

impl Execution {
    pub fn begin_run(&mut self) {
        self.runs += 1;
        self.fairness.begin_run();
        self.objects.clear();
        self.threads.clear();
        self.steps.clear();
        (self.current, self.has_seq_cst) = (0, false);
        TWINS.with_borrow_mut(Vec::clear);
        heap::empty_quarantine(true);
    }

    pub fn thread(&mut self) -> &mut ThreadState {
        &mut self.threads[self.current]
    }

    pub fn object(&mut self, object: Object) -> &mut ObjectState {
        &mut self.objects[object.0]
    }

    pub fn note(&mut self, object: Option<Object>, place: Place, action: Action) {
        self.steps.push(Step {
            thread: self.current,
            object,
            place,
            action,
        });
    }
}

/// Each constructor gives `None` outside a model.
impl Object {
    pub(crate) fn atomic(bits: u64, show: Show) -> Option<Self> {
        is_running().then(|| Self::word("atomic", bits, show))
    }

    pub(crate) fn mutex() -> Option<Self> {
        is_running().then(|| Self::flag("mutex"))
    }

    pub(crate) fn condvar() -> Option<Self> {
        is_running().then(|| Self::flag("condvar"))
    }

    pub(crate) fn data() -> Option<Self> {
        let twin = || Twin::Data(UnsafeCell::new(()));
        is_running().then(|| Self::add("data", 0, |_| String::new(), twin()))
    }

    pub(crate) fn latest(self) -> u64 {
        with(|execution| execution.object(self).latest)
    }

    pub(crate) fn mark_freed(self) {
        if is_running() {
            with(|execution| {
                let now = (execution.current, execution.steps.len());
                execution.object(self).freed = Some(now);
            });
        }
    }

    /// Follows each use, once that is in the story.
    pub(super) fn stop_if_freed(self) {
        if with(|execution| execution.object(self).freed.is_some()) {
            abandon(Ending::Bug(Fault::UseAfterFree, String::new()));
        }
    }

    pub(super) fn flag(noun: &'static str) -> Self {
        Self::word(noun, 0, |bits| bits.to_string())
    }

    pub(super) fn twin(self) -> Rc<Twin> {
        let twin = TWINS.with_borrow(|twins| twins.get(self.0).cloned());
        twin.expect(
            "an atomic, lock or cell was used after it was freed, or outside its model's run",
        )
    }

    fn word(noun: &'static str, bits: u64, show: Show) -> Self {
        let (value, shadow) = (AtomicU64::new(bits), AtomicU64::new(0));
        Self::add(noun, bits, show, Twin::Atomic { value, shadow })
    }

    fn add(noun: &'static str, latest: u64, show: Show, twin: Twin) -> Self {
        TWINS.with_borrow_mut(|twins| twins.push(Rc::new(twin)));
        with(|execution| {
            execution.objects.push(ObjectState {
                noun,
                show,
                latest,
                writer: execution.current,
                sleepers: VecDeque::new(),
                freed: None,
            });
            Self(execution.objects.len() - 1)
        })
    }
}
