#pragma once

#include "swap_record.hpp"

namespace display {

// Keeps the last valid refresh grid for tunables::phase_hold_time after the estimator loses it.
class GridCache {
public:
    // Without a `grid`, the end of a blocking swap corrects the phase of the cached one.
    void update_grid(const std::optional<pacing::Grid>& grid, Time swap_end_time,
                     bool is_blocking) noexcept {
        if (grid) {
            grid_ = grid;
            expiry_time_ = swap_end_time + tunables::phase_hold_time;
        } else if (grid_ && is_blocking) {
            grid_->origin = swap_end_time;
        }
    }

    std::optional<pacing::Grid> get_grid(Time now) const noexcept {
        return now < expiry_time_ ? grid_ : std::nullopt;
    }

private:
    std::optional<pacing::Grid> grid_;
    Time expiry_time_;
};

}  // namespace display
