#pragma once

#include "display/presenter.hpp"
#include "frame_reporter.hpp"
#include "presenter_core.hpp"

namespace display {

struct Presenter::State {
    explicit State(const pacing_window& window);

    std::unique_ptr<pacing::Clock> clock = pacing::make_system_clock();
    PresenterCore core;
    FrameReporter reporter;
    int swap_interval = 0;
    bool is_variable_refresh_assumed = false;
    Time submit_time;
    Duration back_buffer_wait{};  // In acquire_back_buffer(), since the last present.
};

}  // namespace display
