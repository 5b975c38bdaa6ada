#pragma once

#include "tune/tuning.hpp"

namespace tune {

// Such as "0.9%". A value under max_repeated_percent is not rounded up to it.
std::string format_percent(double percent);
// One sentence on why the recommended candidate was chosen.
std::string format_reason(const Tuning& tuning, const settings::LoadProfile& load);

}  // namespace tune
