#include "session/recommender.hpp"

#include "settings/descriptions.hpp"

namespace session {
namespace {

using namespace std::chrono_literals;

// Without a log, it waits for this many frames, or at a low frame rate for this long.
constexpr std::size_t min_sampled_frame_count = 200;
constexpr Duration max_sampling_duration = 3s;

std::string describe_logged_load(const settings::PacingSettings& pacing,
                                 const settings::FrameCost& excess) {
    std::string text{pacing.load_file.get_name()};
    if (pacing.load_ms + pacing.jitter_ms + pacing.tick_load_ms + pacing.gpu_load_ms +
            pacing.hitch_every_s >
        0)
        text += " plus the simulated load";
    if (excess != settings::FrameCost{})
        text += fmt::format(" plus this view's excess of CPU {:.1f}, GPU {:.1f} ms",
                            pacing::to_ms(excess.cpu_time), pacing::to_ms(excess.gpu_time));
    return text;
}

}  // namespace

bool Recommender::is_outdated(const View& view) const noexcept {
    return view.get_settings().lanes != settings_.lanes ||
           !settings::describe_timing_change(settings_, view.get_settings()).empty();
}

bool Recommender::is_display_simulated() const noexcept {
    return !settings_.lanes.empty() || settings_.pacing.model.is_enabled();
}

void Recommender::start_if_ready(const View& view, Time now,
                                 const settings::FrameCost& view_excess) {
    const settings::PacingSettings& pacing = get_stream_pacing(view.get_settings(), stream_index_);
    const settings::LoadFile& load_file = pacing.load_file;
    const tune::RecentCosts& costs = view.get_recent_costs(stream_index_);
    const bool has_enough_frames = costs.size() >= min_sampled_frame_count ||
                                   (costs.size() > 0 && now - start_time_ > max_sampling_duration);
    // The single view's excess over a log is measured from its frames.
    const bool is_single_view = settings_.lanes.empty();
    if (load_file.is_unread() || ((load_file.empty() || is_single_view) && !has_enough_frames))
        return;

    const settings::FrameCost excess =
        is_single_view && tune::get_bottleneck_time(view_excess) >= tune::min_reported_excess
            ? view_excess
            : settings::FrameCost{};
    const measure::DisplayModel& display =
        view.get_streams()[stream_index_].get_measurements().statistics.get_display();
    std::packaged_task<Choice(const std::stop_token&)> task{
        [profile = load_file.empty() ? costs.make_profile() : load_file.get_profile(), pacing,
         excess,
         source = load_file.empty() ? fmt::format("the last {} frames", costs.size())
                                    : describe_logged_load(pacing, excess),
         model = settings::ModelSettings{display.refresh_hz, false,
                                         display.has_back_pressure() ? display.queue_depth : 0,
                                         display.min_refresh_hz}](const std::stop_token& stop) {
            // Recent frames already include everything that the stream runs.
            const tune::SharedProfile load =
                pacing.load_file.empty()
                    ? profile
                    : tune::add_simulated_load(*profile, pacing, excess,
                                               pacing::from_seconds(1 / model.hz));
            const tune::Tuning tuning = tune::tune_load(load, model, tune::Threading::single, stop);
            const tune::Candidate& best = tuning.get_recommended();
            return Choice{best.pacing,
                          fmt::format("Set to {} with vsync, as modelled from {}. {}{}{}",
                                      best.describe_cap(), source, tuning.reason,
                                      load->warning.empty() ? "" : " ", load->warning)};
        }};
    future_ = task.get_future();
    thread_ = std::jthread{std::move(task)};
}

std::optional<Recommender::Result> Recommender::poll_result(
    const View& view, Time now, const settings::FrameCost& view_excess) {
    if (!is_running()) start_if_ready(view, now, view_excess);
    if (!is_running() || future_.wait_for(0s) != std::future_status::ready) return {};
    Choice choice = future_.get();
    Result result{view.get_settings(), std::move(choice.message)};
    settings::PacingSettings& pacing = get_stream_pacing(result.settings, stream_index_);
    pacing.target = choice.pacing.target;
    pacing.limiter = choice.pacing.limiter;
    pacing.wait_at = choice.pacing.wait_at;
    pacing.deadlines = choice.pacing.deadlines;
    pacing.gpu_sync = choice.pacing.gpu_sync;
    pacing.sweep_fps = choice.pacing.sweep_fps;
    if (is_display_simulated()) {
        pacing.model.tearing = false;
        pacing.model.queue_depth = choice.pacing.model.queue_depth;
        if (!choice.pacing.model.is_variable()) pacing.model.vrr_hz = 0;
    } else {
        result.settings.vsync = settings::Vsync::on;
    }
    return result;
}

}  // namespace session
