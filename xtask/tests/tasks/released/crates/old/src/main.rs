fn main() -> std::process::ExitCode {
    fastio::cli!().run(old::run)
}
