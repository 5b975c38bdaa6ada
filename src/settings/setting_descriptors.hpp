// One descriptor for each setting. Flags, presets, lane specs, lessons, widgets, capture columns
// and the reference page are generated from them.
#pragma once

#include <span>
#include <variant>

#include "base/text.hpp"
#include "settings/settings.hpp"

namespace settings {

// In the order of the descriptors.
enum class SettingId : std::uint8_t {
    fps,
    limiter,
    vsync,
    wait_at,
    deadlines,
    gpu_sync,
    margin_ms,
    sweep_fps,
    timestep,
    tick_hz,
    max_step_ms,
    load_ms,
    jitter_ms,
    gpu_load_ms,
    tick_load_ms,
    hitch_ms,
    hitch_every_s,
    input_lag_ms,
    coarse_timer,
    lane_view,
    motion_speed,
    scene,
    particles,
    speed,
    curl,
    trail,
    blur,
    palette,
    red_speed,
    green_speed,
    blue_speed,
    seed,
    render_stage,
    marker,
    graph,
    measure,
    graph_seconds,
    graph_zoom,
    lane_run,
    slow_motion,
    fault,
    fault_percent,
    size,
    fullscreen,
    monitor,
    presenter,
    theme,
    detail,
    text_scale,
    panel,
    model_hz,
    model_tearing,
    model_queue,
    model_vrr
};

enum class Group : std::uint8_t {
    pacing,
    timestep,
    fault_injection,
    rendering,
    graph,
    lanes,
    blind_test,
    window,
    model
};

// What a setting affects. Each scope includes those before it.
enum class Scope : std::uint8_t {
    cosmetic,
    timing,    // It can change frame times, so a change resets the metrics.
    recorded,  // It is a column of captures.
    per_lane,  // It is a member of PacingSettings, and a lane key.
};

// The value of an enumerated setting, as an index into `names`.
struct Choice {
    std::span<const std::string_view> names;
    std::size_t index;
    void (*select)(Settings&, std::size_t index);
};

using Field = std::variant<double*, int*, std::uint32_t*, bool*, Choice, Target*, Size*>;

struct SettingDescriptor {
    SettingId id;
    const char* name;
    const char* label;
    Group group;
    Scope scope;
    Field (*get_field)(Settings&);
    const char* help;
    double min_value = 0;
    double max_value = 0;

    bool resets_metrics() const noexcept { return scope >= Scope::timing; }
    bool is_recorded() const noexcept { return scope >= Scope::recorded; }
    bool is_lane_key() const noexcept { return scope == Scope::per_lane; }
    // The result must not be written through.
    Field read_field(const Settings& settings) const noexcept {
        return get_field(const_cast<Settings&>(settings));
    }
    bool is_boolean() const noexcept { return std::holds_alternative<bool*>(read_field({})); }
};

std::span<const SettingDescriptor> get_setting_descriptors() noexcept;
const SettingDescriptor& get_setting(SettingId id) noexcept;
// For names in user input. Null if there is no such setting.
const SettingDescriptor* find_setting(std::string_view name) noexcept;
const char* get_group_title(Group group) noexcept;

}  // namespace settings
