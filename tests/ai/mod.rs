//! The AI, in small battles.
