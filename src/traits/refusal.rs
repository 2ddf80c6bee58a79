//! Errors that a program can tell apart.

use std::fmt;

/// A refusal, or its cause. It travels in an `anyhow` chain, and `query error` reports it.
#[derive(Debug)]
pub struct Refusal {
    /// One of the words that `protocol.md` lists.
    pub code: &'static str,
    /// For people.
    pub message: String,
    /// Which move it was, from 1.
    pub ply: Option<usize>,
    /// Why, in more detail.
    pub cause: Option<anyhow::Error>,
}

impl Refusal {
    /// The same, for this reason.
    pub fn because(self, cause: anyhow::Error) -> Self {
        Self { cause: Some(cause), ..self }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.cause.as_ref().map(AsRef::as_ref)
    }
}

/// A [`Refusal`] with a code, and a message as `format!` takes it.
macro_rules! refusal {
    ($code:literal, $($message:tt)*) => {
        $crate::traits::Refusal { code: $code, message: format!($($message)*), ply: None, cause: None }
    };
}

pub(crate) use refusal;
