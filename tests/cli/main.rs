//! Runs the `ludarium` binary as a user would. Tests marked `#[ignore]` read
//! the corpus, or need other programs; `.ci/run` runs them.

mod catalogue;
mod escaping;
mod games;
mod import;
mod publish;
mod support;
mod web;
