//! The program, run as a user runs it.

mod matches;
mod modding;
mod routes;
mod statuses;
