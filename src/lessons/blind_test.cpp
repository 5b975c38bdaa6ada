#include "lessons/blind_test.hpp"

#include <array>
#include <cmath>

namespace lessons {
namespace {

using settings::Fault;

// Guessing gets three of three correct with a probability of 1/8.
constexpr int min_round_count = 3;
constexpr double significance_level = 1.0 / 8;

settings::PacingSettings make_control_pacing() {
    return {.target = {.refresh_divisor = 1}, .wait_at = settings::WaitAt::start};
}

settings::PacingSettings make_faulty_pacing(Fault fault, double percent, double monitor_hz) {
    settings::PacingSettings pacing = make_control_pacing();
    const double strength = percent / 100;
    switch (fault) {
        case Fault::jitter: pacing.load_ms = pacing.jitter_ms = strength * 500 / monitor_hz; break;
        case Fault::hitches:
            pacing.hitch_ms = std::round(strength * 120);
            pacing.hitch_every_s = 1.5;
            break;
        case Fault::uneven_cap:
            pacing.target = {std::max(std::round(monitor_hz * (1 - strength / 3)), 1.0)};
            break;
        case Fault::input_lag: pacing.input_lag_ms = std::round(strength * 100); break;
    }
    return pacing;
}

// The one-sided binomial test: the probability that guessing does at least this well.
double compute_p_value(const VoteCounts::Score& score) {
    double probability = 0;
    double combination_count = 1;
    for (int miss_count = 0; miss_count <= score.round_count - score.correct_count; ++miss_count) {
        probability += std::ldexp(combination_count, -score.round_count);
        combination_count = combination_count * (score.round_count - miss_count) / (miss_count + 1);
    }
    return probability;
}

}  // namespace

const char* get_fault_name(Fault fault) noexcept {
    constexpr std::array names{"uneven frames", "hitches", "a cap that does not fit the display",
                               "input latency"};
    return names[static_cast<std::size_t>(fault)];
}

base::Text describe_fault(Fault fault, double percent, double monitor_hz) noexcept {
    const settings::PacingSettings pacing = make_faulty_pacing(fault, percent, monitor_hz);
    switch (fault) {
        case Fault::jitter: return base::Text{"frames up to {:.1f} ms late", 2 * pacing.jitter_ms};
        case Fault::hitches: return base::Text{"hitches of {:g} ms", pacing.hitch_ms};
        case Fault::uneven_cap:
            return base::Text{"{:g} fps on {:.4g} Hz", pacing.target.fps, monitor_hz};
        case Fault::input_lag: break;
    }
    return base::Text{"{:g} ms of input latency", pacing.input_lag_ms};
}

void BlindTest::assign_lanes(settings::Settings& settings, double monitor_hz) const {
    settings.lanes.assign(2, {make_control_pacing()});
    settings.lanes[1 - faulty_index].name = "Nothing wrong";
    settings.lanes[faulty_index].pacing =
        make_faulty_pacing(settings.fault, settings.fault_percent, monitor_hz);
    settings.lanes[faulty_index].name = fmt::format(
        "Has {}", describe_fault(settings.fault, settings.fault_percent, monitor_hz).view());
}

void select_fault_view(settings::Settings& settings) noexcept {
    // Latency is noticeable only against the mouse. An uneven cap has even swaps, and uneven
    // display times.
    const bool is_input_lag = settings.fault == Fault::input_lag;
    settings.lane_view = is_input_lag ? settings::LaneView::pointer : settings::LaneView::motion;
    settings.graph = is_input_lag ? settings::GraphView::timeline : settings::GraphView::intervals;
    settings.interval_type = settings.fault == Fault::uneven_cap ? settings::IntervalType::displayed
                                                                 : settings::IntervalType::swaps;
    settings.graph_seconds = settings.fault == Fault::hitches ? 5 : 1;
}

void VoteCounts::add(double percent, bool is_correct) {
    Score& score = scores_[percent];
    ++score.round_count;
    score.correct_count += is_correct ? 1 : 0;
}

base::LongText VoteCounts::format_conclusion(Fault fault, double monitor_hz) const noexcept {
    std::optional<double> detected;
    std::optional<double> undetected;
    for (const auto& [percent, score] : scores_) {
        if (detected || score.round_count < min_round_count) continue;
        (compute_p_value(score) <= significance_level ? detected : undetected) = percent;
    }
    const auto describe = [&](double percent) {
        return describe_fault(fault, percent, monitor_hz);
    };
    if (detected && undetected)
        return base::LongText{"This class could see {}, but not {}.", describe(*detected).view(),
                              describe(*undetected).view()};
    if (detected)
        return base::LongText{"This class could see {}. Try a weaker fault.",
                              describe(*detected).view()};
    if (undetected)
        return base::LongText{"With {}, this class did no better than guessing could.",
                              describe(*undetected).view()};
    return base::LongText{"Vote {} times at one strength, to tell seeing from guessing.",
                          min_round_count};
}

}  // namespace lessons
