// Checks a stream's frame times against the log's own timestamps, for every format.
#pragma once

#include "capture/log.hpp"

namespace capture {

struct TimestampColumn {
    std::optional<double> unit_ms;  // As the header states it. The values may override it.
    // False for a tool that writes a row only when a frame is presented.
    bool may_be_sampled = false;
};

// `steps` has, for each presented frame, its timestamp less the previous one's, or NaN. Corrects
// the stream's false spikes and records its gaps. If most rows disagree with their timestamps, the
// stream is unchanged, and the result describes it if it is sampled.
std::optional<SampledLogSummary> check_timestamps(Stream& stream, const std::deque<float>& steps,
                                                  const TimestampColumn& column);

}  // namespace capture
