#include "tune/tuning.hpp"

#include <future>
#include <ranges>

#include "tune/reason.hpp"

namespace tune {
namespace {

using settings::PacingSettings;

// A lower cap is tried only to give the median frame this much headroom, or while repeats fall.
constexpr double min_sensible_fps = 23.9;
constexpr double slow_load_headroom_factor = 1.5;
// Divisors are screened on these runs of consecutive frames, spread evenly over a longer load.
constexpr std::size_t sample_run_count = 8;
constexpr std::size_t sample_run_frame_count = 500;
// The screening is seldom further off than this many probes reach. After them, the search bisects.
constexpr int max_neighbour_probe_count = 4;
// With variable refresh, candidates that differ by less are equal.
constexpr double rate_tolerance_fraction = 0.01;
constexpr double latency_tolerance_ms = 0.1;
// If more frames leave the variable range, caps below it are tried at the fixed refresh rate.
constexpr double max_out_of_range_percent = 10;
constexpr int two_buffers = 1;
constexpr int three_buffers = 2;

SharedProfile make_sample(const SharedProfile& load) {
    const std::span frames{load->frames};
    if (frames.size() <= sample_run_count * sample_run_frame_count) return load;
    std::vector<FrameCost> sample;
    for (std::size_t run = 0; run < sample_run_count; ++run)
        sample.append_range(
            frames.subspan(frames.size() / sample_run_count * run, sample_run_frame_count));
    return make_load_profile(std::move(sample));
}

// The median of the slower stage's time, in refresh periods.
double compute_median_refresh_count(const settings::LoadProfile& load, double refresh_hz) {
    std::vector<Duration> times;
    times.reserve(load.frames.size());
    for (const FrameCost& frame : load.frames) times.push_back(get_bottleneck_time(frame));
    const auto median = times.begin() + std::ssize(times) / 2;
    std::ranges::nth_element(times, median);
    return pacing::to_seconds(*median) * refresh_hz;
}

int to_divisor(double refresh_count) noexcept {
    return static_cast<int>(std::clamp<double>(refresh_count, 1, settings::max_refresh_divisor));
}

// It is max_repeated_percent, unless no cap is under that. It is then raised by the fewest.
double get_repeated_limit(double fewest_repeated_percent) noexcept {
    return max_repeated_percent +
           (fewest_repeated_percent < max_repeated_percent ? 0 : fewest_repeated_percent);
}

double get_repeated_limit(std::span<const Candidate> candidates) noexcept {
    return get_repeated_limit(
        std::ranges::min(candidates | std::views::transform(&Candidate::get_repeated_percent)));
}

// On a fixed refresh rate, the higher cap always wins. With variable refresh, two caps can show the
// same rate.
bool beats_higher_cap(const Candidate& candidate, const Candidate& higher) noexcept {
    return candidate.pacing.model.is_variable() &&
           candidate.get_shown_fps() > higher.get_shown_fps() * (1 - rate_tolerance_fraction) &&
           candidate.get_latency_ms() < higher.get_latency_ms() - latency_tolerance_ms;
}

// `candidates` are capped, and by descending cap.
std::size_t select_candidate(std::span<const Candidate> candidates) noexcept {
    const double limit = get_repeated_limit(candidates);
    std::optional<std::size_t> best_index;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        const Candidate& candidate = candidates[index];
        if (candidate.get_repeated_percent() < limit &&
            (!best_index || beats_higher_cap(candidate, candidates[*best_index])))
            best_index = index;
    }
    return best_index.value_or(0);
}

// Simulates the whole load only for the divisors around the answer, so that the time does not grow
// with the refresh rate.
class Search {
public:
    Search(SharedProfile load, const settings::ModelSettings& display, Threading threading,
           std::stop_token stop)
        : load_{std::move(load)},
          display_{display},
          launch_policy_{threading == Threading::parallel ? std::launch::async
                                                          : std::launch::deferred},
          stop_{std::move(stop)} {
        const double refresh_count = compute_median_refresh_count(*load_, display_.hz);
        min_divisor_ = to_divisor(refresh_count);
        median_divisor_ = to_divisor(std::ceil(refresh_count));
        max_divisor_ = to_divisor(std::max(display_.hz / min_sensible_fps,
                                           std::ceil(refresh_count * slow_load_headroom_factor)));
    }

    Tuning run();

private:
    PacingSettings make_capped(const settings::Target& target) const noexcept;
    std::future<Candidate> launch_candidate(const PacingSettings& pacing) const;
    std::future<Candidate> launch_with_two_buffers(const settings::Target& target) const;
    void simulate_batch(const std::vector<PacingSettings>& batch);
    double simulate_divisor(int divisor);
    double screen_divisor(int divisor) const;
    void extend_max_divisor();
    int screen_divisors() const;
    void refine_divisor(int estimate);

    SharedProfile load_;
    SharedProfile sample_ = make_sample(load_);
    settings::ModelSettings display_;
    std::launch launch_policy_;
    std::stop_token stop_;
    int min_divisor_ = 1;     // Any lower one is too fast for most frames.
    int median_divisor_ = 1;  // The lowest that the median frame holds.
    int max_divisor_ = 1;
    std::vector<Candidate> candidates_;  // The capped ones, by descending cap.
};

PacingSettings Search::make_capped(const settings::Target& target) const noexcept {
    const int queue_depth = display_.queue_depth > 0 ? display_.queue_depth : three_buffers;
    return {.target = target, .model = {display_.hz, false, queue_depth, display_.vrr_hz}};
}

std::future<Candidate> Search::launch_candidate(const PacingSettings& pacing) const {
    return std::async(launch_policy_, simulate_candidate, pacing, load_, stop_);
}

std::future<Candidate> Search::launch_with_two_buffers(const settings::Target& target) const {
    if (display_.queue_depth > 0) return {};
    PacingSettings pacing = make_capped(target);
    pacing.model.queue_depth = two_buffers;
    return launch_candidate(pacing);
}

void Search::simulate_batch(const std::vector<PacingSettings>& batch) {
    std::vector<std::future<Candidate>> futures;
    for (const PacingSettings& pacing : batch) {
        if (!std::ranges::contains(candidates_, pacing, &Candidate::pacing))
            futures.push_back(launch_candidate(pacing));
    }
    for (std::future<Candidate>& future : futures) candidates_.push_back(future.get());
    std::ranges::sort(candidates_, std::greater{}, &Candidate::get_target_fps);
}

// Returns the percentage of repeated frames.
double Search::simulate_divisor(int divisor) {
    const PacingSettings pacing = make_capped({.refresh_divisor = divisor});
    simulate_batch({pacing});
    return std::ranges::find(candidates_, pacing, &Candidate::pacing)->get_repeated_percent();
}

// Returns the percentage of repeated frames in a sample of the load.
double Search::screen_divisor(int divisor) const {
    return simulate_candidate(make_capped({.refresh_divisor = divisor}), sample_, stop_)
        .get_repeated_percent();
}

// Lowers the lowest cap while most frames repeat, or while that reduces the repeats.
void Search::extend_max_divisor() {
    constexpr int steps_per_doubling = 5;
    double percent = screen_divisor(max_divisor_);
    while (percent >= max_repeated_percent && max_divisor_ < settings::max_refresh_divisor) {
        const int divisor =
            to_divisor(max_divisor_ + std::max(max_divisor_ / steps_per_doubling, 1));
        const double next_percent = screen_divisor(divisor);
        if (percent < 50 && percent < get_repeated_limit(next_percent)) return;
        max_divisor_ = divisor;
        percent = next_percent;
    }
}

// Returns the lowest divisor that is within the limit on a sample of the load.
int Search::screen_divisors() const {
    std::vector<double> percentages;
    for (int divisor = min_divisor_; divisor <= max_divisor_; ++divisor) {
        percentages.push_back(screen_divisor(divisor));
        if (percentages.back() < max_repeated_percent) break;
    }
    const double limit = get_repeated_limit(std::ranges::min(percentages));
    const auto first =
        std::ranges::find_if(percentages, [&](double percent) { return percent < limit; });
    return min_divisor_ + static_cast<int>(first - percentages.begin());
}

// Simulates divisors until one that is within the limit follows one that is not.
void Search::refine_divisor(int estimate) {
    if (get_repeated_limit(candidates_) > max_repeated_percent) simulate_divisor(max_divisor_);
    const double limit = get_repeated_limit(candidates_);
    int passing = candidates_[select_candidate(candidates_)].pacing.target.refresh_divisor;
    int failing = min_divisor_ - 1;
    for (int probe_count = 0; passing - failing > 1; ++probe_count) {
        const int divisor = probe_count < max_neighbour_probe_count
                                ? std::clamp(estimate, failing + 1, passing - 1)
                                : (failing + passing) / 2;
        (simulate_divisor(divisor) < limit ? passing : failing) = divisor;
    }
}

Tuning Search::run() {
    std::future<Candidate> uncapped = launch_candidate(
        {.limiter = pacing::Mode::off, .model = {display_.hz, true, 0, display_.vrr_hz}});
    const bool is_variable = display_.is_variable();
    if (!is_variable) extend_max_divisor();
    const int estimate = is_variable ? min_divisor_ + 1 : screen_divisors();
    const settings::Target expected_target = is_variable
                                                 ? settings::Target{.variable_refresh = true}
                                                 : settings::Target{.refresh_divisor = estimate};
    std::vector<PacingSettings> batch;
    if (is_variable) batch.push_back(make_capped(expected_target));
    for (int divisor = std::max(estimate - 1, 1); divisor <= std::min(estimate + 1, max_divisor_);
         ++divisor) {
        // The full rate leaves a variable-refresh display no room above it.
        if (!is_variable || (divisor >= estimate && display_.hz / divisor > display_.vrr_hz))
            batch.push_back(make_capped({.refresh_divisor = divisor}));
    }
    // These show what the slow frames cost, if they decide the result.
    for (int divisor = median_divisor_; divisor < std::min(median_divisor_ + 2, estimate - 1);
         ++divisor)
        batch.push_back(make_capped({.refresh_divisor = divisor}));
    std::future<Candidate> with_two_buffers = launch_with_two_buffers(expected_target);
    simulate_batch(batch);
    if (!is_variable) {
        simulate_divisor(median_divisor_);
        refine_divisor(estimate);
    }

    Tuning tuning{std::move(candidates_)};
    tuning.recommended_index = select_candidate(tuning.candidates);
    tuning.median_frame_fps = display_.hz / median_divisor_;
    if (const settings::Target& target = tuning.get_recommended().pacing.target;
        target != expected_target)
        with_two_buffers = launch_with_two_buffers(target);
    tuning.candidates.push_back(uncapped.get());
    if (with_two_buffers.valid()) tuning.with_two_buffers = with_two_buffers.get();
    return tuning;
}

// Adds the candidates of `fixed` that are below the variable range, if its recommendation is one of
// them and repeats fewer frames.
void merge_fixed_refresh(Tuning& tuning, Tuning fixed) {
    const double min_hz = tuning.get_display().vrr_hz;
    const Candidate& best = fixed.get_recommended();
    if (best.get_target_fps() > min_hz || tuning.get_recommended().get_repeated_percent() <
                                              get_repeated_limit(best.get_repeated_percent()))
        return;
    for (const Candidate& candidate : fixed.candidates) {
        if (candidate.is_tearing() || candidate.get_target_fps() > min_hz) continue;
        if (&candidate == &best) tuning.recommended_index = tuning.candidates.size() - 1;
        tuning.candidates.insert(tuning.candidates.end() - 1, candidate);
    }
    tuning.with_two_buffers = std::move(fixed.with_two_buffers);
}

}  // namespace

Tuning tune_load(const SharedProfile& load, const settings::ModelSettings& display,
                 Threading threading, const std::stop_token& stop) {
    Tuning tuning = Search{load, display, threading, stop}.run();
    if (display.is_variable() &&
        tuning.get_recommended().get_repeated_percent() > max_out_of_range_percent) {
        settings::ModelSettings fixed_display = display;
        fixed_display.vrr_hz = 0;
        merge_fixed_refresh(tuning, Search{load, fixed_display, threading, stop}.run());
    }
    tuning.reason = format_reason(tuning, *load);
    return tuning;
}

std::optional<Candidate> tune_without_slow_run(const capture::FrameCosts& costs,
                                               const settings::ModelSettings& display) {
    if (!costs.slow_run) return {};
    const std::span frames{costs.frames};
    std::vector<FrameCost> rest{std::from_range, frames.first(costs.slow_run->first_index)};
    rest.append_range(frames.subspan(rest.size() + costs.slow_run->frame_count));
    return tune_load(make_sample(make_load_profile(std::move(rest))), display).get_recommended();
}

}  // namespace tune
