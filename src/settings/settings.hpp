// Every setting and its default. setting_descriptors.cpp gives each its name, help and range.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fire/glow.hpp"
#include "fire/palette.hpp"
#include "fire/particle_system.hpp"
#include "pacing/modes.hpp"
#include "pacing/timestep.hpp"
#include "settings/graphs.hpp"
#include "settings/load_file.hpp"

namespace settings {

using pacing::Duration;
using pacing::Time;

inline constexpr std::size_t max_lane_count = 4;
inline constexpr int max_stream_count = 100'000;  // In one capture.
// Merged streams are numbered too, after the others.
inline constexpr int max_stream_number = 2 * max_stream_count;
inline constexpr int max_refresh_divisor = 1000;
// From the target to `sweep_fps` and back.
inline constexpr Duration sweep_period = std::chrono::seconds{20};

constexpr char get_lane_letter(std::size_t lane_index) noexcept {
    return static_cast<char>('A' + lane_index);
}

enum class WaitAt : std::uint8_t { start, present, just_in_time };
enum class GpuSync : std::uint8_t { automatic, finish, none };
enum class CoarseTimer : std::uint8_t { off, millisecond, windows_default };
enum class Vsync : std::uint8_t { off, on, adaptive };
// Which timestamps a frame time is measured between.
enum class IntervalType : std::uint8_t { swaps, starts, displayed };
enum class LaneExecution : std::uint8_t { automatic, live, sequential };
enum class LaneView : std::uint8_t { fire, race, motion, pointer, wall, count };
enum class Detail : std::uint8_t { automatic, low, full };
enum class RenderStage : std::uint8_t { final_image, particles, trail, all };
enum class Fault : std::uint8_t { jitter, hitches, uneven_cap, input_lag };
enum class Theme : std::uint8_t { dark, contrast_dark, contrast_light };

constexpr int to_swap_interval(Vsync vsync) noexcept {
    return vsync == Vsync::off ? 0 : vsync == Vsync::on ? 1 : -1;
}

struct Target {
    double fps = 60;  // Unused if is_relative_to_refresh().
    int refresh_divisor = 0;
    bool variable_refresh = false;
    bool is_automatic = false;  // The limiter lowers the rate to what the load sustains.

    bool is_relative_to_refresh() const noexcept {
        return refresh_divisor != 0 || variable_refresh || is_automatic;
    }
    bool operator==(const Target&) const = default;
};

struct Size {
    int width = 1280;
    int height = 720;

    bool operator==(const Size&) const = default;
};

// The simulated display. With its defaults, it is used only if the platform reports nothing.
struct ModelSettings {
    double hz = 0;  // Below 1, the monitor's refresh rate.
    bool tearing = false;
    int queue_depth = 0;
    double vrr_hz = 0;  // The minimum refresh rate. Below 1, the refresh rate is fixed.

    bool is_enabled() const noexcept { return *this != ModelSettings{}; }
    bool has_own_rate() const noexcept { return hz >= 1; }
    bool is_variable() const noexcept { return vrr_hz >= 1; }
    double get_refresh_hz(double monitor_hz) const noexcept {
        return has_own_rate() ? hz : monitor_hz;
    }
    bool operator==(const ModelSettings&) const = default;
};

// The settings of one frame stream. Each lane has its own.
struct PacingSettings {
    Target target;
    pacing::Mode limiter = pacing::Mode::precise;
    WaitAt wait_at = WaitAt::just_in_time;
    pacing::Deadlines deadlines = pacing::Deadlines::absolute;
    GpuSync gpu_sync = GpuSync::automatic;
    double margin_ms = 2;
    double sweep_fps = 0;  // Below 1, there is no sweep.

    pacing::Stepping timestep = pacing::Stepping::variable;
    double tick_hz = 60;
    double max_step_ms = 100;

    double load_ms = 0;
    double jitter_ms = 0;
    double gpu_load_ms = 0;
    double tick_load_ms = 0;
    double hitch_ms = 100;
    double hitch_every_s = 0;
    double input_lag_ms = 0;
    CoarseTimer coarse_timer = CoarseTimer::off;

    ModelSettings model;
    LoadFile load_file;  // It has no descriptor, because it is free text.

    bool is_capped() const noexcept { return limiter != pacing::Mode::off; }
    bool is_sweeping() const noexcept { return sweep_fps >= 1 && is_capped(); }
    // Whether the cap is one that keeps a variable-refresh display in range.
    bool has_variable_refresh_cap() const noexcept {
        return target.variable_refresh || (target.is_automatic && model.is_variable());
    }
    // `target` in frames per second, on the display that this stream presents to. For an automatic
    // target, it is the maximum.
    double resolve_target_fps(double monitor_hz) const noexcept;
    // 0 unless the target is a refresh divisor.
    int get_min_refresh_divisor() const noexcept {
        return target.is_automatic && !model.is_variable() ? 1 : target.refresh_divisor;
    }
    // resolve_target_fps(), but empty if the stream is uncapped or sweeping.
    std::optional<double> get_nominal_target_fps(double monitor_hz) const noexcept;
    // At least two target periods, because a low target is not a stall.
    double get_max_step_ms(double monitor_hz) const noexcept;
    // Differs from `wait_at` for the classic limiters, which cannot wait just in time.
    WaitAt get_effective_wait_point() const noexcept;

    bool operator==(const PacingSettings&) const = default;
};

struct LaneSettings {
    PacingSettings pacing;
    std::string capture;  // If set, the lane replays this file.
    int stream = 0;       // From 1, by descending frame count. 0 selects the log's default.
    std::string name;     // If set, it replaces the description of `pacing`.

    bool is_capture() const noexcept { return !capture.empty(); }
    bool operator==(const LaneSettings&) const = default;
};

// These persist across views: lessons and Reset do not change them.
struct WindowSettings {
    Size size;
    bool fullscreen = false;
    int monitor = 0;
    bool presenter = false;
    Theme theme = Theme::dark;
    double text_scale = 1;
    Detail detail = Detail::automatic;
    std::string font;  // A file with the characters that the built-in fonts lack.

    bool operator==(const WindowSettings&) const = default;
};

struct Settings {
    PacingSettings pacing;  // Of the single view, and the default for new lanes.
    Vsync vsync = Vsync::off;

    LaneView lane_view = LaneView::fire;
    double motion_speed = 0.4;
    fire::ParticleSettings particles;
    fire::GlowSettings glow;
    fire::ColourSettings colour;
    RenderStage render_stage = RenderStage::final_image;
    bool marker = true;

    GraphView graph = GraphView::intervals;
    IntervalType interval_type = IntervalType::swaps;
    double graph_seconds = 5;
    double graph_zoom = 1;

    std::vector<LaneSettings> lanes;
    double slow_motion = 10;
    LaneExecution lane_execution = LaneExecution::automatic;

    Fault fault = Fault::hitches;
    double fault_percent = 50;

    WindowSettings window;
    bool panel = true;

    bool operator==(const Settings&) const = default;
};

// Calls `callback` with the single view's LoadFile, and then with each lane's.
template <typename AnySettings, typename Callback>
void for_each_load_file(AnySettings& settings, Callback callback) {
    callback(settings.pacing.load_file);
    for (auto& lane : settings.lanes) callback(lane.pacing.load_file);
}

// Lanes are compared by eye, so the window must not add judder or tearing of its own.
inline constexpr Vsync default_lane_vsync = Vsync::on;

struct SystemInfo {
    static constexpr double assumed_refresh_hz = 60;

    double reported_refresh_hz = 0;  // 0 if unknown.
    int core_count = 1;
    bool is_software_renderer = false;
    bool has_adaptive_vsync = false;

    bool is_refresh_known() const noexcept { return reported_refresh_hz > 0; }
    double get_refresh_hz() const noexcept {
        return is_refresh_known() ? reported_refresh_hz : assumed_refresh_hz;
    }
    bool operator==(const SystemInfo&) const = default;
};

}  // namespace settings
