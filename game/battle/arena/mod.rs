//! Many battles between players, and what they show.
