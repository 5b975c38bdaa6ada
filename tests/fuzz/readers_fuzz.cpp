// Any bytes must give a result or an InputError: never a crash, a hang or another exception.
#include <sstream>

#include "base/input_error.hpp"
#include "capture/loaded_capture.hpp"
#include "lessons/lesson_file.hpp"
#include "settings/lane_spec.hpp"

namespace {

void read_as_capture(const std::string& text) try {
    std::istringstream in{text};
    const capture::Capture capture = capture::read_capture(
        in, "fuzz.csv",
        text.size() % 2 == 0 ? capture::RowDetail::replay : capture::RowDetail::statistics);
    // The last stream is a merged stream, if there is one.
    const capture::LoadedCapture log = capture::load_capture(
        capture, "fuzz.csv", {static_cast<int>(capture.streams.size()), measure::DisplayModel{}});
    if (!log.samples && !(log.compute_metrics()[measure::MetricId::avg_fps] > 0)) std::abort();
    const capture::FrameCosts costs = capture::load_frame_costs(capture, "fuzz.csv");
    if (costs.frames.empty() || std::ranges::any_of(costs.frames, [](capture::FrameCost cost) {
            return std::min(cost.cpu_time, cost.gpu_time).count() < 0;
        }))
        std::abort();
} catch (const base::InputError&) {
    return;
}

void read_as_lesson(const std::string& text) try {
    // A font key would open an arbitrary path from the fuzzer's input.
    std::string normalized = text;
    std::ranges::transform(normalized, normalized.begin(), base::normalize_char);
    if (normalized.contains("font")) return;
    lessons::substitute_metrics(text, {});
    lessons::parse_lesson(text, "fuzz.toml");
} catch (const base::InputError&) {
    return;
}

void read_as_lane(const std::string& text) {
    settings::LaneSettings lane;
    try {
        lane = settings::parse_lane(text, {});
    } catch (const base::InputError&) {
        return;
    }
    if (settings::parse_lane(settings::format_lane(lane, {}), {}).pacing != lane.pacing)
        std::abort();
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string text{data, data + size};
    read_as_capture(text);
    read_as_lane(text);
    read_as_lesson(text);
    return 0;
}
