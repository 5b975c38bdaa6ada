#pragma once

#include <imgui.h>

#include <optional>

#include "pacing/clock.hpp"
#include "pacing/ring.hpp"

namespace ui {

// Pointer positions by playback time. A lane's thread cannot read the mouse, so its frames look up
// their input time here.
class PointerHistory {
public:
    // `mouse` is in fractions of the pattern's area. If it is absent or idle, an automatic sweep is
    // recorded instead.
    void add_sample(pacing::Duration time, std::optional<ImVec2> mouse) noexcept;
    void clear() noexcept {
        samples_.clear();
        last_move_.reset();
    }
    ImVec2 get_position(pacing::Duration time) const noexcept;
    bool is_sweeping() const noexcept { return is_sweeping_; }

private:
    struct Sample {
        pacing::Duration time{};
        ImVec2 position;
    };

    // Covers the two seconds of slow motion at up to 1000 Hz.
    pacing::Ring<Sample> samples_{2048};
    std::optional<Sample> last_move_;
    bool is_sweeping_ = true;
};

}  // namespace ui
