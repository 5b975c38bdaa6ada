#include "tune/load_profile.hpp"

#include <span>

#include "base/text.hpp"
#include "loop/simulated_load.hpp"

namespace tune {
namespace {

// Reorders `times`, which must not be empty.
Duration find_p99(std::span<Duration> times) noexcept {
    const auto p99 = times.begin() + (std::ssize(times) * 99 + 99) / 100 - 1;
    std::ranges::nth_element(times, p99);
    return *p99;
}

}  // namespace

std::vector<std::string> list_load_notes(const capture::FrameCosts& costs) {
    std::vector<std::string> notes;
    if (costs.are_costs_hidden) notes.push_back(costs.describe_rate_limit());
    notes.append_range(costs.warnings);
    notes.append_range(costs.describe_assumptions());
    if (std::ssize(costs.frames) < min_measured_frame_count)
        notes.push_back(fmt::format(
            "The log is short: 1% needs {} frames or more, so it is played in a loop. Record 30 s "
            "or more of the heaviest scene.",
            min_measured_frame_count));
    if (costs.slow_run) notes.push_back(costs.slow_run->describe());
    return notes;
}

SharedProfile make_load_profile(std::vector<FrameCost> frames, std::string warning) {
    std::vector<Duration> work_times;
    work_times.reserve(frames.size());
    // In floating point, because the sum of a long log's nanoseconds can overflow.
    double cpu_s = 0;
    double gpu_s = 0;
    for (const FrameCost& frame : frames) {
        work_times.push_back(frame.cpu_time + frame.gpu_time);
        cpu_s += pacing::to_seconds(frame.cpu_time);
        gpu_s += pacing::to_seconds(frame.gpu_time);
    }
    const auto frame_count = static_cast<double>(frames.size());
    return std::make_shared<const settings::LoadProfile>(settings::LoadProfile{
        std::move(frames),
        {pacing::from_seconds(cpu_s / frame_count), pacing::from_seconds(gpu_s / frame_count)},
        find_p99(work_times),
        std::move(warning)});
}

SharedProfile make_load_profile(const capture::FrameCosts& costs) {
    std::string warning;
    if (costs.streams.size() > 1) warning = fmt::format("The load is {}.", costs.selection);
    for (const std::string& note : list_load_notes(costs))
        warning.append(warning.empty() ? "" : " ").append(note);
    return make_load_profile(costs.frames, std::move(warning));
}

SharedProfile add_simulated_load(const settings::LoadProfile& log,
                                 const settings::PacingSettings& pacing, const FrameCost& excess,
                                 Duration min_frame_time) {
    // A short log is repeated, so that the jitter and the hitches are sampled.
    constexpr std::size_t min_frame_count = 2000;
    std::vector<FrameCost> frames;
    while (frames.size() < min_frame_count) frames.append_range(log.frames);
    loop::SimulatedLoad simulated_load;
    pacing::Time time;
    // With the previous frame's time as the step, the tick load converges on the shortest frame
    // time that it can sustain.
    Duration frame_time = min_frame_time;
    for (FrameCost& frame : frames) {
        const Duration step = std::min(frame_time, pacing::from_ms(pacing.max_step_ms));
        frame.cpu_time +=
            excess.cpu_time + simulated_load.generate(pacing, time, step, true).cpu_time;
        frame.gpu_time += excess.gpu_time + pacing::from_ms(pacing.gpu_load_ms);
        frame_time = std::max(get_bottleneck_time(frame), min_frame_time);
        time += frame_time;
    }
    return make_load_profile(std::move(frames), log.warning);
}

void RecentCosts::add(const measure::FrameRecord& frame, bool is_software_rendered) noexcept {
    if (!frame.is_valid() || !frame.has_cpu_times) return;
    const Duration work_time = frame.get_work_time();
    frames_.push(is_software_rendered
                     ? FrameCost{work_time + frame.driver_cpu_time.value_or(Duration{})}
                     : FrameCost{frame.get_cpu_time(), work_time - frame.get_cpu_time()});
}

std::optional<Duration> RecentCosts::compute_p99_work_time() const noexcept {
    if (frames_.empty()) return {};
    std::array<Duration, capacity> work_times{};
    for (std::size_t index = 0; index < size(); ++index)
        work_times[index] = frames_[index].cpu_time + frames_[index].gpu_time;
    return find_p99(std::span{work_times}.first(size()));
}

SharedProfile RecentCosts::make_profile() const {
    std::vector<FrameCost> frames(size());
    for (std::size_t index = 0; index < size(); ++index) frames[index] = frames_[index];
    return make_load_profile(std::move(frames));
}

}  // namespace tune
