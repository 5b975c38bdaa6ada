#include "tune/candidate.hpp"

#include "loop/frame_loop.hpp"
#include "settings/setting_text.hpp"
#include "tune/virtual_clock.hpp"

namespace tune {
namespace {

using namespace std::chrono_literals;

// The lock's margin converges, and the limiter learns the load's common peaks.
constexpr std::int64_t warm_up_frame_count = 150;
// Keeps time moving for a frame that costs nothing.
constexpr Duration min_cpu_time = 50us;
// About 90 years, a third of the clock's range. Only an absurd log reaches it.
constexpr pacing::Time max_virtual_time{800'000h};

}  // namespace

double Candidate::get_repeated_percent() const noexcept {
    const measure::Statistics::DisplayTotals& totals = statistics.get_display_totals();
    return 100 * static_cast<double>(totals.repeated_count) /
           static_cast<double>(std::max<std::int64_t>(totals.displayed_count, 1));
}

std::string Candidate::describe_cap() const {
    if (!pacing.is_capped()) return "uncapped";
    return fmt::format("{:.5g} fps ({})", get_target_fps(),
                       settings::format_value(settings::SettingId::fps, pacing).view());
}

Candidate simulate_candidate(const settings::PacingSettings& pacing, const SharedProfile& load,
                             const std::stop_token& stop) {
    const double refresh_hz = pacing.model.hz;
    const measure::DisplayModel model = measure::make_display_model(pacing.model, refresh_hz);
    Candidate candidate{pacing};
    candidate.statistics.reset(pacing.get_nominal_target_fps(refresh_hz), model);

    VirtualClock clock;
    loop::FrameLoop frame_loop{clock};
    settings::PacingSettings loaded_pacing = pacing;
    loaded_pacing.load_file.set_profile(load);
    frame_loop.configure(loaded_pacing, refresh_hz, 0, clock.now());
    measure::DisplayBackend display;
    display.configure(model, true);
    display.set_refresh_time(measure::get_first_refresh_time(model, clock.now()));
    const Duration max_step = pacing::from_ms(pacing.get_max_step_ms(refresh_hz));
    const loop::FrameLoop::Update update = [=](Duration delta) {
        return std::min(delta, max_step);
    };

    const std::int64_t load_size = std::ssize(load->frames);
    const std::int64_t pass_count = (min_measured_frame_count + load_size - 1) / load_size;
    const std::int64_t frame_count = warm_up_frame_count + pass_count * load_size;
    for (std::int64_t number = 1;
         number <= frame_count && !stop.stop_requested() && clock.now() < max_virtual_time;
         ++number) {
        measure::FrameRecord frame = frame_loop.run_headless_frame(min_cpu_time, update);
        if (number <= warm_up_frame_count) frame.validity = measure::FrameValidity::discarded;
        display.submit(frame);
        while (const auto completed =
                   display.pop_completed(number < frame_count ? clock.now() : pacing::Time::max()))
            candidate.statistics.add(*completed);
    }

    candidate.metrics =
        measure::MetricSet{{candidate.statistics, settings::IntervalType::displayed, refresh_hz}};
    // A wait on the virtual clock costs nothing, which says nothing about a real one.
    candidate.metrics[measure::MetricId::wait_cpu_us].reset();
    candidate.metrics[measure::MetricId::wait_cpu_percent].reset();
    return candidate;
}

}  // namespace tune
