//! A calculator for postfix formulas, such as `x 1 + 2 *`.
//!
//! Replace each `todo!`, and the `let _ = ...` beside it if there is one. Keep the public names and
//! types as they are.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// One word of a formula.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Number(i64),
    X,
    Operator(Operator),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    /// Holds a word that is not a number, `x` or an operator.
    UnknownWord(String),
    /// An operator found fewer than two numbers on the stack, or the formula was empty.
    TooFewNumbers,
    /// The formula ended with this many numbers on the stack, and should have left one.
    TooManyNumbers(usize),
    /// A division by zero, or a result that does not fit in an `i64`.
    NoResult,
}

/// A calculator part of the way through a formula.
#[derive(Debug, PartialEq)]
pub struct Calculator {
    /// The number that `x` stands for.
    pub x: i64,
    /// The top of the stack is the last item.
    pub stack: Vec<i64>,
}

impl Operator {
    /// The result of `left` and `right` under this operator, or `None` if no `i64` is the result.
    /// Division rounds towards zero.
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        // TODO 1: `match` on `self`. Plain `+` panics on overflow, and `checked_add` does not.
        todo!("task 1: apply {self:?} to {left} and {right}")
    }
}

/// Reads one word: `+`, `-`, `*`, `/`, `x`, or a whole number such as `12` or `-3`.
pub fn parse_word(word: &str) -> Result<Token, Error> {
    // TODO 2: `match` works on strings too, and `word.parse::<i64>()` gives a `Result`.
    todo!("task 2: read the word {word:?}")
}

/// Reads words that have any white space between them, and stops at the first unknown one.
pub fn parse(text: &str) -> Result<Vec<Token>, Error> {
    // TODO 3: `text.split_whitespace()` is an iterator over the words.
    todo!("task 3: read the formula {text:?}")
}

/// Removes the last two items, and returns them in the order in which they were pushed. If there
/// are fewer than two, it removes nothing.
pub fn pop_pair<T>(stack: &mut Vec<T>) -> Option<(T, T)> {
    // TODO 4: `stack.pop()` moves the last item out, in an `Option`.
    let _ = stack;
    todo!("task 4: pop two items")
}

impl Calculator {
    /// A calculator with an empty stack.
    pub fn new(x: i64) -> Self {
        // TODO 5: give each field a value.
        todo!("task 5: make a calculator in which x is {x}")
    }

    /// A number or `x` goes on the stack. An operator replaces the top two numbers by its result.
    /// After an error, the stack may hold anything.
    pub fn press(&mut self, token: Token) -> Result<(), Error> {
        // TODO 5: use tasks 1 and 4. `ok_or` makes a `Result` of an `Option`. Success is `Ok(())`.
        todo!("task 5: press {token:?}")
    }
}

/// The one number that `formula` leaves on the stack, or the first error.
pub fn evaluate(formula: &[Token], x: i64) -> Result<i64, Error> {
    // TODO 6: press each token on a new calculator, and then look at its stack.
    todo!("task 6: evaluate {formula:?} where x is {x}")
}

/// Each `x` from `first` to `last`, both included, at which `formula` has a value that `wanted`
/// accepts. An `x` at which the formula gives an error is left out.
pub fn search(formula: &[Token], first: i64, last: i64, wanted: impl Fn(i64) -> bool) -> Vec<i64> {
    // TODO 7: `first..=last` is an iterator. Try to do without a `for` loop.
    let _ = wanted;
    todo!("task 7: search {formula:?} from {first} to {last}")
}
