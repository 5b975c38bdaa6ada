#pragma once

#include "base/text.hpp"
#include "measure/animation_error.hpp"
#include "measure/simulated_display.hpp"
#include "pacing/ring.hpp"

namespace measure {

// What the presenter knows about the real display.
struct PlatformState {
    pacing::Display timing;
    pacing::Source source = pacing::Source::unknown;
    pacing::VsyncState vsync_state = pacing::VsyncState::unknown;
};

// pacing::VsyncState, or `simulated` while a simulated queue masks the real display's behaviour.
enum class VsyncState : std::uint8_t { unknown, inactive, active, simulated };

// Such as "requested, not in effect".
const char* format_vsync_state(settings::Vsync requested, VsyncState state) noexcept;

// When the GPU worked on a frame.
struct GpuReport {
    std::uint64_t frame_id = 0;
    Time submit_time;
    Time start_time;
    Time end_time;
};

// Completes the GPU and display fields of frames, and owns the vsync state. Frames are queued in
// order until the platform reports on them, or until a simulated or logged display time has passed.
class DisplayBackend {
public:
    // The platform's reports are used unless there are none or `is_model_forced`. Frames that are
    // already queued become transitional.
    void configure(const DisplayModel& model, bool is_model_forced) noexcept;
    void set_platform_state(const PlatformState& state) noexcept { platform_ = state; }
    // Gives the simulated display its phase. Otherwise the first valid frame does.
    void set_refresh_time(Time refresh_time) noexcept;
    void invalidate_pending() noexcept;
    void clear() noexcept;

    DisplaySource get_source() const noexcept { return source_; }
    // The source that configure() would select now.
    DisplaySource select_source() const noexcept;
    const DisplayModel& get_model() const noexcept { return model_; }
    // The display that the frames reach: the simulated one, or what is known of the real one.
    DisplayModel get_effective_model() const noexcept;
    // Why configure() must be called again, such as "display measured". Empty if it need not be.
    base::Text describe_platform_change() const noexcept;
    const std::optional<SimulatedDisplay>& get_simulated_display() const noexcept {
        return simulated_display_;
    }

    VsyncState get_vsync_state() const noexcept;
    // Whether vsync is requested on a known refresh rate, and has not been contradicted.
    bool is_vsync_expected() const noexcept { return platform_.timing.vsync; }
    bool is_monitor_variable() const noexcept { return platform_.timing.variable_refresh; }
    bool has_platform_feedback() const noexcept {
        return platform_.source != pacing::Source::unknown;
    }

    // Display fields that `frame` already has are kept.
    void submit(const FrameRecord& frame) noexcept;
    // Reports must be in order. An earlier frame without one is completed without GPU times.
    void report_gpu(const GpuReport& report) noexcept;
    void report(const pacing::Outcome& outcome) noexcept;
    // Removes the oldest frame, if its display fields are final by `now`.
    std::optional<FrameRecord> pop_completed(Time now) noexcept;

private:
    struct Entry {
        FrameRecord frame;
        std::optional<Time> completion_time;
        bool resets_interval = false;  // It cannot be compared with the frame before.
    };

    void simulate_ready_frames() noexcept;
    void simulate_present(std::size_t index) noexcept;

    // 0.2 s of an uncapped loop. On overflow, the oldest frames are not counted.
    pacing::Ring<Entry> entries_{4096};
    std::size_t gpu_pending_count_ = 0;  // The newest entries, from the first without a GPU report.
    PlatformState platform_;
    DisplaySource source_ = DisplaySource::modelled;
    DisplayModel model_;
    bool is_model_forced_ = false;
    bool is_platform_variable_ = false;  // Whether it had variable refresh at configure().
    std::optional<SimulatedDisplay> simulated_display_;
    bool has_phase_ = false;
    std::optional<Time> last_display_time_;
    AnimationErrorTracker animation_error_;
};

}  // namespace measure
