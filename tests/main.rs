//! Tests of the game through its public interface, a module to a topic.

mod ai;
mod grid;
mod layers;
mod screen;
mod sim;
mod support;
