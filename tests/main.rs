//! Tests of the game through its public interface, a module to a topic.

mod ai;
mod arena;
mod bots;
mod brains;
mod campaign;
mod cli;
mod content;
mod grid;
mod layers;
mod learn;
mod levels;
mod saves;
mod screen;
mod sim;
mod stress;
mod support;
