//! Ludarium: a catalogue of the evidence for historical board games, linked to
//! rules that can be played and checked.

mod bundle;
mod catalogue;
mod chart;
mod check;
mod cite;
mod cli;
mod escape;
mod evidence;
mod export;
mod import;
mod mistake;
mod play;
mod rules;
mod search;
mod store;
#[cfg(test)]
#[path = "../tests/sweep/mod.rs"]
mod sweep;
mod web;

pub use cli::run;
