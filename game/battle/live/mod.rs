//! A battle on its own thread, publishing frames for the screen.
