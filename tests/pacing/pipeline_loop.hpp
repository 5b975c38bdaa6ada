#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "display/scripted_driver.hpp"
#include "pacing/limiter.hpp"
#include "pacing/loads.hpp"
#include "support/fake_clock.hpp"

namespace support {

enum class LoopStyle : std::uint8_t {
    plain,           // No limiter. The CPU runs ahead until the driver blocks it.
    frame_pair,      // begin_frame() and end_frame(), with GPU timings.
    wait,            // wait() before input, with GPU timings.
    finishing_pair,  // The pair with glFinish() before end_frame(), and no GPU timings.
};

// What the limiter learns about the display.
enum class Feedback : std::uint8_t {
    exact,      // The refresh grid, and each frame's display time.
    grid_only,  // No outcomes.
    presenter,  // What PresenterCore finds out from the driver.
};

struct PipelineConfig {
    measure::PipelineModel model{.display = {.refresh_hz = 60, .queue_depth = 2}};
    LoopStyle style = LoopStyle::frame_pair;
    double target_fps = 0;
    pacing::Options options;
    DurationSampler cpu_load = make_load(3, 2);
    DurationSampler gpu_load = make_load(0);
    double draw_fraction = 0;  // The part of the CPU time that follows the first draw.
    bool reports_back_buffer_wait = false;
    Feedback feedback = Feedback::exact;
    DriverConfig driver;
};

// A game loop on a simulated pipeline and a fake clock. Feedback reaches the limiter after each
// swap, and covers only what has happened by then.
class PipelineLoop {
public:
    struct Frame {
        pacing::Tick tick;
        Time input_time;
        Duration serial_time;
        pacing::GpuTiming gpu_timing;
        Time display_time;
        std::optional<Time> estimated_display_time;
    };

    struct Metrics {
        double fps = 0;
        double latency_ms = 0;  // Mean, from input to display.
        double mean_serial_ms = 0;
        double p995_serial_ms = 0;
        double repeated_fraction = 0;
        int repeated_count = 0;  // Frames whose predecessor stayed longer than the swap interval.
        int late_tick_count = 0;
        double mean_estimate_error_ms = 0;  // Absolute, of the display times that were reported.
        double cpu_fraction = 0;            // Of one core, outside the load.
    };

    explicit PipelineLoop(PipelineConfig initial_config)
        : config{std::move(initial_config)},
          limiter{config.target_fps, config.options, clock},
          pipeline{config.model, clock.time + 3ms},
          driver{new ScriptedDriver{config.driver, clock, pipeline}},
          presenter{clock, ScriptedDriver::make_context(config.driver),
                    std::unique_ptr<ScriptedDriver>{driver}} {
        clock.timer_model = make_late_timer(15us, 60us);
        presenter.set_swap_interval(config.model.display.has_back_pressure() ? 1 : 0);
    }

    const Frame& run_frame() {
        const bool is_pair =
            config.style == LoopStyle::frame_pair || config.style == LoopStyle::finishing_pair;
        driver->make_current();
        report_feedback();
        const pacing::Tick tick = is_pair                           ? limiter.begin_frame()
                                  : config.style == LoopStyle::wait ? limiter.wait()
                                                                    : pacing::Tick{};
        const Time input_time = clock.time;
        const Duration cpu_time = config.cpu_load();
        const Duration gpu_time = config.gpu_load();
        const Duration draw_time = pacing::from_ms(pacing::to_ms(cpu_time) * config.draw_fraction);

        const Time first_draw_time = clock.time += cpu_time - draw_time;
        if (config.reports_back_buffer_wait && uses_presenter()) presenter.acquire_back_buffer();
        driver->wait_for_back_buffer();
        if (config.reports_back_buffer_wait)
            limiter.report_back_buffer_wait(clock.time - first_draw_time);
        const Time submit_time = clock.time += draw_time;
        const Time gpu_end_time = pipeline.submit(submit_time, gpu_time).end_time;
        if (config.style == LoopStyle::finishing_pair) driver->block_until(gpu_end_time);
        if (uses_presenter()) {
            presenter.end_drawing(tick.frame);
            presenter.finish_untimed_frame(needs_overlap());
        }
        if (is_pair) limiter.end_frame();

        swap_buffers(tick.frame);
        const Time display_time =
            driver->get_newest_display_time() +
            config.driver.composition_refresh_count * pipeline.get_grid().period();
        return frames.emplace_back(tick, input_time, cpu_time + gpu_time,
                                   pacing::GpuTiming{tick.frame, submit_time, gpu_end_time},
                                   display_time);
    }

    Metrics run_for(Duration duration) {
        if (frames.empty()) run_frame();
        const std::size_t first_index = frames.size();
        const Duration cpu_time_before = clock.cpu_time().value_or(0ns);
        for (const Time end_time = clock.time + duration; clock.time < end_time;) run_frame();
        const auto count = static_cast<double>(frames.size() - first_index);
        const int swap_interval = std::max(limiter.get_status().refresh_divisor, 1);
        Metrics metrics{.fps = count / pacing::to_seconds(frames.back().display_time -
                                                          frames[first_index - 1].display_time)};
        metrics.cpu_fraction =
            pacing::to_seconds(clock.cpu_time().value_or(0ns) - cpu_time_before) /
            pacing::to_seconds(duration);
        std::vector<Duration> serial_times;
        for (std::size_t index = first_index; index < frames.size(); ++index) {
            const Frame& frame = frames[index];
            metrics.latency_ms += pacing::to_ms(frame.display_time - frame.input_time) / count;
            metrics.mean_serial_ms += pacing::to_ms(frame.serial_time) / count;
            metrics.late_tick_count += frame.tick.late ? 1 : 0;
            metrics.repeated_count += count_refreshes(index) > swap_interval ? 1 : 0;
            metrics.mean_estimate_error_ms +=
                std::abs(pacing::to_ms(frame.estimated_display_time.value_or(frame.display_time) -
                                       frame.display_time)) /
                count;
            serial_times.push_back(frame.serial_time);
        }
        const auto p995 = serial_times.begin() + static_cast<std::ptrdiff_t>(0.995 * count);
        std::ranges::nth_element(serial_times, p995);
        metrics.p995_serial_ms = pacing::to_ms(*p995);
        metrics.repeated_fraction = metrics.repeated_count / count;
        return metrics;
    }

    // The refreshes between frames[index - 1] and frames[index].
    long count_refreshes(std::size_t index) const {
        return std::lround(pipeline.get_grid().periods_in(frames[index].display_time -
                                                          frames[index - 1].display_time));
    }

    const display::PresentTracker& get_tracker() const { return presenter.get_tracker(); }

    PipelineConfig config;
    FakeClock clock;
    pacing::Limiter limiter;
    measure::SimulatedPipeline pipeline;
    ScriptedDriver* driver;  // Owned by `presenter`.
    display::PresenterCore presenter;
    std::vector<Frame> frames;

private:
    bool uses_presenter() const {
        return config.feedback == Feedback::presenter && config.style != LoopStyle::plain;
    }

    // As in the lab, a loop without a limiter leaves the queue to the driver.
    bool needs_overlap() const {
        return limiter.options().mode == pacing::Mode::off || limiter.get_status().needs_overlap;
    }

    void swap_buffers(std::uint64_t frame) {
        bool has_waited = config.style != LoopStyle::plain && !limiter.get_status().needs_overlap;
        if (uses_presenter()) {
            has_waited = presenter.swap_buffers(frame, needs_overlap());
        } else {
            driver->swap_buffers(frame);
            if (has_waited) driver->wait_for_back_buffer();
        }
        if (has_waited) limiter.report_back_buffer_wait({});
    }

    void report_presenter_feedback() {
        auto outcome = presenter.take_outcome();
        while (const auto frame = presenter.take_queued_gpu_frame())
            limiter.report_gpu_timing(frame->timing);
        for (; outcome; outcome = presenter.take_outcome()) {
            frames[outcome->frame - 1].estimated_display_time = outcome->shown;
            limiter.report(*outcome);
        }
        limiter.set_display(get_tracker().get_timing());
    }

    void report_feedback() {
        if (config.style == LoopStyle::plain) return;
        if (uses_presenter()) return report_presenter_feedback();
        for (; gpu_report_count_ < frames.size(); ++gpu_report_count_) {
            const pacing::GpuTiming& timing = frames[gpu_report_count_].gpu_timing;
            if (timing.end_time > clock.time) break;
            if (config.style != LoopStyle::finishing_pair) limiter.report_gpu_timing(timing);
        }
        for (; config.feedback == Feedback::exact && outcome_count_ < frames.size();
             ++outcome_count_) {
            const Frame& frame = frames[outcome_count_];
            if (frame.display_time > clock.time) break;
            limiter.report({frame.tick.frame, frame.display_time});
        }
        const measure::DisplayModel& display = config.model.display;
        pacing::Display timing{display.refresh_hz, {}, display.has_back_pressure()};
        if (display.min_refresh_hz == 0) timing.refresh = pipeline.get_grid().nearest(clock.time);
        limiter.set_display(timing);
    }

    std::size_t gpu_report_count_ = 0;
    std::size_t outcome_count_ = 0;
};

}  // namespace support
