#pragma once

#include <deque>
#include <map>
#include <span>
#include <string_view>

#include "display/presenter_core.hpp"
#include "measure/simulated_pipeline.hpp"
#include "support/fake_clock.hpp"

namespace support {

struct DriverConfig {
    bool has_present_feedback = false;  // As GLX_OML_sync_control gives, with a refresh counter.
    bool busy_waits = false;
    bool has_gpu_timer = true;
    double reported_hz = 0;  // If not 0, a wrong rate for the video mode.
    int composition_refresh_count = 0;
    Duration timestamp_noise{};
    Duration swap_call_time = 100us;
    Duration max_wake_delay = 160us;
};

// OpenGL and a window system in front of a simulated pipeline, on a fake clock. OpenGL's functions
// go to the current one.
class ScriptedDriver final : public display::Platform {
public:
    ScriptedDriver(const DriverConfig& config, FakeClock& clock,
                   measure::SimulatedPipeline& pipeline)
        : Platform{pacing_window{}}, config_{config}, clock_{clock}, pipeline_{pipeline} {
        make_current();
    }

    void make_current() { current = this; }

    static display::GlContext make_context(const DriverConfig& config) {
        return {.get_proc_address = find_function, .has_timer_queries = config.has_gpu_timer};
    }

    void block_until(Time time) {
        if (time <= clock_.time) return;
        if (config_.busy_waits) clock_.spin_time += time - clock_.time;
        clock_.time = time + wake_delay_();
    }
    void wait_for_back_buffer() { block_until(pipeline_.get_draw_return_time(clock_.time)); }
    Time get_newest_display_time() const { return display_times_.back(); }
    int get_finish_count() const { return finish_count_; }

    pacing::Source get_feedback_source() const noexcept override {
        return config_.has_present_feedback ? pacing::Source::measured : pacing::Source::unknown;
    }

    void poll_monitor(display::PresentTracker& tracker) noexcept override {
        const double refresh_hz =
            config_.reported_hz > 0 ? config_.reported_hz : get_display().refresh_hz;
        tracker.set_video_mode_rate(static_cast<int>(refresh_hz));
        if (config_.has_present_feedback) tracker.set_reported_rate(refresh_hz);
        tracker.set_composition_delay(config_.composition_refresh_count);
    }

    void set_swap_interval(int) noexcept override {}

    void swap_buffers(std::uint64_t) noexcept override {
        const auto result = pipeline_.present(clock_.time);
        display_times_.push_back(result.decision.display_time);
        clock_.time += config_.swap_call_time;
        block_until(result.swap_return_time);
    }

    void poll_feedback(display::PresentTracker& tracker) noexcept override {
        if (!config_.has_present_feedback) return;
        const std::size_t reported_count = displayed_count_;
        while (displayed_count_ < display_times_.size() &&
               display_times_[displayed_count_] <= clock_.time)
            ++displayed_count_;
        if (displayed_count_ == 0) return;
        const Time display_time = display_times_[displayed_count_ - 1];
        const pacing::Grid& grid = pipeline_.get_grid();
        const auto get_refresh_index = [&](Time time) {
            return std::floor(grid.periods_in(time + 1us - grid.origin));
        };
        // A variable-refresh display is assumed to stay in its range, with one refresh a frame.
        const bool is_variable = get_display().is_variable();
        const double refresh_index =
            is_variable ? static_cast<double>(displayed_count_) : get_refresh_index(clock_.time);
        if (std::exchange(reported_refresh_index_, refresh_index) != refresh_index)
            tracker.report_refresh((is_variable ? display_time : grid.at(refresh_index)) + noise_(),
                                   clock_.time, static_cast<std::int64_t>(refresh_index));
        if (displayed_count_ == reported_count) return;
        tracker.report_present(
            {displayed_count_,
             is_variable ? display_time : grid.at(get_refresh_index(display_time))},
            clock_.time);
    }

private:
    using Function = display::GlContext::Function;

    const measure::DisplayModel& get_display() const { return pipeline_.get_model().display; }

    template <typename Lambda>
    static Function to_function(Lambda lambda) {
        return reinterpret_cast<Function>(+lambda);
    }

    static Function find_function(const char* name) {
        static const std::map<std::string_view, Function> functions{
            {"glFlush", to_function([] {})},
            {"glFinish", to_function([] {
                 ++current->finish_count_;
                 current->block_until(current->pipeline_.get_gpu_idle_time());
             })},
            {"glClear", to_function([](unsigned) { current->wait_for_back_buffer(); })},
            {"glEnable", to_function([](unsigned) {})},
            {"glDisable", to_function([](unsigned) {})},
            {"glIsEnabled", to_function([](unsigned) -> unsigned char { return 0; })},
            {"glGetIntegerv", to_function([](unsigned, int* values) { *values = 1; })},
            {"glScissor", to_function([](int, int, int, int) {})},
            {"glGetQueryiv", to_function([](unsigned, unsigned, int* bits) { *bits = 64; })},
            {"glGenQueries", to_function([](int count, unsigned* queries) {
                 for (unsigned& query : std::span{queries, static_cast<std::size_t>(count)}) {
                     query = static_cast<unsigned>(current->query_times_.size());
                     current->query_times_.emplace_back();
                 }
             })},
            {"glDeleteQueries", to_function([](int, const unsigned*) {})},
            {"glQueryCounter", to_function([](unsigned query, unsigned) {
                 current->query_times_[query] =
                     std::max(current->clock_.time, current->pipeline_.get_gpu_idle_time());
             })},
            // The time is not 0 once it has passed, so it also serves as the result's availability.
            {"glGetQueryObjectui64v", to_function([](unsigned query, unsigned, std::uint64_t* ns) {
                 const Time time = current->query_times_[query];
                 *ns = time <= current->clock_.time ? time.time_since_epoch().count() : 0;
             })},
            {"glGetInteger64v", to_function([](unsigned, std::int64_t* ns) {
                 *ns = current->clock_.time.time_since_epoch().count();
             })},
        };
        const auto found = functions.find(name);
        return found != functions.end() ? found->second : nullptr;
    }

    static inline ScriptedDriver* current = nullptr;

    DriverConfig config_;
    FakeClock& clock_;
    measure::SimulatedPipeline& pipeline_;
    UniformSampler wake_delay_ = make_uniform_sampler(40us, config_.max_wake_delay, 2);
    UniformSampler noise_ = make_uniform_sampler(-config_.timestamp_noise, config_.timestamp_noise);
    std::deque<Time> display_times_;
    std::deque<Time> query_times_;
    std::size_t displayed_count_ = 0;
    double reported_refresh_index_ = -1;
    int finish_count_ = 0;
};

}  // namespace support
