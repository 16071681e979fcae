fn main() -> std::process::ExitCode {
    let offers = fastio::Options { explain: cfg!(feature = "explain"), strict: true };
    fastio::cli!().offering(offers).run_on_main_thread(skate::run)
}
