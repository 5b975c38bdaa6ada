#include "app/signals.hpp"

#include <atomic>
#include <csignal>

namespace app {
namespace {

std::atomic<int> signal_count = 0;

// The third signal terminates the process, in case the driver blocks in a swap. Tools such as
// `timeout` send two.
void handle_exit_signal(int signal) {
    if (++signal_count >= 2) std::signal(signal, SIG_DFL);
}

#ifdef _WIN32
void install_posix_signal_handlers() {}
#else
void install_posix_signal_handlers() {
    // Keep SIGHUP ignored under nohup.
    if (std::signal(SIGHUP, handle_exit_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}
#endif

}  // namespace

void install_signal_handlers() noexcept {
    std::signal(SIGINT, handle_exit_signal);
    std::signal(SIGTERM, handle_exit_signal);
    install_posix_signal_handlers();
}

bool is_exit_requested() noexcept { return signal_count > 0; }

}  // namespace app
