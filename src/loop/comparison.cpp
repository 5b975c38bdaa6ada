#include "loop/comparison.hpp"

#include "loop/recommendation.hpp"
#include "settings/descriptions.hpp"
#include "settings/setting_text.hpp"

namespace loop {
namespace {

using namespace std::chrono_literals;

constexpr Duration default_trial_duration = 400ms;
constexpr double min_frames_per_trial = 10;
// With a GPU load, a trial starts with the previous limiter's queue, which must fill or drain.
constexpr int gpu_warm_up_frame_count = 12;

}  // namespace

settings::PacingSettings Comparison::make_baseline_settings(
    settings::PacingSettings pacing) noexcept {
    pacing.wait_at = settings::WaitAt::start;
    pacing.hitch_every_s = pacing.sweep_fps = pacing.input_lag_ms = 0;
    pacing.model = {};
    return pacing;
}

Comparison::Comparison(const settings::PacingSettings& base, double monitor_hz, std::uint32_t seed,
                       Duration duration)
    : base_{base},
      monitor_hz_{monitor_hz},
      target_fps_{base.resolve_target_fps(monitor_hz)},
      seed_{seed} {
    const double frame_s = std::max(1 / target_fps_, base_.gpu_load_ms / 1000);
    const double min_frame_count =
        min_frames_per_trial + (has_gpu_load() ? 2 * gpu_warm_up_frame_count : 0);
    const Duration min_trial_duration =
        std::max(default_trial_duration,
                 pacing::from_seconds(std::max(min_frame_count * frame_s, base_.hitch_every_s)));
    round_count_ = std::max(
        static_cast<int>(duration / min_trial_duration / static_cast<int>(mode_count)) - 1, 2);
    trial_duration_ = duration / static_cast<int>(mode_count) / (round_count_ + 1);
    // Every limiter gets the same number of hitches only if a trial is a multiple of their period.
    if (const Duration hitch_period = pacing::from_seconds(base_.hitch_every_s); hitch_period > 0ns)
        trial_duration_ = hitch_period * std::max<std::int64_t>(trial_duration_ / hitch_period, 1);
    for (std::size_t index = 0; index < mode_count; ++index) {
        settings::PacingSettings pacing = base_;
        pacing.limiter = static_cast<pacing::Mode>(index);
        statistics_[index].reset(pacing.get_nominal_target_fps(monitor_hz));
    }
}

settings::PacingSettings Comparison::get_pacing() const noexcept {
    settings::PacingSettings pacing = base_;
    pacing.limiter = static_cast<pacing::Mode>(trial_index_ % mode_count);
    return pacing;
}

bool Comparison::add(const measure::FrameRecord& frame) noexcept {
    trial_elapsed_ += frame.get_start_interval();
    if (!frame.is_valid()) return false;
    if (has_gpu_load() && ++trial_frame_count_ <= gpu_warm_up_frame_count) return false;
    if (get_round_index() > 0) statistics_[trial_index_ % mode_count].add(frame);
    if (trial_elapsed_ + frame.get_start_interval() / 2 < trial_duration_) return false;
    trial_elapsed_ = 0ns;
    trial_frame_count_ = 0;
    ++trial_index_;
    return true;
}

void Comparison::run_headless_trial(FrameLoop& frame_loop) {
    frame_loop.configure(get_pacing(), monitor_hz_, get_seed());
    std::optional<Time> last_display_time;
    for (bool is_trial_done = false; !is_trial_done;) {
        measure::FrameRecord frame = frame_loop.run_headless_frame();
        if (has_gpu_load()) {
            frame.display_source = measure::DisplaySource::modelled;
            frame.display_time = frame.get_ready_time();
            frame.previous_display_time = std::exchange(last_display_time, frame.display_time);
        }
        is_trial_done = add(frame);
    }
}

double Comparison::get_progress() const noexcept {
    return trial_index_ / (static_cast<double>(mode_count) * (round_count_ + 1));
}

base::Text Comparison::get_title() const noexcept {
    base::Text text{"{:g} fps", target_fps_};
    if (base_.wait_at != settings::WaitAt::start)
        text.append(", wait at {}",
                    settings::format_value(settings::SettingId::wait_at, base_).view());
    if (base_.deadlines != pacing::Deadlines::absolute)
        text.append(", {} deadlines",
                    settings::format_value(settings::SettingId::deadlines, base_).view());
    settings::append_fault_description(text, base_);
    return text;
}

std::array<Comparison::Result, Comparison::mode_count> Comparison::get_results() const noexcept {
    std::array<Result, mode_count> results{};
    for (std::size_t index = 0; index < mode_count; ++index)
        results[index] = {static_cast<pacing::Mode>(index),
                          measure::MetricSet{{statistics_[index], get_interval_type()}}};
    return results;
}

std::span<const measure::MetricId> Comparison::get_table_columns() const noexcept {
    using enum measure::MetricId;
    static constexpr std::array columns{avg_fps,      error_p50_us, error_p95_us,
                                        error_p99_us, error_max_us, within_10us_percent,
                                        missed,       wait_cpu_us,  latency_ms};
    return std::span{columns}.first(columns.size() - (has_gpu_load() ? 0 : 1));
}

base::LongText Comparison::get_recommendation() const noexcept {
    const auto results = get_results();
    base::LongText text = format_recommendation(
        results, base_.hitch_every_s > 0 ? base_.hitch_ms / 1000 / base_.hitch_every_s : 0);
    if (has_gpu_load()) append_latency_range(text, results);
    return text;
}

}  // namespace loop
