// The most recent refreshes, one cell each, derived from a history's display samples.
#pragma once

#include "measure/history.hpp"
#include "measure/simulated_display.hpp"

namespace measure {

enum class RefreshContent : std::uint8_t {
    unknown,
    new_frame,
    repeated,
    dropped,  // A new frame that follows one or more dropped frames.
    torn,
};

struct RefreshStrip {
    static constexpr std::size_t cell_count = 60;

    std::array<RefreshContent, cell_count> cells{};
    std::array<float, cell_count> animation_errors_ms{};  // For cells with a new frame.
};

// The last cell is the last frame that was displayed by `end`.
RefreshStrip make_refresh_strip(const History& history, Time end,
                                const DisplayModel& display) noexcept;

}  // namespace measure
