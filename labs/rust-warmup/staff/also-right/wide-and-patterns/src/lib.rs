//! Computes in `i128` and narrows, finds words in a table, and takes the stack apart by patterns.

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

const KEYS: [(&str, Token); 5] = [
    ("+", Token::Operator(Operator::Add)),
    ("-", Token::Operator(Operator::Subtract)),
    ("*", Token::Operator(Operator::Multiply)),
    ("/", Token::Operator(Operator::Divide)),
    ("x", Token::X),
];

impl Operator {
    /// The result of `left` and `right` under this operator, or `None` if no `i64` is the result.
    /// Division rounds towards zero.
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        let (left, right) = (i128::from(left), i128::from(right));
        let exact = match (self, right) {
            (Self::Add, _) => left + right,
            (Self::Subtract, _) => left - right,
            (Self::Multiply, _) => left * right,
            (Self::Divide, 0) => return None,
            (Self::Divide, _) => left / right,
        };
        i64::try_from(exact).ok()
    }
}

/// Reads one word: `+`, `-`, `*`, `/`, `x`, or a whole number such as `12` or `-3`.
pub fn parse_word(word: &str) -> Result<Token, Error> {
    let key = KEYS.iter().find(|(name, _)| *name == word);
    key.map(|&(_, token)| token)
        .or_else(|| word.parse().ok().map(Token::Number))
        .ok_or_else(|| Error::UnknownWord(String::from(word)))
}

/// Reads words that have any white space between them, and stops at the first unknown one.
pub fn parse(text: &str) -> Result<Vec<Token>, Error> {
    let mut formula = Vec::new();
    for word in text.split_whitespace() {
        formula.push(parse_word(word)?);
    }
    Ok(formula)
}

/// Removes the last two items, and returns them in the order in which they were pushed. If there
/// are fewer than two, it removes nothing.
pub fn pop_pair<T>(stack: &mut Vec<T>) -> Option<(T, T)> {
    let start = stack.len().checked_sub(2)?;
    let mut pair = stack.drain(start..);
    pair.next().zip(pair.next())
}

impl Calculator {
    /// A calculator with an empty stack.
    pub fn new(x: i64) -> Self {
        Self { x, stack: vec![] }
    }

    /// A number or `x` goes on the stack. An operator replaces the top two numbers by its result.
    /// After an error, the stack may hold anything.
    pub fn press(&mut self, token: Token) -> Result<(), Error> {
        match (token, &mut self.stack[..]) {
            (Token::Number(number), _) => self.stack.push(number),
            (Token::X, _) => self.stack.push(self.x),
            (Token::Operator(operator), [.., left, right]) => {
                *left = operator.apply(*left, *right).ok_or(Error::NoResult)?;
                self.stack.pop();
            }
            (Token::Operator(_), _) => return Err(Error::TooFewNumbers),
        }
        Ok(())
    }
}

/// The one number that `formula` leaves on the stack, or the first error.
pub fn evaluate(formula: &[Token], x: i64) -> Result<i64, Error> {
    let mut machine = Calculator::new(x);
    formula.iter().try_for_each(|&token| machine.press(token))?;
    match machine.stack[..] {
        [] => Err(Error::TooFewNumbers),
        [value] => Ok(value),
        _ => Err(Error::TooManyNumbers(machine.stack.len())),
    }
}

/// Each `x` from `first` to `last`, both included, at which `formula` has a value that `wanted`
/// accepts. An `x` at which the formula gives an error is left out.
pub fn search(formula: &[Token], first: i64, last: i64, wanted: impl Fn(i64) -> bool) -> Vec<i64> {
    let mut found = Vec::new();
    for x in first..=last {
        if evaluate(formula, x).is_ok_and(&wanted) {
            found.push(x);
        }
    }
    found
}
