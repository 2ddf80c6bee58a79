//! A game of self-play by MCTS.

use anyhow::{Context, Result};

use super::{Table, opening};
use crate::games::Ruleset;
use crate::search::params::PASSING_MARGIN;
use crate::search::{Limits, Prospect};
use crate::train::shard::{SURE, Targets};

/// Moves are drawn from the improved policy. Its temperature falls from 1 to this, and is halfway
/// there after as many plies as the board is wide.
const LAST_TEMPERATURE: f32 = 0.2;

/// Returns the result for the first player.
pub fn play(table: &mut Table, simulations: u64) -> Result<i16> {
    let width = table.position.game().plane_set().context("the game has no board")?.width;
    // Dead stones have to be captured, so that the owners in the end are facts and not opinions.
    let komi = table.subject.komi;
    table.position = table.position.with_komi(komi).with_ruleset(Ruleset::Area);
    opening::open(table)?;
    let seed = table.random.below(1 << 31) as u64;

    let (mut policies, is_counted) = (Vec::new(), table.position.game().compensation().is_some());
    let result = loop {
        if let Some(result) = table.result() {
            break result;
        }
        let (ply, (player, position)) = (table.episode.moves.len(), table.turn());
        let limits = Limits { nodes: Some(simulations), ..Limits::default() };
        let report = player.search(position, seed, limits)?;
        let (best, prospects) =
            (&report.lines[0], &report.forecast.as_ref().context("it needs a network")?.moves);
        let is_pass = |mv| position.game().target_cell(mv).is_none();
        let tried = || prospects.iter().filter(|it| it.visits > 0);
        // A pass that a strong prior let through too soon would spoil every label of the game.
        let best_lead = tried().map(|it| it.lead).fold(f32::MIN, f32::max);
        let is_fit = |it: &Prospect| {
            it.visits > 0 && !(is_counted && is_pass(it.mv) && it.lead < best_lead - PASSING_MARGIN)
        };
        let is_settled = best.value.is_certain()
            || is_pass(best.moves[0]) && tried().any(|it| it.mv == best.moves[0] && is_fit(it));

        let greatest = prospects.iter().map(|it| it.policy).fold(0.0, f32::max);
        let weights = prospects
            .iter()
            .map(|it| (ply as u16, it.mv, (255.0 * it.policy / greatest).round() as u8));
        policies.extend(weights.filter(|it| it.2 > 0));
        let heat = 0.5f32.powf(ply as f32 / width as f32);
        let exponent = 1.0 / (LAST_TEMPERATURE + (1.0 - LAST_TEMPERATURE) * heat);
        let fittest =
            tried().filter(|it| is_fit(it)).map(|it| it.policy).fold(f32::MIN_POSITIVE, f32::max);
        let weight =
            |it: &Prospect| f32::from(is_fit(it)) * (it.policy / fittest).min(1.0).powf(exponent);
        let weights = Vec::from_iter(prospects.iter().map(weight));
        let is_settled = is_settled || weights.iter().all(|&it| it == 0.0);
        let mv =
            if is_settled { best.moves[0] } else { prospects[table.random.weighted(&weights)].mv };
        table.play(mv, (SURE * (2.0 * best.value.win_rate() as f32 - 1.0)) as i16);
    };
    if let [player] = table.players {
        player.last = Some(table.episode.clone());
    }
    let end = table.position.game();
    let lead = end.lead().map(|it| (2.0 * it * end.side_to_move().sign()) as i16);
    table.episode.targets =
        Some(Targets { komi: komi as i16, lead, policies, ..Targets::default() }.with_owners(end));
    Ok(result)
}
