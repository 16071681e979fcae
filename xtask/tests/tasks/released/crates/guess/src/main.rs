fn main() -> std::process::ExitCode {
    fastio::cli!().run(guess::run)
}
