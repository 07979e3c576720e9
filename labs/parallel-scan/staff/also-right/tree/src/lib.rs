//! Merges pairs, and pairs of pairs, up to one move. Then fills in the states on the way back down.
//!
//! The workers are divided with the moves, so threads start only near the root.

use std::thread;

pub fn replay<S, M>(
    start: &S,
    moves: &[M],
    workers: usize,
    apply: impl Fn(&S, &M) -> S + Sync,
    merge: impl Fn(&M, &M) -> M + Sync,
) -> Vec<S>
where
    S: Clone + Send + Sync,
    M: Clone + Send + Sync,
{
    let mut merged = moves.to_vec();
    let mut states = vec![start.clone(); moves.len()];
    if let Some(last) = moves.len().checked_sub(1) {
        up(&mut merged, workers, &merge);
        states[last] = apply(start, &merged[last]);
        down(start, &merged, &mut states, workers, &apply);
    }
    states
}

/// Leaves the merge of all the moves in the last place. The left half's stays in its own last place.
fn up<M: Send>(moves: &mut [M], workers: usize, merge: &(impl Fn(&M, &M) -> M + Sync)) {
    if moves.len() == 1 {
        return;
    }
    let (cut, last) = (cut(moves.len(), workers), moves.len() - 1);
    let (left, right) = moves.split_at_mut(cut);
    both(
        workers,
        |workers| up(left, workers, merge),
        |workers| up(right, workers, merge),
    );
    moves[last] = merge(&moves[cut - 1], &moves[last]);
}

/// Fills in every state but the last, given the state before the first move.
fn down<S: Clone + Send + Sync, M: Sync>(
    before: &S,
    merged: &[M],
    states: &mut [S],
    workers: usize,
    apply: &(impl Fn(&S, &M) -> S + Sync),
) {
    if merged.len() == 1 {
        return;
    }
    let cut = cut(merged.len(), workers);
    let middle = apply(before, &merged[cut - 1]);
    let (left, right) = states.split_at_mut(cut);
    both(
        workers,
        |workers| down(before, &merged[..cut], left, workers, apply),
        |workers| down(&middle, &merged[cut..], right, workers, apply),
    );
    states[cut - 1] = middle;
}

/// How many of the moves go to the left half: as large a share as it has of the workers.
fn cut(len: usize, workers: usize) -> usize {
    (len * (workers / 2).max(1) / workers.max(2)).max(1)
}

/// Gives each task its half of the workers. A lone worker does one task and then the other.
fn both(workers: usize, left: impl FnOnce(usize) + Send, right: impl FnOnce(usize)) {
    if workers == 1 {
        left(1);
        return right(1);
    }
    thread::scope(|scope| {
        scope.spawn(|| left(workers / 2));
        right(workers.div_ceil(2));
    });
}
