fn main() -> std::process::ExitCode {
    fastio::cli!().with_explain().with_strict().run(candy::run)
}
