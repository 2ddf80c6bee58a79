//! How a game is added from outside. [`Rules`] is the public trait, and stays small so that the
//! inner ones can change.

mod adapter;
mod definition;
mod shortcuts;

pub use adapter::RulesAdapter;
pub(crate) use definition::READS_NO_FEN;
pub use definition::Rules;
pub use shortcuts::Shortcuts;
