#include "app/application.hpp"
#include "app/check.hpp"
#include "app/headless_commands.hpp"
#include "app/signals.hpp"
#include "base/system.hpp"

namespace {

void run(const app::LaunchOptions& options) {
    using Subcommand = app::LaunchOptions::Subcommand;
    base::disable_timer_throttling();
    switch (options.subcommand) {
        case Subcommand::print: fmt::print("{}", options.text); break;
        case Subcommand::compare: fmt::print("{}", app::run_comparison(options)); break;
        case Subcommand::stats: fmt::print("{}", app::run_stats(options)); break;
        case Subcommand::tune: fmt::print("{}", app::run_tune(options)); break;
        case Subcommand::check:
            app::install_signal_handlers();
            fmt::print("{}", app::run_check(options));
            break;
        case Subcommand::window:
            app::install_signal_handlers();
            app::Application{options}.run();
            break;
    }
    if (std::fflush(stdout) != 0) throw std::runtime_error{"cannot write to standard output"};
}

}  // namespace

int main(int argc, char** argv) try {
    run(app::parse_command_line({argv + 1, argv + argc}));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "pacefire: %s\n", error.what());
    return 1;
}
