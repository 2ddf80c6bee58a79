//! `--only fit`: one fit to all the games, and a match against any network that it would replace.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::output::{Output, keep_beside};
use super::run::Run;
use super::shard::positions;
use crate::network::Network;

impl Run<'_> {
    /// Fits a network to all the shards. It goes to `output`, or else beside it.
    pub fn only_fit(&mut self, mut output: Output) -> Result<()> {
        let games = self.load_games()?;
        let data = self.folder.as_ref().context("a fit needs a folder of games")?.path;
        ensure!(!games.is_empty(), "there are no games in {}", data.display());
        let (partial, earlier) = output.partial(|it| self.is_unfinished_fit(it));
        let done = earlier.as_ref().map_or(0.0, |it| it.origin().fitted);
        if earlier.is_some() {
            self.say(format!("resuming from {}, at {:.0}%", partial.display(), 100.0 * done));
        }
        let (mut learner, span) = (self.learner(earlier.map(Arc::new))?, (self.plan.time, done));
        let progress = self.fit(&mut *learner, &Vec::from_iter(&games), span, Some(&partial))?;
        let network = learner.network();

        // Save the fit in a file of its own first, so that a failure or a kill cannot lose it.
        let is_file = std::fs::metadata(&output.path).ok().is_none_or(|it| it.is_file());
        let kept = is_file.then(|| keep_beside(&output.path, "new", &network.to_bytes()));
        let kept = kept.transpose()?;
        let _ = std::fs::remove_file(partial);
        let positions = positions(&games);
        self.say(format!("{positions} positions, {progress}"));
        match kept {
            Some(kept) => self.offer(network, &kept, &mut output),
            None => output.write(&network),
        }
    }

    /// Whether `network` is a checkpoint of a fit like the one that is planned.
    fn is_unfinished_fit(&self, network: &Network) -> bool {
        let is_residual = network.nnue().is_some_and(|it| it.is_residual);
        !self.plan.restarts
            && network.origin().fitted < 1.0
            && network.origin().game == self.subject.name
            && self.subject.starts[0].game().check_network(network).is_ok()
            && self.design.can_resume(network)
            && is_residual == self.start.is_residual()
    }

    /// Moves the `network` that is in `kept` to the output, if it beats any network that is there.
    fn offer(&mut self, network: Network, kept: &Path, output: &mut Output) -> Result<()> {
        let network = Arc::new(network);
        if output.network.is_some() && !self.plan.restarts {
            self.say(format!("the fit is in {} until it has won a match", kept.display()));
            if !self.challenge(&network, kept, output, self.plan.time)? {
                return Ok(());
            }
        }
        self.replace_keeping_copy(output, &network)?;
        Ok(std::fs::remove_file(kept)?)
    }
}
