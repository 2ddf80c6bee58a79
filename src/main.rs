//! The `plyad` program.

fn main() -> std::process::ExitCode {
    plyad::main()
}
