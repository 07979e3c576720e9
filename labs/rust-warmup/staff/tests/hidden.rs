use harness::Rng;
use lab_rust_warmup::{Error, Operator, Token, evaluate, parse, search};

const OPERATORS: [(&str, Operator); 4] = [
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
];
const NUMBERS: [i64; 8] = [i64::MIN, -7, -1, 0, 1, 3, 1 << 32, i64::MAX];

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.below(items.len())]
}

/// A random formula and its value, worked out from its tree without a stack.
fn tree(rng: &mut Rng, x: i64, depth: usize) -> (String, Option<i64>) {
    if depth == 0 {
        let number = pick(rng, &NUMBERS);
        return match rng.below(3) {
            0 => ("x".to_owned(), Some(x)),
            _ => (number.to_string(), Some(number)),
        };
    }
    let depths = [rng.below(depth), rng.below(depth)];
    let [(left, a), (right, b)] = depths.map(|depth| tree(rng, x, depth));
    let (sign, _) = pick(rng, &OPERATORS);
    let value = a.zip(b).and_then(|(a, b)| match sign {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        _ => a.checked_div(b),
    });
    (format!("{left} {right} {sign}"), value)
}

fn word(rng: &mut Rng) -> (String, Token) {
    let number = rng.u64() as i64 >> rng.below(64);
    let (sign, operator) = pick(rng, &OPERATORS);
    match rng.below(3) {
        0 => ("x".to_owned(), Token::X),
        1 => (number.to_string(), Token::Number(number)),
        _ => (sign.to_owned(), Token::Operator(operator)),
    }
}

#[test]
fn task_3_random_words_are_read_back_unless_one_is_damaged() {
    let mut rng = Rng::new(1);
    for _ in 0..500 {
        let count = 1 + rng.below(6);
        let (mut words, tokens): (Vec<_>, Vec<_>) = (0..count).map(|_| word(&mut rng)).unzip();
        let gap = pick(&mut rng, &[" ", "   ", "\t", "\r\n"]);
        let text = words.join(gap);
        assert_eq!(parse(&text), Ok(tokens), "{text:?} has only known words");

        let damaged = &mut words[rng.below(count)];
        let place = rng.below(damaged.len() + 1);
        damaged.insert(place, pick(&mut rng, &['x', '*', '.', 'é']));
        let error = Error::UnknownWord(damaged.clone());
        let text = words.join(gap);
        assert_eq!(parse(&text), Err(error), "{text:?} has one unknown word");
    }
}

#[test]
fn task_6_random_formulas_have_the_value_of_their_tree() {
    let mut rng = Rng::new(2);
    for _ in 0..2_000 {
        let x = pick(&mut rng, &NUMBERS);
        let (text, value) = tree(&mut rng, x, 3);
        let result = parse(&text).and_then(|formula| evaluate(&formula, x));
        let why = "any step that overflows or divides by zero gives `NoResult`";
        assert_eq!(
            result,
            value.ok_or(Error::NoResult),
            "{text:?}, x = {x}: {why}"
        );
    }
}

#[test]
fn task_7_a_range_may_be_empty_or_end_at_the_largest_i64() {
    let all = |first, last| search(&[Token::X], first, last, |_| true);
    assert_eq!(all(1, 0), [], "no `x` lies from 1 up to 0");
    let why = "`last + 1` can overflow, and `..=last` cannot";
    assert_eq!(all(i64::MAX, i64::MAX), [i64::MAX], "{why}");
}
