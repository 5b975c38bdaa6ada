#include "app/headless_commands.hpp"

#include "base/system.hpp"
#include "ui/chart.hpp"

namespace app {
namespace {

constexpr std::size_t bar_width = 30;

// Drawn only on a terminal, and erased on destruction.
class ProgressBar {
public:
    ProgressBar() = default;
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() {
        if (!current_line_.empty())
            std::fprintf(stderr, "\r%*s\r", static_cast<int>(current_line_.size()), "");
    }

    void show(double fraction, std::string_view label) {
        if (!is_terminal_) return;
        const auto filled = static_cast<std::size_t>(std::min(fraction, 1.0) * bar_width);
        const std::string line =
            fmt::format("[{:<{}}] {:<12}", std::string(filled, '#'), bar_width, label);
        if (line != current_line_) fmt::print(stderr, "\r{}", current_line_ = line);
    }

    capture::ProgressCallback make_read_callback() {
        return [this](std::uintmax_t bytes, std::uintmax_t size) {
            // A smaller file is read before a progress bar could be seen.
            constexpr std::uintmax_t min_progress_bar_bytes = 50'000'000;
            if (std::max(bytes, size) < min_progress_bar_bytes) return;
            show(size == 0 ? 0 : static_cast<double>(bytes) / static_cast<double>(size),
                 fmt::format("{} MB", bytes / 10'000'000 * 10));
        };
    }

private:
    bool is_terminal_ = base::is_terminal(stderr);
    std::string current_line_;
};

// Opened first, so that an unwritable path is detected before the work.
class ChartFile {
public:
    explicit ChartFile(const LaunchOptions& options) {
        if (options.chart) file_.emplace(*options.chart, base::no_timeout);
    }

    template <typename Subject>
    void save(const Subject& subject) {
        if (!file_) return;
        file_->write(ui::make_chart(subject));
        file_->commit();
    }

private:
    std::optional<base::OutputFile> file_;
};

}  // namespace

std::string run_comparison(const LaunchOptions& options) {
    const settings::Settings& settings = options.settings;
    if (settings.pacing.target.is_relative_to_refresh())
        throw base::InputError{
            "--fps takes a number here: compare has no monitor to ask for its refresh rate"};
    constexpr double monitor_hz = settings::SystemInfo::assumed_refresh_hz;
    loop::Comparison comparison{settings.pacing, monitor_hz, settings.particles.seed,
                                options.duration.value_or(loop::Comparison::default_duration)};
    const auto system_clock = pacing::make_system_clock();
    loop::FrameLoop frame_loop{*system_clock};
    ChartFile chart{options};
    ProgressBar bar;
    while (!comparison.is_done()) {
        bar.show(comparison.get_progress(), loop::get_mode_name(comparison.get_pacing().limiter));
        comparison.run_headless_trial(frame_loop);
    }
    chart.save(comparison);
    return session::format_comparison_report(comparison, options.format);
}

std::string run_stats(const LaunchOptions& options) {
    ChartFile chart{options};
    ProgressBar bar;
    std::vector<session::NamedLog> logs;
    logs.reserve(options.logs.size());
    for (const std::string& file : options.logs)
        logs.push_back(
            {file, capture::load_capture(file, options.log_options, {}, bar.make_read_callback())});
    chart.save(logs);
    return session::format_stats_report(logs, options.format);
}

std::string run_tune(const LaunchOptions& options) {
    ChartFile chart{options};
    ProgressBar bar;
    const std::string& file = options.logs.front();
    const int stream = options.log_options.stream;
    session::TunedLog log{settings::LoadFile{file, stream},
                          capture::load_frame_costs(file, stream, {}, bar.make_read_callback())};
    log.tuning = tune::tune_load(tune::make_load_profile(log.costs), options.settings.pacing.model,
                                 tune::Threading::parallel);
    log.without_slow_run = tune::tune_without_slow_run(log.costs, options.settings.pacing.model);
    chart.save(log);
    return session::format_tune_report(log, options.format);
}

}  // namespace app
