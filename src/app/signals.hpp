#pragma once

namespace app {

// SIGINT, SIGTERM and SIGHUP request a clean exit. SIGPIPE and SIGXFSZ become write errors.
void install_signal_handlers() noexcept;
bool is_exit_requested() noexcept;

}  // namespace app
