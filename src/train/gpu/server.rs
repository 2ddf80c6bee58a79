//! Running the network for hundreds of games at once. Each game has a thread of its own, which sleeps
//! while its position is on the card, so the search is the same as without one.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::Thread;

use anyhow::{Context, Result};

use super::card::{Card, Pinned, Weights};
use super::slot::Slot;
use crate::game::{CellPlanes, PlaneSet, Regions};
use crate::network::resnet::Accelerator;
use crate::platform::lock::lock;

/// The most positions in one run of the card.
const BATCH: usize = 256;

/// A game's slot, while the card is not using it.
type Tray = Mutex<Option<Pinned<Slot>>>;

/// A position for the card. When it is dropped, its slot goes back and its thread is woken.
struct Order {
    slot: Option<Pinned<Slot>>,
    tray: Arc<Tray>,
    thread: Thread,
}

impl Drop for Order {
    fn drop(&mut self) {
        *lock(&self.tray) = self.slot.take();
        self.thread.unpark();
    }
}

/// One game's way to the card.
struct Seat {
    tray: Arc<Tray>,
    orders: Sender<Order>,
}

impl Accelerator for Seat {
    fn run(&self, geometry: PlaneSet, cells: &[CellPlanes], regions: &[Regions]) -> Vec<f32> {
        let mut slot = lock(&self.tray).take().expect("only one thread uses a seat");
        slot[0].show(geometry, cells, regions);
        let order =
            Order { slot: Some(slot), tray: self.tray.clone(), thread: std::thread::current() };
        _ = self.orders.send(order);
        loop {
            std::thread::park();
            if let Some(slot) = &*lock(&self.tray) {
                return slot[0].outputs();
            }
        }
    }
}

/// Hands out seats. The server stops once this and they are all gone.
pub struct Usher(Arc<Card>, Sender<Order>);

impl Usher {
    pub fn seat(&self) -> Result<Arc<dyn Accelerator>> {
        let tray = Arc::new(Mutex::new(Some(self.0.pinned(1)?)));
        Ok(Arc::new(Seat { tray, orders: self.1.clone() }))
    }
}

pub struct Server {
    card: Arc<Card>,
    orders: Mutex<Receiver<Order>>,
    weights: Mutex<Arc<Weights>>,
}

impl Server {
    pub fn new(card: &Arc<Card>, weights: Weights) -> (Self, Usher) {
        let (sender, orders) = channel();
        let (orders, weights) = (Mutex::new(orders), Mutex::new(Arc::new(weights)));
        (Self { card: card.clone(), orders, weights }, Usher(card.clone(), sender))
    }

    /// Uses other `weights` from now on, in the games that are under way too.
    pub fn switch_to(&self, weights: Weights) {
        *lock(&self.weights) = Arc::new(weights);
    }

    /// Runs whatever positions are waiting, again and again. Several threads may do so at once.
    /// If the card fails, it calls `fail` before any game hears of that, and then only wakes them.
    pub fn serve(&self, fail: impl Fn(anyhow::Error)) {
        let mut queue = self.card.queue(BATCH, true).map_err(&fail).ok();
        while let Some(mut orders) = self.take_orders() {
            let weights = lock(&self.weights).clone();
            let slots = orders.iter_mut().flat_map(|it| it.slot.as_mut()).map(|it| &mut it[0]);
            let run = queue
                .as_mut()
                .context("there is no queue")
                .and_then(|it| it.forward(&weights, slots, false));
            run.unwrap_or_else(&fail);
        }
    }

    fn take_orders(&self) -> Option<Vec<Order>> {
        let orders = lock(&self.orders);
        let first = orders.recv().ok()?;
        Some(std::iter::once(first).chain(orders.try_iter()).take(BATCH).collect())
    }
}
