// The output of `pacefire tune`.
#pragma once

#include "session/report.hpp"
#include "tune/tuning.hpp"

namespace session {

struct TunedLog {
    settings::LoadFile file;
    capture::FrameCosts costs;
    tune::Tuning tuning;
    std::optional<tune::Candidate> without_slow_run;
};

// Such as "game.csv on a 144 Hz display".
std::string format_tune_title(const TunedLog& log, std::string_view file_name);
std::string format_tune_report(const TunedLog& log, Format format);

}  // namespace session
