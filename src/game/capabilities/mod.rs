//! The optional traits that a game can offer through [`Rules`](super::Rules).
//!
//! Every method has a default, written in terms of the rules, so a game overrides only what it
//! does better. The parameter `R` is the position's type, and a game never has to name it.

pub mod candidates;
pub mod counting;
pub mod inputs;
pub mod manners;
pub mod notation;
pub mod ordering;
pub mod planes;
pub mod playouts;
pub mod repetition;
pub mod solving;
pub mod threats;

use std::borrow::{Borrow, BorrowMut};

use bytemuck::TransparentWrapper;

/// A position whose game does not offer a capability. It has each one, with all the defaults.
#[derive(TransparentWrapper)]
#[repr(transparent)]
pub struct Defaults<R>(R);

impl<R> Borrow<R> for Defaults<R> {
    fn borrow(&self) -> &R {
        &self.0
    }
}

impl<R> BorrowMut<R> for Defaults<R> {
    fn borrow_mut(&mut self) -> &mut R {
        &mut self.0
    }
}
