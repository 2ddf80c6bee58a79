//! `plyad play`.

use crate::driver::run;

#[test]
fn each_bad_move_gets_a_reason_and_another_try() {
    let result = run(&["play"], "3 3\n3 0\n-1 0\na b\n1\n\n1 1\nb2\n");
    let reasons: Vec<_> =
        result.out.lines().filter_map(|l| l.strip_prefix("Not played: ")).collect();
    let (off, no_cell) = ("that is off the 3x3 board", "expected a cell");
    let expected = [off, off, off, no_cell, no_cell, "the line is empty", "b2 is occupied"];
    assert_eq!(reasons.len(), expected.len(), "{reasons:?}");
    assert!(reasons.iter().zip(expected).all(|(reason, start)| reason.starts_with(start)));
    assert!(result.out.contains("\n 2 . x .\n") && result.out.contains("\n   a b c\n"));
    assert_eq!(
        (result.status, result.out.lines().last()),
        (0, Some("The game is left unfinished."))
    );
}

#[test]
fn it_announces_each_result() {
    let every_cell = "a1\nb1\nc1\na2\nb2\nc2\na3\nb3\nc3\n";
    for (args, input, verdict) in [
        (&["play", "mnk:3x1x2"][..], "b1\na1\nc1\n", "You win."),
        (&["play", "--first", "engine"], every_cell, "You lose."),
        (&["play", "mnk:3x1x3", "--algorithm", "mcts", "--seed", "7"], every_cell, "It is a draw."),
    ] {
        let result = run(args, input);
        assert_eq!((result.status, result.out.lines().last()), (0, Some(verdict)), "{result:?}");
    }
}

#[cfg(unix)]
mod processes {
    use std::process::Command;

    use crate::driver::{BINARY, Plyad, run, scratch};

    fn signal(name: &str, pid: &str) -> bool {
        let output = Command::new("sh").args(["-c", &format!("kill -{name} {pid}")]).output();
        output.unwrap().status.success()
    }

    /// A game that is waiting for the human, and its engine's process id.
    fn waiting_game(name: &str) -> (Plyad, String) {
        let file = scratch(name);
        let engine = format!("sh -c 'echo $$ >\"$0\"; exec \"$1\"' '{file}' '{BINARY}'");
        let mut game = Plyad::start(&["play", "--engine", &engine]);
        game.until("   a b c");
        (game, std::fs::read_to_string(file).unwrap().trim().into())
    }

    #[test]
    fn no_engine_is_left_behind() {
        let (game, engine) = waiting_game("end-of-input.pid");
        assert!(signal("0", &engine));
        assert_eq!(game.finish().0, Some(0));
        assert!(!signal("0", &engine));

        let (mut game, engine) = waiting_game("interrupt.pid");
        signal("INT", &game.child.id().to_string());
        assert_eq!(game.child.wait().unwrap().code(), Some(130));
        assert!(!signal("0", &engine));
    }

    #[test]
    fn a_dying_engine_ends_the_game_with_an_error() {
        let (mut game, engine) = waiting_game("dying.pid");
        signal("KILL", &engine);
        game.send("b2");
        assert_eq!(game.finish().0, Some(1));

        let result = run(&["play", "--engine", "true"], "b2\n");
        assert_eq!((result.status, &*result.err), (1, "plyad: the engine exited unexpectedly\n"));
    }
}
