// Measures this machine's driver, display and timer, for a bug report.
#include "app/check.hpp"

#include <GLFW/glfw3.h>

#include "app/application.hpp"
#include "base/system.hpp"
#include "pacing/staged_sleeper.hpp"
#include "session/json.hpp"
#include "settings/lane_spec.hpp"

namespace app {
namespace {

using namespace std::chrono_literals;
using pacing::Duration;
using pacing::to_ms;
using session::Json;

constexpr glm::ivec2 window_size{640, 400};
constexpr double tested_cap_fps = 100;
// A cap holds if the rate is within this fraction of it.
constexpr double rate_tolerance = 0.005;
constexpr double max_uneven_fraction = 0.02;

class Report {
public:
    void add(const char* label, const std::string& description, const Json& values) {
        text_ += fmt::format("{:<13}{}\n", label, description);
        json_.update(values);
    }
    std::string serialize(session::Format format) const {
        return format == session::Format::json ? session::serialize_json(json_) : text_;
    }

private:
    std::string text_;
    Json json_ = Json::object();
};

std::string to_text(const measure::MetricSet& metrics, measure::MetricId id) {
    return measure::format_metric(id, metrics).c_str();
}

void check_timer(Report& report) {
    constexpr int sleep_count = 300;
    const auto clock = pacing::make_system_clock();
    clock->tune(pacing::Tuning::prompt_wake);
    pacing::Distribution oversleep{7, 7};
    for (const pacing::Time end = clock->now() + 1500ms;
         oversleep.count() < sleep_count && clock->now() < end;) {
        const pacing::Time wake = clock->now() + 2ms;
        pacing::sleep_until_retrying(*clock, wake);
        oversleep.add(clock->now() - wake);
    }
    const double median_us = 1000 * to_ms(oversleep.percentile(50));
    const double p99_us = 1000 * to_ms(oversleep.percentile(99));
    report.add("Timer",
               fmt::format("a 2 ms sleep ends {:.0f} µs late (median), {:.0f} µs (p99)", median_us,
                           p99_us),
               {{"timer_late_p50_us", median_us}, {"timer_late_p99_us", p99_us}});
}

// The presenter moves the wait into its own swap, so this needs a loop without it.
void check_where_vsync_waits(Report& report, double refresh_hz) {
    gfx::Window window{window_size};
    glfwSwapInterval(1);
    const auto clock = pacing::make_system_clock();
    pacing::Distribution drawing{7, 7};
    pacing::Distribution swapping{7, 7};
    for (const pacing::Time end = clock->now() + 1s; clock->now() < end;) {
        window.poll_events();
        const pacing::Time began = clock->now();
        window.clear({});
        window.finish();
        const pacing::Time drawn = clock->now();
        glfwSwapBuffers(window.get_handle());
        drawing.add(drawn - began);
        swapping.add(clock->now() - drawn);
    }
    // An empty frame with no vsync is quicker than this. The rate may only be an assumed one.
    const Duration min_frame_time =
        std::min<Duration>(1900us, pacing::from_seconds(0.8 / refresh_hz));
    const Duration draw = drawing.percentile(50);
    const Duration swap = swapping.percentile(50);
    const char* wait_point = draw + swap < min_frame_time ? "nowhere"
                             : swap > draw                ? "in the swap"
                                                          : "in the next drawing";
    report.add(
        "Vsync waits",
        fmt::format("{} (drawing {:.2f} ms, swap {:.2f} ms)", wait_point, to_ms(draw), to_ms(swap)),
        {{"vsync_waits", wait_point}});
}

class Trial {
public:
    explicit Trial(Application& application) : application_{application} {}

    // The metrics of `duration`, once the settings have had `warm_up` to take effect.
    measure::MetricSet run(std::string_view spec, Duration warm_up, Duration duration) {
        settings::Settings settings = session_.get_settings();
        settings::assign_values(spec, settings);
        session_.edit(settings);
        run_for(warm_up);
        session_.execute_command({session::Command::reset_metrics});
        run_for(duration);
        return measure::MetricSet{
            get_measurements().get_metric_inputs(settings, session_.get_system_info())};
    }

    const measure::Measurements& get_measurements() const {
        return session_.get_view().get_window_stream().get_measurements();
    }

private:
    void run_for(Duration duration) {
        for (const pacing::Time end = session_.now() + duration; session_.now() < end;
             application_.run_frame()) {
            if (!application_.process_requests()) throw base::InputError{"the check was stopped"};
        }
    }

    Application& application_;
    session::Session& session_ = application_.get_session();
};

void check_cap(Trial& trial, Report& report) {
    const measure::MetricSet metrics =
        trial.run(fmt::format("vsync=off,fps={}", tested_cap_fps), 500ms, 2500ms);
    const bool holds = std::abs(metrics[measure::MetricId::avg_fps].value_or(0) / tested_cap_fps -
                                1) < rate_tolerance;
    report.add("Cap",
               fmt::format("{} {:g} fps with vsync off: {}, p95 error {}, CPU {} a wait, work {}",
                           holds ? "holds" : "DOES NOT HOLD", tested_cap_fps,
                           to_text(metrics, measure::MetricId::avg_fps),
                           to_text(metrics, measure::MetricId::error_p95_us),
                           to_text(metrics, measure::MetricId::wait_cpu_us),
                           to_text(metrics, measure::MetricId::work_ms)),
               {{"cap_holds", holds}, {"cap", session::to_json(metrics)}});
}

void check_lock(Trial& trial, Application& application, Report& report) {
    const measure::MetricSet metrics = trial.run("vsync=on,fps=refresh", 1800ms, 3s);
    const settings::SystemInfo& system = application.get_session().get_system_info();
    report.add(
        "Refresh",
        fmt::format("{:.6g} Hz{}", system.get_refresh_hz(),
                    system.is_refresh_known() ? "" : ", assumed"),
        {{"refresh_hz", system.get_refresh_hz()}, {"refresh_assumed", !system.is_refresh_known()}});
    const char* source = measure::get_source_name(
        application.get_session().get_view().get_window_stream().get_display().get_source());
    report.add("Display", source, {{"display_source", source}});

    const bool is_engaged = trial.get_measurements()
                                .meter.get_rates()
                                .value_or(measure::RecentRates{})
                                .locked_fraction > 0.5;
    const double uneven = metrics[measure::MetricId::held].value_or(0) +
                          metrics[measure::MetricId::dropped].value_or(0);
    const bool holds = is_engaged && uneven <= max_uneven_fraction *
                                                   metrics[measure::MetricId::frames].value_or(0);
    const std::string description =
        !is_engaged
            ? fmt::format("not engaged: {}",
                          pacing::get_description(
                              application.get_session().get_frame_loop().get_limiter_status().lock))
            : fmt::format("{}: latency {}, work {}, {:g} of {} frames not shown exactly once",
                          holds ? "holds" : "DOES NOT HOLD",
                          to_text(metrics, measure::MetricId::latency_ms),
                          to_text(metrics, measure::MetricId::work_ms), uneven,
                          to_text(metrics, measure::MetricId::frames));
    report.add(
        "Lock", description,
        {{"lock_engaged", is_engaged}, {"lock_holds", holds}, {"lock", session::to_json(metrics)}});
}

// Only frames below the maximum rate, and off its divisors, can show it.
void check_variable_refresh(Trial& trial, double refresh_hz, Report& report) {
    const measure::MetricSet metrics =
        trial.run(fmt::format("vsync=on,fps={:.2f}", 0.87 * refresh_hz), 1500ms, 300ms);
    const auto is_variable = metrics.get_display_source() == measure::DisplaySource::modelled
                                 ? std::nullopt
                                 : metrics.is_variable_refresh();
    report.add("VRR",
               !is_variable   ? "cannot tell; with G-Sync or FreeSync, use --fps vrr"
               : *is_variable ? "variable refresh is active"
                              : "the refresh rate is fixed in a window; fullscreen may differ",
               {{"variable_refresh", session::to_json_or_null(is_variable)}});
}

// Returns the refresh rate.
double check_window(Report& report) {
    LaunchOptions options{.is_size_given = true};
    settings::assign_values(fmt::format("size={}x{},panel=off", window_size.x, window_size.y),
                            options.settings);
    Application application{options};
    const gfx::Window& window = application.get_window();
    const double density =
        static_cast<double>(window.get_framebuffer_size().x) / std::max(window.get_size().x, 1);
    report.add("Renderer", std::string{window.get_renderer_name()},
               {{"renderer", window.get_renderer_name()}});
    report.add("GLFW", glfwGetVersionString(), {{"glfw", glfwGetVersionString()}});
    report.add("Scale",
               fmt::format("{:g}, with {:g} pixels to a unit of the window",
                           window.get_content_scale(), density),
               {{"scale", window.get_content_scale()}, {"density", density}});

    Trial trial{application};
    check_cap(trial, report);
    check_lock(trial, application, report);
    const double refresh_hz = application.get_session().get_system_info().get_refresh_hz();
    check_variable_refresh(trial, refresh_hz, report);
    return refresh_hz;
}

}  // namespace

std::string run_check(const LaunchOptions& options) {
    Report report;
    report.add("pacefire",
               fmt::format("{}, on {} cores", PACEFIRE_VERSION, base::get_usable_core_count()),
               {{"version", PACEFIRE_VERSION}, {"cores", base::get_usable_core_count()}});
    const double refresh_hz = check_window(report);
    check_where_vsync_waits(report, refresh_hz);
    check_timer(report);
    return report.serialize(options.format);
}

}  // namespace app
