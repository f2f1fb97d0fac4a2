//! Ways of spoiling a sound input, so that it is nearly right.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rmpv::Value;

use super::Dice;

#[rustfmt::skip]
const NUMBERS: [&str; 20] = [
    "0", "1", "-1", "2", "7", "100", "255", "256", "513", "2001", "32767", "65536", "-32769", "4294967295",
    "9223372036854775807", "0.001", "1e39", "-0.0", "nan", "inf",
];
#[rustfmt::skip]
const SPLINTERS: [&str; 34] = [
    "", " ", "\n", "\r", "\t", "\"", "'", "'''", "(", ")", "[", "]", "{", "}", ".", "..", ",", "=", "#", "%", "-", "?x",
    "é", "病", "İ", "e\u{301}", "\u{feff}", "\u{202e}", "\u{1b}[2J", "\\u001b[2J", "\0", "none", "[]", "../",
];

/// Repeats of repeats would grow without end. Huge files have tests of their own.
const LONGEST: usize = 100_000;

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Runs of letters and digits, and each other character alone.
fn tokens(text: &str) -> Vec<&str> {
    let pieces = text
        .split_inclusive(|c| !is_word(c))
        .map(|piece| piece.split_at(piece.trim_end_matches(|c| !is_word(c)).len()));
    pieces.flat_map(|(word, rest)| [word, rest]).filter(|token| !token.is_empty()).collect()
}

/// One of some texts, with a few edits. Most keep to the syntax, so as to get past it.
pub fn text(corpus: &[String], dice: &mut Dice) -> String {
    let mut text = corpus.choose(dice).unwrap().clone();
    for _ in 0..*[1, 1, 1, 2, 2, 3, 8].choose(dice).unwrap() {
        let donor = if dice.random_bool(0.5) { &text } else { corpus.choose(dice).unwrap() };
        text = edited(&text, donor, dice);
        text.truncate(text.floor_char_boundary(LONGEST));
    }
    text
}

fn edited(text: &str, donor: &str, dice: &mut Dice) -> String {
    let edit = dice.random_range(0..20);
    let split: fn(&str) -> Vec<&str> = if edit < 4 { |text| text.split_inclusive('\n').collect() } else { tokens };
    let suits = |piece: &str| match edit {
        4..9 => piece.starts_with(char::is_numeric),
        9..13 => piece.starts_with(char::is_alphabetic),
        13 => !piece.starts_with(is_word),
        _ => true,
    };
    let (mut pieces, mut others) = (split(text), split(donor));
    others.retain(|piece| suits(piece));
    let places: Vec<usize> = (0..pieces.len()).filter(|place| suits(pieces[*place])).collect();
    let Some(&place) = places.choose(dice) else { return donor.to_owned() };
    let (old, other, splinter) = (pieces[place], *others.choose(dice).unwrap_or(&""), *SPLINTERS.choose(dice).unwrap());
    let new = match edit {
        0 | 1 | 14 => String::new(),
        2 => format!("{old}{other}"),
        4..8 => NUMBERS.choose(dice).unwrap().to_string(),
        15 => splinter.to_owned(),
        16 | 17 => format!("{old}{splinter}"),
        18 => pieces[place..]
            .iter()
            .take(dice.random_range(1..5))
            .copied()
            .collect::<String>()
            .repeat(*[2, 70, 3000].choose(dice).unwrap().min(&(LONGEST / (old.len() + 1)))),
        19 => return pieces[..place].concat(),
        _ => other.to_owned(),
    };
    pieces[place] = &new;
    pieces.concat()
}

/// Changes one part of a tree of values, and returns the path to it and what it became.
/// A field is picked at each level, so that long lists do not get all the attention.
pub fn value(mut value: &mut Value, dice: &mut Dice) -> String {
    let mut path = String::new();
    while dice.random_bool(0.97) {
        let length = value.as_array().map(Vec::len).or(value.as_map().map(Vec::len)).unwrap_or(0);
        if length == 0 {
            break;
        }
        let index = dice.random_range(0..length);
        let (step, inner) = match value {
            Value::Array(items) => (index.to_string(), &mut items[index]),
            Value::Map(fields) => (fields[index].0.to_string(), &mut fields[index].1),
            _ => unreachable!("only those have a length"),
        };
        (path, value) = (format!("{path}.{step}"), inner);
    }
    let whole = NUMBERS.choose(dice).unwrap().parse::<i64>().unwrap_or(3);
    match (&mut *value, dice.random_range(0..4)) {
        _ if dice.random_bool(0.03) => *value = Value::Nil,
        (Value::Boolean(flag), _) => *flag ^= true,
        (Value::F32(_) | Value::F64(_), _) => *value = NUMBERS.choose(dice).unwrap().parse::<f64>().unwrap().into(),
        (Value::Integer(number), 0) => {
            *value = number.as_i64().unwrap_or(0).saturating_add(dice.random_range(-2..=2)).into()
        }
        (Value::String(old), _) => *value = text(&[old.as_str().unwrap_or_default().to_owned()], dice).into(),
        (Value::Binary(old), _) => bytes(old, dice),
        (Value::Array(items), 0) => items.clear(),
        (Value::Array(items), 1) => items.extend(items.choose(dice).cloned()),
        (Value::Array(items), 2) => items.reverse(),
        (Value::Array(items), _) => drop(items.pop()),
        (Value::Map(fields), _) if !fields.is_empty() => drop(fields.remove(dice.random_range(0..fields.len()))),
        _ => *value = whole.into(),
    }
    format!("{path} = {value}").chars().take(400).collect()
}

/// Changes a byte, or cuts some off.
pub fn bytes(bytes: &mut Vec<u8>, dice: &mut Dice) {
    let reach = *[40, 400, usize::MAX].choose(dice).unwrap();
    let at = dice.random_range(0..=bytes.len().min(reach));
    match bytes.get_mut(at).filter(|_| dice.random_bool(0.8)) {
        Some(byte) => *byte = dice.random(),
        None => bytes.truncate(at),
    }
}
