#pragma once

#include <map>

#include "base/text.hpp"
#include "settings/settings.hpp"

namespace lessons {

// One round: two unlabelled lanes that differ only in the selected fault.
struct BlindTest {
    std::size_t faulty_index = 0;
    std::optional<std::size_t> voted_index;
    bool is_revealed = false;
    bool is_counted = false;  // The answer has been revealed once, so later votes do not count.

    // The input latency test shows only this lane until the answer is revealed.
    std::size_t get_visible_index() const noexcept { return voted_index.value_or(0); }
    void assign_lanes(settings::Settings& settings, double monitor_hz) const;
};

// Selects the view and the graph in which `settings.fault` is visible.
void select_fault_view(settings::Settings& settings) noexcept;
// Such as "hitches".
const char* get_fault_name(settings::Fault fault) noexcept;
// Such as "hitches of 60 ms".
base::Text describe_fault(settings::Fault fault, double percent, double monitor_hz) noexcept;

// The votes on one fault, by its strength in percent.
class VoteCounts {
public:
    struct Score {
        int correct_count = 0;
        int round_count = 0;
    };

    void add(double percent, bool is_correct);
    const std::map<double, Score>& get_scores() const noexcept { return scores_; }
    // A sentence on which strengths the class detected.
    base::LongText format_conclusion(settings::Fault fault, double monitor_hz) const noexcept;

private:
    std::map<double, Score> scores_;
};

}  // namespace lessons
