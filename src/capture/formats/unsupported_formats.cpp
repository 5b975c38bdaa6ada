// Detects logs and summaries that have no per-frame times, to report what to use instead.
#include <algorithm>

#include "base/text.hpp"
#include "capture/formats/formats.hpp"

namespace capture {

const char* detect_unsupported_format(const CsvReader& csv) {
    std::string line{csv.get_line()};
    std::ranges::transform(line, line.begin(), base::normalize_char);
    const auto contains_text = [&](std::string_view words) { return line.contains(words); };

    if (contains_text("hardware monitoring log"))
        return "this is an MSI Afterburner log, which samples about once a second and has no frame "
               "times. Log with PresentMon or CapFrameX instead";
    if (contains_text("benchmark completed") && contains_text("frames rendered"))
        return "this is an Afterburner or RTSS benchmark summary, with no frame times. Log with "
               "PresentMon or CapFrameX instead";
    if (contains_text("% min fps") && contains_text("average fps"))
        return "this is MangoHud's summary, with no frame times. Open the log beside it, without "
               "_summary in its name";
    if (csv.find_column({"Frames"}) && csv.find_column({"Min"}) && csv.find_column({"Avg"}))
        return "this is FRAPS's MinMaxAvg summary. Enable Frametimes in FRAPS, and open that file";
    if (csv.find_column({"Average FPS (Application)", "Avg FPS"}) &&
        csv.get_column_names().size() > 3)
        return "this is a summary of runs, as OCAT and FrameView write, with no frame times. Open "
               "one run's own log from the same directory";
    return nullptr;
}

}  // namespace capture
