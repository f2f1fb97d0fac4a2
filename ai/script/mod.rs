//! The expression language.

mod word;

pub use word::Word;
