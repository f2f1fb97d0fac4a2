//! The program, run as a user runs it.

#[cfg(target_os = "linux")]
mod limits;
mod matches;
mod modding;
mod routes;
mod statuses;
