#include "measure/refresh_strip.hpp"

#include <cmath>

namespace measure {

// Each interval is rounded separately, so that an error in the refresh rate does not accumulate.
RefreshStrip make_refresh_strip(const History& history, Time end,
                                const DisplayModel& display) noexcept {
    const pacing::Ring<DisplaySample>& samples = history.get_display_samples();
    const pacing::Grid grid{{}, 1 / std::max(display.refresh_hz, 1e-6)};
    RefreshStrip strip;
    std::ptrdiff_t cell = RefreshStrip::cell_count - 1;
    for (std::size_t index = samples.upper_bound(end, &DisplaySample::time);
         index-- > 0 && cell >= 0;) {
        const DisplaySample& sample = samples[index];
        strip.cells[cell] = sample.is_torn                 ? RefreshContent::torn
                            : sample.follows_dropped_frame ? RefreshContent::dropped
                                                           : RefreshContent::new_frame;
        strip.animation_errors_ms[cell] = sample.animation_error_ms;
        if (index == 0) break;

        const Time previous_time = samples[index - 1].time;
        const Duration interval =
            sample.is_torn ? grid.first_after(sample.time) - grid.first_after(previous_time)
                           : sample.time - previous_time;
        const double refresh_count =
            display.is_variable() && !sample.is_torn
                ? std::ceil(pacing::to_seconds(interval) * display.min_refresh_hz)
                : std::round(grid.periods_in(interval));
        const std::ptrdiff_t previous_cell =
            cell - std::max<std::ptrdiff_t>(std::llround(refresh_count), sample.is_torn ? 0 : 1);
        for (std::ptrdiff_t between = std::max<std::ptrdiff_t>(previous_cell + 1, 0);
             between < cell && sample.is_contiguous; ++between)
            strip.cells[between] = RefreshContent::repeated;
        cell = previous_cell;
    }
    return strip;
}

}  // namespace measure
