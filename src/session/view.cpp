#include "session/view.hpp"

#include "pacing/refresh_math.hpp"
#include "settings/descriptions.hpp"

namespace session {
namespace {

using namespace std::chrono_literals;
using Phase = lanes::LaneGroup::Phase;
using settings::PacingSettings;

// Often enough to look live, and seldom enough to be readable.
constexpr Duration metrics_update_interval = 250ms;
// While a lane is being recorded, a software-rendered window leaves the cores to it.
constexpr double background_window_fps = 12;

bool has_unread_load_file(const settings::Settings& settings) noexcept {
    bool has_unread = false;
    settings::for_each_load_file(settings, [&](const settings::LoadFile& load_file) {
        has_unread = has_unread || load_file.is_unread();
    });
    return has_unread;
}

}  // namespace

View::View(Activity activity, const settings::Settings& settings, SessionContext& context)
    : context_{context},
      activity_{std::move(activity)},
      initial_settings_{settings},
      window_{context.frame_loop, context.system, [this](const measure::FrameRecord& frame) {
                  if (!lanes_) record_frame(frame, 0);
                  // The frames in flight at the end of a trial must not count towards the next
                  // limiter.
                  if (auto* comparison = get_if<loop::Comparison>();
                      comparison != nullptr && comparison->add(frame))
                      window_.get_stream().get_display().invalidate_pending();
              }} {
    edit(settings);
}

bool View::hides_lanes() const noexcept {
    const auto* test = get_if<lessons::BlindTest>();
    return test != nullptr && !test->is_revealed;
}

const lessons::Step* View::get_lesson_step() const noexcept {
    const auto* player = get_if<lessons::Player>();
    return player != nullptr ? player->get_step() : nullptr;
}

bool View::is_question_open() const noexcept {
    return get_lesson_step() != nullptr && !get_if<lessons::Player>()->is_revealed;
}

bool View::has_modified_settings() const noexcept {
    return get_lesson_step() != nullptr && (settings_.pacing != initial_settings_.pacing ||
                                            settings_.vsync != initial_settings_.vsync ||
                                            settings_.lanes != initial_settings_.lanes);
}

bool View::is_paused() const noexcept {
    return playback_.is_paused ||
           (playback_.is_frozen && (lanes_ || is_lesson_active() || settings_.window.presenter));
}

void View::edit(const settings::Settings& settings) {
    const bool has_new_fault = settings_.lanes.empty() || settings.fault != settings_.fault;
    settings_ = settings;
    const auto* test = get_if<lessons::BlindTest>();
    if (test == nullptr) return;
    test->assign_lanes(settings_, context_.system.get_refresh_hz());
    if (has_new_fault) lessons::select_fault_view(settings_);
}

void View::seek(std::size_t lane_index, Duration position) noexcept {
    playback_ = {};
    if (lanes_) lanes_->seek(lane_index, position);
}

void View::stop() noexcept {
    if (lanes_) lanes_->request_stop();
    running_.reset();
}

PacingSettings View::select_window_pacing() const noexcept {
    if (const auto* comparison = get_if<loop::Comparison>()) return comparison->get_pacing();
    if (!lanes_) return settings_.pacing;
    if (!lanes_->is_playing() && context_.system.is_software_renderer)
        return {.target = {background_window_fps},
                .limiter = pacing::Mode::sleep,
                .wait_at = settings::WaitAt::start};
    // Plain vsync gives each frame the most time, so it repeats the fewest. In the pointer view,
    // the window's own latency matters more, because it adds to every lane's.
    const measure::DisplayBackend& display = window_.get_stream().get_display();
    if (display.is_vsync_expected() && settings_.lane_view != settings::LaneView::pointer)
        return {.limiter = pacing::Mode::off};
    return {.target = {.refresh_divisor = 1},
            .wait_at = display.has_platform_feedback() ? settings::WaitAt::just_in_time
                                                       : settings::WaitAt::start};
}

void View::start_segment() {
    const int number = ++context_.last_segment_number;
    for (std::size_t index = 0; index < get_streams().size(); ++index) {
        segments_[index] = std::make_shared<capture::SegmentMetadata>(
            settings_, group_->get_pacing(index), context_.system.get_refresh_hz(), number,
            group_->get_lane_number(index));
    }
}

void View::reset_window_metrics(const base::Text& reason) {
    const auto* comparison = get_if<loop::Comparison>();
    window_.set_pacing(select_window_pacing(), settings_.vsync,
                       comparison != nullptr ? comparison->get_seed() : settings_.particles.seed);
    if (!reason.empty())
        window_.get_stream().get_measurements().history.add_marker(context_.clock.now(), reason);
    next_metrics_time_ = {};
    if (!lanes_) start_segment();
}

bool View::needs_restart() const noexcept {
    const settings::Settings& before = running_->settings;
    if (settings_.lanes != before.lanes) return true;
    if (!lanes_) return false;
    const Phase phase = lanes_->get_phase();
    // A recording in progress would span the change, and be replayed as one segment.
    if (phase == Phase::recording && !settings::describe_timing_change(before, settings_).empty())
        return true;
    // Recording again takes seconds, which a correction from 60 to 59.94 Hz does not justify.
    const double tolerance =
        phase == Phase::recording || phase == Phase::replaying ? pacing::video_mode_tolerance : 0;
    return settings_.lane_execution != before.lane_execution ||
           settings_.particles.seed != before.particles.seed ||
           !pacing::is_same_rate(context_.system.get_refresh_hz(),
                                 running_->system.get_refresh_hz(), tolerance);
}

void View::start() {
    group_ = &window_;
    lanes_.reset();
    clear_recent_costs();
    captures_.evict_unused(settings_.lanes, context_.system.get_refresh_hz());
    window_.get_stream().get_display().clear();
    window_.get_stream().get_display().set_platform_state(context_.platform_state);
    context_.frame_loop.restart();
    if (settings_.lanes.empty()) {
        window_.configure(settings_);
    } else {
        window_.get_stream().set_scene({});
        window_.get_stream().set_frozen(false);
        playback_.is_frozen = playback_.is_slow_motion = false;
        const bool may_reuse_recordings =
            get_lesson_step() != nullptr && !context_.recorder && !has_unread_load_file(settings_);
        group_ = &lanes_.emplace(
            settings_, context_.system, captures_, context_.lane_options,
            [this](const measure::FrameRecord& frame, std::size_t index) {
                record_frame(frame, index);
            },
            may_reuse_recordings ? &context_.lesson_recordings : nullptr);
    }
    running_ = {settings_, context_.system, is_paused()};
    start_segment();
    generation_ = context_.last_segment_number;
    reset_window_metrics({});
}

void View::apply_settings() {
    const double monitor_hz = context_.system.get_refresh_hz();
    group_->configure(settings_);
    const base::Text change = context_.system != running_->system
                                  ? base::Text{"{:g} Hz", monitor_hz}
                                  : settings::describe_timing_change(running_->settings, settings_);
    if (!lanes_ && !settings::has_same_load(running_->settings, settings_)) clear_recent_costs();
    // The next frame creates new buffers and fonts.
    if (settings_.window != running_->settings.window) context_.frame_loop.discard_next_frame();
    running_->settings = settings_;
    running_->system = context_.system;
    next_metrics_time_ = {};
    if (change.empty()) return;

    reset_window_metrics(change);
    if (!lanes_) return;
    lanes_->reset_metrics(context_.clock.now());
    start_segment();
}

void View::update_lanes() try {
    lanes_->update_phase(context_.clock.now());
    lanes_->set_slow_motion(playback_.is_slow_motion ? std::optional{settings_.slow_motion}
                                                     : std::nullopt);
} catch (const base::InputError&) {
    std::erase(settings_.lanes, lanes_->get_settings(lanes_->find_loading_lane()));
    throw;
}

std::string View::poll_load_files() {
    const bool had_unread = has_unread_load_file(settings_);
    std::string warning;
    std::size_t index = 0;
    settings::for_each_load_file(settings_, [&](settings::LoadFile& load_file) {
        settings::LoadFile& previous = previous_load_files_[index++];
        if (!load_file.is_unread()) {
            previous = load_file;
            return;
        }
        const auto future =
            captures_.request_costs({std::string{load_file.get_path()}, load_file.get_stream()});
        if (future.wait_for(0s) != std::future_status::ready) return;
        stop();
        try {
            load_file.set_profile(tune::make_load_profile(*future.get()));
        } catch (const base::InputError&) {
            load_file = previous;
            captures_.evict_unused_costs({});
            throw;
        }
        if (warning.empty()) warning = load_file.get_profile()->warning;
    });
    if (had_unread && !has_unread_load_file(settings_)) captures_.evict_unused_costs({});
    return warning;
}

void View::apply_changes(bool is_dragging) {
    if (!running_ || (needs_restart() && !is_dragging)) start();
    if ((settings_ != running_->settings || context_.system != running_->system) &&
        !needs_restart())
        apply_settings();
    if (lanes_) update_lanes();
    set_frozen(playback_.is_frozen || playback_.is_slow_motion);

    // A paused scene takes less time to draw.
    if (is_paused() != std::exchange(running_->is_paused, is_paused())) {
        reset_window_metrics(base::Text{"{}", is_paused() ? "paused" : "resumed"});
        if (!lanes_) clear_recent_costs();
    }
    if (const PacingSettings pacing = select_window_pacing();
        pacing != context_.frame_loop.get_pacing())
        reset_window_metrics(base::Text{"{}", loop::get_mode_name(pacing.limiter)});
    if (const base::Text change = window_.get_stream().get_display().describe_platform_change();
        !change.empty())
        reset_window_metrics(change);
    if (context_.clock.now() >= next_metrics_time_) update_metrics();
}

void View::run_frame(loop::Surface& surface) {
    const measure::FrameRecord frame =
        context_.frame_loop.run_frame(surface, [this, &surface](Duration delta) {
            // At a low frame rate, the graph would otherwise be two frames behind.
            if (delta > metrics_update_interval)
                window_.collect_feedback(surface, context_.clock.now());
            const bool should_advance = std::exchange(is_step_requested_, false) || !is_paused();
            return group_->advance(context_.clock.now(), delta, !should_advance);
        });
    window_.submit_frame(frame);
    window_.collect_feedback(surface, frame.swap_end_time);
    context_.platform_state = surface.get_platform_state();
}

void View::record_frame(const measure::FrameRecord& frame, std::size_t stream_index) noexcept {
    if (context_.recorder) context_.recorder->add(frame, segments_[stream_index]);
    recent_costs_[stream_index].add(frame, !lanes_ && context_.system.is_software_renderer);
}

void View::clear_recent_costs() noexcept {
    for (tune::RecentCosts& costs : recent_costs_) costs.clear();
}

void View::finalize_metrics(loop::Surface& surface) {
    if (generation_ == 0) start();
    surface.wait_for_gpu();
    if (running_) window_.collect_feedback(surface, Time::max());
    set_frozen(false);
    update_metrics();
}

void View::set_frozen(bool is_frozen) {
    for (lanes::FrameStream& stream : group_->get_streams()) stream.set_frozen(is_frozen);
}

void View::update_metrics() noexcept {
    next_metrics_time_ = context_.clock.now() + metrics_update_interval;
    const auto compute_metrics = [&](const lanes::FrameStream& stream) {
        return stream.compute_metrics(settings_, context_.system);
    };
    std::ranges::transform(get_streams(), metrics_.begin(), compute_metrics);
    window_metrics_ = lanes_ ? compute_metrics(window_.get_stream()) : metrics_.front();
    p99_work_time_ = recent_costs_.front().compute_p99_work_time();
    if (const auto& profile = settings_.pacing.load_file.get_profile(); profile && p99_work_time_)
        p99_work_time_ = std::max(*p99_work_time_, profile->p99_work_time);
}

}  // namespace session
