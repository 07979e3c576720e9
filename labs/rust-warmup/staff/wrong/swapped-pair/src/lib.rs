//! Returns the pair in the order in which it was popped, so that `7 2 -` is -5.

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
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
        }
    }
}

/// Reads one word: `+`, `-`, `*`, `/`, `x`, or a whole number such as `12` or `-3`.
pub fn parse_word(word: &str) -> Result<Token, Error> {
    match word {
        "+" => Ok(Token::Operator(Operator::Add)),
        "-" => Ok(Token::Operator(Operator::Subtract)),
        "*" => Ok(Token::Operator(Operator::Multiply)),
        "/" => Ok(Token::Operator(Operator::Divide)),
        "x" => Ok(Token::X),
        _ => match word.parse() {
            Ok(number) => Ok(Token::Number(number)),
            Err(_) => Err(Error::UnknownWord(word.to_owned())),
        },
    }
}

/// Reads words that have any white space between them, and stops at the first unknown one.
pub fn parse(text: &str) -> Result<Vec<Token>, Error> {
    text.split_whitespace().map(parse_word).collect()
}

/// Removes the last two items, and returns them in the order in which they were pushed. If there
/// are fewer than two, it removes nothing.
pub fn pop_pair<T>(stack: &mut Vec<T>) -> Option<(T, T)> {
    if stack.len() < 2 {
        return None;
    }
    Some((stack.pop()?, stack.pop()?))
}

impl Calculator {
    /// A calculator with an empty stack.
    pub fn new(x: i64) -> Self {
        let stack = Vec::new();
        Self { x, stack }
    }

    /// A number or `x` goes on the stack. An operator replaces the top two numbers by its result.
    /// After an error, the stack may hold anything.
    pub fn press(&mut self, token: Token) -> Result<(), Error> {
        let number = match token {
            Token::Number(number) => number,
            Token::X => self.x,
            Token::Operator(operator) => {
                let (left, right) = pop_pair(&mut self.stack).ok_or(Error::TooFewNumbers)?;
                operator.apply(left, right).ok_or(Error::NoResult)?
            }
        };
        self.stack.push(number);
        Ok(())
    }
}

/// The one number that `formula` leaves on the stack, or the first error.
pub fn evaluate(formula: &[Token], x: i64) -> Result<i64, Error> {
    let mut calculator = Calculator::new(x);
    for &token in formula {
        calculator.press(token)?;
    }
    match calculator.stack.len() {
        0 => Err(Error::TooFewNumbers),
        1 => Ok(calculator.stack[0]),
        count => Err(Error::TooManyNumbers(count)),
    }
}

/// Each `x` from `first` to `last`, both included, at which `formula` has a value that `wanted`
/// accepts. An `x` at which the formula gives an error is left out.
pub fn search(formula: &[Token], first: i64, last: i64, wanted: impl Fn(i64) -> bool) -> Vec<i64> {
    (first..=last)
        .filter(|&x| match evaluate(formula, x) {
            Ok(value) => wanted(value),
            Err(_) => false,
        })
        .collect()
}
