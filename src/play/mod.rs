//! Playing games: who acts next, saved games, opponents, experiments, and drawing a scene.

pub mod agent;
pub mod draw;
pub mod experiment;
pub mod guide;
pub mod saved;
pub mod seating;
pub mod words;
