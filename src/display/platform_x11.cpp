#include "platform_x11.hpp"

#include <algorithm>
#include <utility>

#include "platform_tunables.hpp"

namespace display {

X11Platform::X11Platform(const pacing_window& window, pacing::Clock& clock,
                         std::unique_ptr<X11Server> server) noexcept
    : Platform{window}, clock_{clock}, server_{std::move(server)} {
    if (!has_sync_control_) return;
    get_rate_ = load("glXGetMscRateOML");
    get_counters_ = load("glXGetSyncValuesOML");
    wait_for_swap_ = load("glXWaitForSbcOML");
    // GLFW's drawable is a GLXWindow, which has another id than the X11 window.
    Drawable (*const get_current_drawable)() = load("glXGetCurrentDrawable");
    drawable_ = get_current_drawable();
    // A target of 0 waits for every earlier swap. One that completed later would be taken for this
    // object's first, and each report would then name the wrong frame.
    Counters counters;
    wait_for_swap(0, counters);
    if (read_counters(counters)) swap_count_offset_ = reported_swap_count_ = counters.swap_count;
}

bool X11Platform::read_counters(Counters& counters) const noexcept {
    return get_counters_(get_window().x11_display, drawable_, &counters.time_us,
                         &counters.refresh_count, &counters.swap_count) != 0;
}

bool X11Platform::wait_for_swap(std::int64_t swap_count, Counters& counters) const noexcept {
    return wait_for_swap_(get_window().x11_display, drawable_, swap_count, &counters.time_us,
                          &counters.refresh_count, &counters.swap_count) != 0;
}

pacing::Source X11Platform::get_feedback_source() const noexcept {
    if (!has_sync_control_ || swap_count_state_ == SwapCountState::stuck)
        return pacing::Source::unknown;
    // Xwayland's times are those of frame callbacks, not of scan-out.
    return is_xwayland_ ? pacing::Source::estimated : pacing::Source::measured;
}

// A redirected window's swap completes with the copy to its pixmap, on any driver. Compositors
// unredirect only fullscreen windows, and some never do.
void X11Platform::poll_monitor(PresentTracker& tracker) noexcept {
    Platform::poll_monitor(tracker);
    const bool is_composited = server_->has_compositor() &&
                               (!is_fullscreen() || server_->is_window_redirected().value_or(true));
    tracker.set_composition_delay(is_composited ? tunables::composition_refresh_count : 0);
}

double X11Platform::query_refresh_hz() noexcept {
    std::int32_t numerator = 0;
    std::int32_t denominator = 0;
    if (!has_sync_control_ ||
        get_rate_(get_window().x11_display, drawable_, &numerator, &denominator) == 0 ||
        denominator <= 0)
        return 0;
    return static_cast<double>(numerator) / denominator;
}

void X11Platform::swap_buffers(std::uint64_t swap_id) noexcept {
    Platform::swap_buffers(swap_id);
    if (!first_swap_time_) first_swap_time_ = clock_.now();
    submitted_swap_count_ = static_cast<std::int64_t>(swap_id);
}

// Only a count that has never advanced is stuck. The tracker handles a later stall.
void X11Platform::update_swap_count_state(bool has_advanced, PresentTracker& tracker) noexcept {
    const pacing::Source previous_source = get_feedback_source();
    if (has_advanced) {
        swap_count_state_ = SwapCountState::advancing;
    } else if (swap_count_state_ == SwapCountState::untested && first_swap_time_ &&
               clock_.now() - *first_swap_time_ > tunables::swap_count_timeout) {
        swap_count_state_ = SwapCountState::stuck;
    }
    if (get_feedback_source() == previous_source) return;
    tracker.discard_pending_swaps();
    tracker.set_feedback_source(get_feedback_source());
}

void X11Platform::poll_feedback(PresentTracker& tracker) noexcept {
    if (!has_sync_control_) return;
    Counters counters;
    const bool has_counters = read_counters(counters);
    if (has_counters)
        tracker.report_refresh(counters.get_time(), clock_.now(), counters.refresh_count);
    // The target swap is complete, so this does not block. It returns the newest complete swap.
    const bool has_advanced = has_counters && counters.swap_count > reported_swap_count_ &&
                              wait_for_swap(counters.swap_count, counters);
    update_swap_count_state(has_advanced, tracker);
    if (!has_advanced) return;
    reported_swap_count_ = counters.swap_count;
    // Corrects for a swap that did not go through this object.
    swap_count_offset_ = std::max(swap_count_offset_, reported_swap_count_ - submitted_swap_count_);
    const auto swap_id = static_cast<std::uint64_t>(reported_swap_count_ - swap_count_offset_);
    tracker.report_present({swap_id, counters.get_time()}, clock_.now());
}

}  // namespace display
