#include "settings/descriptions.hpp"

#include "settings/display_presets.hpp"
#include "settings/setting_text.hpp"

namespace settings {

void append_fault_description(base::Text& text, const PacingSettings& pacing) noexcept {
    if (!pacing.load_file.empty()) text.append(", costs of {:.40}", pacing.load_file.get_name());
    if (pacing.jitter_ms > 0) {
        text.append(", load {:.3g} ± {:.3g} ms", pacing.load_ms, pacing.jitter_ms);
    } else if (pacing.load_ms > 0) {
        text.append(", load {:g} ms", pacing.load_ms);
    }
    if (pacing.gpu_load_ms > 0) text.append(", GPU {:g} ms", pacing.gpu_load_ms);
    if (pacing.tick_load_ms > 0) text.append(", {:g} ms a tick", pacing.tick_load_ms);
    if (pacing.gpu_sync != GpuSync::automatic)
        text.append(", GPU sync {}", format_value(SettingId::gpu_sync, pacing).view());
    if (pacing.hitch_every_s > 0) text.append(", {:g} ms hitches", pacing.hitch_ms);
    if (pacing.input_lag_ms > 0) text.append(", {:g} ms of emulated latency", pacing.input_lag_ms);
    if (pacing.coarse_timer != CoarseTimer::off)
        text.append(", emulated {} ms timer", format_value(SettingId::coarse_timer, pacing).view());
}

base::Text describe_pacing(const PacingSettings& configured) noexcept {
    using enum SettingId;
    PacingSettings pacing = configured;
    pacing.wait_at = configured.get_effective_wait_point();
    const PacingSettings defaults;
    const auto format = [&](SettingId id) { return format_value(id, pacing); };

    base::Text text{"uncapped"};
    if (pacing.is_capped()) {
        text = base::Text{"{}{}, {}", format(fps).view(),
                          pacing.target.is_relative_to_refresh() ? "" : " fps",
                          format(limiter).view()};
    }
    if (pacing.is_sweeping()) text.append(", sweeping to {:g}", pacing.sweep_fps);
    if (pacing.wait_at != defaults.wait_at) text.append(", wait at {}", format(wait_at).view());
    if (pacing.deadlines != defaults.deadlines) text.append(", {}", format(deadlines).view());
    if (pacing.margin_ms != defaults.margin_ms) text.append(", margin {:g} ms", pacing.margin_ms);
    if (pacing.timestep != defaults.timestep) text.append(", {}", format(timestep).view());
    if (pacing.tick_hz != defaults.tick_hz) text.append(" at {:g} Hz", pacing.tick_hz);
    if (pacing.max_step_ms != defaults.max_step_ms)
        text.append(", steps to {:g} ms", pacing.max_step_ms);
    append_fault_description(text, pacing);
    if (pacing.model.has_own_rate()) text.append(", on {:g} Hz", pacing.model.hz);
    if (get_display_preset_index(pacing.model) != 0)
        text.append(", {}", get_display_name(pacing.model));
    return text;
}

base::Text describe_timing_change(const Settings& before, const Settings& after) noexcept {
    for (const SettingDescriptor& setting : get_setting_descriptors()) {
        if (setting.resets_metrics() && !has_same_value(setting, before, after))
            return base::Text{"{} {}", setting.name, format_value(setting, after).view()};
    }
    const LoadFile& load_file = after.pacing.load_file;
    if (before.pacing.load_file == load_file) return {};
    return base::Text{"load-file {:.40}", load_file.empty() ? "off" : load_file.get_name()};
}

bool has_same_load(const Settings& before, const Settings& after) noexcept {
    return before.pacing.load_file == after.pacing.load_file &&
           std::ranges::all_of(get_setting_descriptors(), [&](const SettingDescriptor& setting) {
               return !setting.resets_metrics() || setting.group == Group::pacing ||
                      setting.group == Group::model || has_same_value(setting, before, after);
           });
}

}  // namespace settings
