//! Splits an expression into tokens.

use winnow::LocatingSlice;
use winnow::ascii::{digit1, multispace0};
use winnow::combinator::{alt, delimited, opt, preceded};
use winnow::prelude::*;
use winnow::stream::Location;
use winnow::token::{one_of, take_till, take_while};

use super::syntax::Mistake;
use crate::content::Span;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    /// `3`, `2.5s` or `40%`; the flag is set for a percentage.
    Number(f32, bool),
    Text(String),
    /// A name or a keyword, in lower case.
    Name(String),
    /// `?name`, without the mark.
    Variable(String),
    Sign(&'static str),
    End,
}

const SIGNS: [&str; 15] = ["==", "!=", "<=", ">=", "..", "<", ">", "+", "-", "*", "/", "(", ")", ",", "."];

type Input<'a> = LocatingSlice<&'a str>;

/// The tokens of `text`, which starts at `offset` in the sources. The last is [`Token::End`].
pub(super) fn tokenise(text: &str, offset: usize) -> Result<Vec<(Token, Span)>, Mistake> {
    let mut input = LocatingSlice::new(text);
    let mut tokens = Vec::new();
    loop {
        let _: winnow::Result<_> = multispace0(&mut input);
        let start = offset + input.current_token_start();
        let rest: &str = *input;
        if rest.is_empty() {
            tokens.push((Token::End, Span { start, end: start }));
            return Ok(tokens);
        }
        match token(&mut input) {
            Ok(token) => tokens.push((token, Span { start, end: offset + input.current_token_start() })),
            Err(_) => return Err(stray(rest, start)),
        }
    }
}

fn token(input: &mut Input<'_>) -> winnow::Result<Token> {
    let quoted = |quote: char| delimited(quote, take_till(0.., quote), quote);
    let sign = |input: &mut Input<'_>| {
        let sign = SIGNS.into_iter().find(|sign| input.starts_with(sign)).unwrap_or(SIGNS[0]);
        winnow::token::literal(sign).value(Token::Sign(sign)).parse_next(input)
    };
    alt((
        number,
        alt((quoted('\''), quoted('"'))).map(|text: &str| Token::Text(text.to_owned())),
        preceded('?', name).map(Token::Variable),
        name.map(Token::Name),
        sign,
    ))
    .parse_next(input)
}

fn number(input: &mut Input<'_>) -> winnow::Result<Token> {
    let number: f32 = (digit1, opt(('.', digit1))).take().parse_to().parse_next(input)?;
    let is_percent = opt(one_of(['%', 's'])).parse_next(input)? == Some('%');
    Ok(Token::Number(if is_percent { number / 100.0 } else { number }, is_percent))
}

fn name(input: &mut Input<'_>) -> winnow::Result<String> {
    take_while(1.., |c: char| c.is_alphanumeric() || c == '_').map(str::to_lowercase).parse_next(input)
}

/// Explains a character that starts no token. Most are habits from other languages.
fn stray(rest: &str, start: usize) -> Mistake {
    let found = rest.chars().next().unwrap_or_default();
    let help = match found {
        '=' => "compare with `==`; to store a value, write `set(name, value)`",
        '&' => "write `and`",
        '|' => "write `or`",
        '!' => "write `not`",
        '\'' | '"' => "close the quotes",
        '?' => "put the variable's name straight after `?`",
        '%' => "put `%` straight after a number; for a remainder, use `modulo(a, b)`",
        ';' => "put each action in a string of its own, in a list",
        _ => "remove it",
    };
    Mistake { span: Span { start, end: start + found.len_utf8() }, message: format!("unexpected `{found}`"), help }
}
