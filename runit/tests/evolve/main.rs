//! `#[runit::trace]` and `runit::evolve`, as a test calls them.

#[macro_use]
mod twins;

mod control;
mod counts;
mod findings;
mod items;
mod methods;
mod operands;
mod parameters;
mod temporaries;
