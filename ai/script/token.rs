//! Splits an expression into tokens.

use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, opt, preceded};
use winnow::prelude::*;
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

/// The most tokens in one expression.
const MAX_TOKENS: usize = 1000;

/// A string as it stands in its file, where escapes and bare numbers make it differ from its value.
pub struct Written<'a> {
    pub text: &'a str,
    /// Where that starts in the sources.
    pub offset: usize,
}

impl Written<'_> {
    /// Moves past the next place where `piece` is written. If it is spelt another way, all the rest stands for it.
    fn pass(&mut self, piece: &str) -> Span {
        let Some(skipped) = self.text.find(piece) else {
            return Span { start: self.offset, end: self.offset + self.text.len() };
        };
        (self.text, self.offset) = (&self.text[skipped + piece.len()..], self.offset + skipped + piece.len());
        Span { start: self.offset - piece.len(), end: self.offset }
    }
}

/// The tokens of `text`. The last is [`Token::End`].
pub(super) fn tokenise(text: &str, mut written: Written<'_>) -> Result<Vec<(Token, Span)>, Mistake> {
    let mut input = text.trim_start();
    let mut tokens = Vec::new();
    while let Some(first) = input.chars().next() {
        let Ok((token, piece)) = token.with_taken().parse_next(&mut input) else {
            return Err(stray(first, written.pass(&first.to_string())));
        };
        let span = written.pass(piece);
        if tokens.len() == MAX_TOKENS {
            let message = format!("this is past the limit of {MAX_TOKENS} words and signs in an expression");
            return Err(Mistake { span, message, help: "give its parts names in `[define]`" });
        }
        tokens.push((token, span));
        input = input.trim_start();
    }
    tokens.push((Token::End, written.pass("")));
    Ok(tokens)
}

fn token(input: &mut &str) -> winnow::Result<Token> {
    let quoted = |quote: char| delimited(quote, take_till(0.., quote), quote);
    let sign = |input: &mut &str| {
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

fn number(input: &mut &str) -> winnow::Result<Token> {
    let number: f32 = (digit1, opt(('.', digit1))).take().parse_to().parse_next(input)?;
    let is_percent = opt(one_of(['%', 's'])).parse_next(input)? == Some('%');
    Ok(Token::Number(if is_percent { number / 100.0 } else { number }, is_percent))
}

fn name(input: &mut &str) -> winnow::Result<String> {
    take_while(1.., |c: char| c.is_alphanumeric() || c == '_').map(str::to_lowercase).parse_next(input)
}

/// Explains a character that starts no token. Most are habits from other languages.
fn stray(found: char, span: Span) -> Mistake {
    let help = match found {
        '=' => "compare with `==`; to store a value, write `set(name, value)`",
        '&' => "write `and`",
        '|' => "write `or`",
        '!' => "write `not`",
        '\'' | '"' => "close the quotes; for an apostrophe inside them, type ’",
        '?' => "put the variable's name straight after `?`",
        '%' => "put `%` straight after a number; for a remainder, use `modulo(a, b)`",
        ';' => "put each action in a string of its own, in a list",
        '‘' | '’' | '“' | '”' => "use straight quotes: '",
        '[' | ']' => "write a tile as `tile(x, y)`, and a range as `low..high`",
        _ => "remove it",
    };
    Mistake { span, message: format!("unexpected `{found}`"), help }
}
