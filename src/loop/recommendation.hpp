#pragma once

#include "loop/comparison.hpp"

namespace loop {

// Of the most accurate limiters, names the one with the least CPU time. `hitch_fraction` of the
// time went to hitches.
base::LongText format_recommendation(std::span<const Comparison::Result> results,
                                     double hitch_fraction = 0) noexcept;
// Appends a sentence that names the limiters with the lowest and the highest input latency.
void append_latency_range(base::LongText& text,
                          std::span<const Comparison::Result> results) noexcept;

}  // namespace loop
