//! Each name starts with its task, so `cargo test task_1` runs the tests of task 1. When a test
//! fails, `left` is what your code gave, and `right` is what it should give.

use lab_rust_warmup::Operator::{Add, Divide, Multiply, Subtract};
use lab_rust_warmup::{Calculator, Error, Token, evaluate, parse, parse_word, pop_pair, search};

fn formula(text: &str) -> Vec<Token> {
    parse(text).expect("this test needs tasks 2 and 3, and `parse` refused a sound formula")
}

fn unknown(word: &str) -> Error {
    Error::UnknownWord(word.to_owned())
}

#[test]
fn task_1_each_operator_does_its_arithmetic() {
    assert_eq!(Add.apply(7, 2), Some(9), "7 + 2");
    assert_eq!(Subtract.apply(7, 2), Some(5), "7 - 2: `left` comes first");
    assert_eq!(Multiply.apply(7, 2), Some(14), "7 * 2");
    assert_eq!(Divide.apply(7, 2), Some(3), "7 / 2: `left` comes first");
    assert_eq!(Divide.apply(-7, 2), Some(-3), "-7 / 2 rounds towards zero");
}

#[test]
fn task_1_overflow_needs_checked_arithmetic() {
    let why = "the result does not fit, and only the `checked_` methods say so";
    assert_eq!(Add.apply(i64::MAX, 1), None, "MAX + 1: {why}");
    assert_eq!(Subtract.apply(i64::MIN, 1), None, "MIN - 1: {why}");
    assert_eq!(Multiply.apply(i64::MAX, 2), None, "MAX * 2: {why}");
}

#[test]
fn task_1_two_kinds_of_division_need_checked_div() {
    assert_eq!(Divide.apply(7, 0), None, "7 / 0 has no result");
    let why = "MIN / -1 is one more than MAX, and `checked_div` knows that";
    assert_eq!(Divide.apply(i64::MIN, -1), None, "{why}");
}

#[test]
fn task_2_a_word_becomes_a_token() {
    for (word, operator) in [("+", Add), ("-", Subtract), ("*", Multiply), ("/", Divide)] {
        let token = Token::Operator(operator);
        assert_eq!(parse_word(word), Ok(token), "{word:?} is an operator");
    }
    assert_eq!(parse_word("x"), Ok(Token::X), "\"x\" has its own variant");
    assert_eq!(
        parse_word("12"),
        Ok(Token::Number(12)),
        "\"12\" is a number"
    );
    let why = "\"-3\" is a number: match the whole word, not its first character";
    assert_eq!(parse_word("-3"), Ok(Token::Number(-3)), "{why}");
    let why = "an `i32` is too small for this number: parse it as an `i64`";
    assert_eq!(
        parse_word("4294967296"),
        Ok(Token::Number(1 << 32)),
        "{why}"
    );
}

#[test]
fn task_2_an_unknown_word_is_returned_as_an_error_and_not_unwrapped() {
    for word in ["y", "1.5", "++", "x2", "×", "", "99999999999999999999"] {
        let why = "the error must hold a copy of the word, made by `to_owned`";
        assert_eq!(parse_word(word), Err(unknown(word)), "{word:?}: {why}");
    }
}

#[test]
fn task_3_any_white_space_separates_words() {
    let tokens = vec![Token::X, Token::Number(1), Token::Operator(Add)];
    assert_eq!(parse("x 1 +"), Ok(tokens.clone()), "a token for each word");
    let why = "`split(' ')` gives empty words and misses tabs: use `split_whitespace`";
    assert_eq!(parse("  x\t1   +\n"), Ok(tokens), "{why}");
    assert_eq!(parse(""), Ok(vec![]), "no words is no error, until task 6");
}

#[test]
fn task_3_the_first_unknown_word_is_the_error() {
    let why = "stop at the first error: use `?`, or `collect` into a `Result`";
    assert_eq!(parse("1 two three +"), Err(unknown("two")), "{why}");
}

#[test]
fn task_4_a_pair_comes_in_the_order_in_which_it_was_pushed() {
    let mut stack = vec![1, 2, 3];
    let why = "the first `pop` gives the top item, which goes second in the pair";
    assert_eq!(pop_pair(&mut stack), Some((2, 3)), "{why}");
    assert_eq!(
        stack,
        [1],
        "the pair must leave the stack, and nothing else"
    );

    let mut errors = vec![unknown("a"), unknown("b")];
    let pair = Some((unknown("a"), unknown("b")));
    assert_eq!(pop_pair(&mut errors), pair, "two items of any type will do");
}

#[test]
fn task_4_a_short_stack_is_left_alone() {
    let mut stack = vec!['a'];
    assert_eq!(pop_pair(&mut stack), None, "one item is not a pair");
    let why = "`?` returns at once and puts nothing back: test the length before you pop";
    assert_eq!(stack, ['a'], "{why}");
    stack.clear();
    assert_eq!(pop_pair(&mut stack), None, "an empty stack has no pair");
}

#[test]
fn task_5_each_press_changes_the_stack() {
    let mut calculator = Calculator::new(7);
    let empty = Calculator {
        x: 7,
        stack: vec![],
    };
    assert_eq!(calculator, empty, "`new` keeps `x`, and pushes nothing");
    let steps = [
        (Token::Number(1), vec![1], "a number is pushed"),
        (Token::X, vec![1, 7], "`X` pushes `self.x`"),
        (Token::Number(2), vec![1, 7, 2], "a number is pushed"),
        (Token::Operator(Subtract), vec![1, 5], "7 - 2 replaces both"),
    ];
    for (token, stack, why) in steps {
        assert_eq!(
            calculator.press(token),
            Ok(()),
            "{token:?} is no error here"
        );
        assert_eq!(calculator.stack, stack, "after {token:?}: {why}");
    }
}

#[test]
fn task_5_each_none_becomes_its_own_error_through_ok_or() {
    let divide = |stack| Calculator { x: 0, stack }.press(Token::Operator(Divide));
    let why = "with one number on the stack, `pop_pair` gives `None`";
    assert_eq!(divide(vec![1]), Err(Error::TooFewNumbers), "{why}");
    let why = "for 1 / 0, `apply` gives `None`";
    assert_eq!(divide(vec![1, 0]), Err(Error::NoResult), "{why}");
}

#[test]
fn task_6_a_formula_leaves_its_value_on_the_stack() {
    for (text, value) in [("x", 5), ("x 1 + 2 *", 12), ("100 x x * - 4 /", 18)] {
        let why = "press the tokens from first to last, all on one calculator";
        assert_eq!(evaluate(&formula(text), 5), Ok(value), "{text:?}: {why}");
    }
}

#[test]
fn task_6_a_formula_must_leave_exactly_one_number() {
    let why = "an empty formula leaves no number";
    assert_eq!(evaluate(&[], 0), Err(Error::TooFewNumbers), "{why}");
    let why = "\"1 2 3\" leaves three numbers, and the error counts them all";
    let error = Error::TooManyNumbers(3);
    assert_eq!(evaluate(&formula("1 2 3"), 0), Err(error), "{why}");
}

#[test]
fn task_6_the_first_error_ends_a_formula() {
    let result = evaluate(&formula("1 x / + 5"), 0);
    let why = "\"1 x / + 5\" divides by zero first: put `?` after each press";
    assert_eq!(result, Err(Error::NoResult), "{why}");
}

#[test]
fn task_7_a_search_asks_the_closure_about_each_value() {
    let square = formula("x x *");
    let target = 9;
    let found = search(&square, -5, 5, |value| value == target);
    assert_eq!(found, [-3, 3], "give `wanted` the value, but keep the `x`");
    let found = search(&square, 1, 3, |_| true);
    assert_eq!(found, [1, 2, 3], "`..` leaves out its end; `..=` does not");
}

#[test]
fn task_7_an_error_skips_one_x_and_is_not_unwrapped() {
    let found = search(&formula("6 x /"), -2, 2, |_| true);
    let why = "6 / 0 has no value: leave out that `x`, and carry on";
    assert_eq!(found, [-2, -1, 1, 2], "{why}");
}
