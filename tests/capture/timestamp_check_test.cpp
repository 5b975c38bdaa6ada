// Frame times are checked against the log's own timestamps, in every format that has them.
#include <rapidcheck.h>

#include "capture/log_text.hpp"

namespace {

using namespace support;
using namespace std::chrono_literals;
using measure::MetricId;

struct TimedFrame {
    double end_ms = 0;
    double logged_ms = 0;
    double true_ms = 0;
};

std::vector<TimedFrame> make_timed_frames(int count, unsigned seed) {
    std::mt19937 rng{seed};
    std::vector<TimedFrame> frames;
    for (double time_ms = 5000; std::ssize(frames) < count;) {
        const double ms = std::uniform_int_distribution{8, 12}(rng);
        frames.push_back({time_ms += ms, ms, ms});
    }
    return frames;
}

// The same frames in each format that has both a frame time and a timestamp.
std::vector<std::string> format_timed_logs(const std::vector<TimedFrame>& frames) {
    const auto format_log = [&](const char* header, double units_per_ms, bool is_start = false) {
        return make_log(header, static_cast<int>(frames.size()), [&](int number) {
            const TimedFrame& frame = frames[number - 1];
            return fmt::format("{},{},{:.4f}", 1000 / frame.logged_ms, frame.logged_ms,
                               (frame.end_ms - (is_start ? frame.true_ms : 0)) * units_per_ms);
        });
    };
    return {format_log("X,MsBetweenPresents,TimeInSeconds", 1e-3),
            format_log("X,MsBetweenPresents,TimeInQPC", 1e4),
            format_log("X,MsBetweenPresents,QPCTime", 19.2e3),
            format_log("CPUWait,MsBetweenPresents,CPUStartTime", 1, true),
            to_capframex(format_log("X,MsBetweenPresents,TimeInSeconds", 1e-3)),
            format_log("fps,frametime,elapsed", 1e6),
            format_log("x,frame_ms,time_s", 1e-3),
            format_log("x,frame_ms,timestamp", 1e3, true)};
}

TEST(TimestampCheck, FindsEachGapAndFalseSpikeAndNothingElse) {
    EXPECT_TRUE(rc::check([] {
        std::vector<TimedFrame> frames = make_timed_frames(60, *rc::gen::arbitrary<unsigned>());
        const double duration_s = (frames.back().end_ms - 5000) / 1000;
        const int spike_index = *rc::gen::inRange(2, 20);
        const bool has_spike = *rc::gen::arbitrary<bool>();
        if (has_spike) frames[spike_index].logged_ms = *rc::gen::inRange(50, 50'000);
        const int missing_count = *rc::gen::inRange(0, 10);
        frames.erase(frames.begin() + 30, frames.begin() + 30 + missing_count);

        for (const std::string& text : format_timed_logs(frames)) {
            RC_LOG() << text.substr(0, 50) << "\n";
            const capture::Stream stream = parse_log(text).streams.at(0);
            RC_ASSERT(stream.timestamps.corrected_count == (has_spike ? 1 : 0));
            RC_ASSERT(stream.timestamps.gap_count == (missing_count > 0 ? 1 : 0));
            pacing::Duration total = stream.timestamps.gap_duration;
            for (const pacing::Duration interval : stream.intervals) total += interval;
            RC_ASSERT(std::abs(pacing::to_seconds(total) - duration_s) < 1e-6);
        }
    }));
}

TEST(TimestampCheck, KeepsARealSpikeAndIgnoresOneWrongTimestamp) {
    std::vector<TimedFrame> frames = make_timed_frames(100, 1);
    frames[20].logged_ms = frames[20].true_ms += 700;
    for (std::size_t index = 20; index < frames.size(); ++index) frames[index].end_ms += 700;
    frames[50].end_ms += 3000;
    frames[70].end_ms -= 7;
    for (const std::string& text : format_timed_logs(frames)) {
        const auto log = load_log(text);
        EXPECT_EQ(join_defects(log), "") << text.substr(0, 50);
        EXPECT_EQ(log.compute_metrics()[MetricId::max_ms], frames[20].true_ms);
    }
}

TEST(TimestampCheck, AcceptsCoarseNoisyRestartedAndUnrelatedTimestamps) {
    std::mt19937 rng{1};
    const std::vector<std::function<double(int)>> clocks{
        [](int number) { return std::floor(number / 100.0); },
        [](int number) { return std::floor(number * 10 / 15.625) * 0.015625; },
        [&](int number) { return number * 0.01 + std::uniform_real_distribution{0.0, 0.008}(rng); },
        [](int number) { return number % 200 * 0.01; },
        [&](int) { return std::uniform_real_distribution{0.0, 1.0}(rng); },
        [](int) { return 0; }};
    for (std::size_t index = 0; index < clocks.size(); ++index) {
        const auto log = load_log(make_log("time_s,frame_ms", 450, [&](int number) {
            return fmt::format("{:.6f},10", clocks[index](number));
        }));
        EXPECT_FALSE(log.samples) << index;
        EXPECT_EQ(join_defects(log), "") << index;
        EXPECT_DOUBLE_EQ(log.compute_metrics()[MetricId::duration_s].value(), 4.5) << index;
    }
}

TEST(TimestampCheck, ReportsTimestampsThatContradictEveryRow) {
    const auto log = load_log(make_log(
        "time_s,frame_ms", 50, [](int number) { return fmt::format("{},16000", number * 0.016); }));
    EXPECT_TRUE(join_defects(log).contains("Check the unit"));
}

TEST(TimestampCheck, ExcludedDroppedFramesKeepTheDurationAndGiveNoFalseError) {
    const std::string csv =
        make_log("Dropped,TimeInSeconds,MsBetweenPresents,MsBetweenDisplayChange", 100,
                 [](int number) { return fmt::format("0,{},5,20", number * 0.02); });
    for (const std::string& text : {csv, to_capframex(csv)}) {
        const auto log = load_log(text);
        const measure::MetricSet metrics = log.compute_metrics();
        EXPECT_NEAR(metrics[MetricId::duration_s].value(), 2, 0.02);
        EXPECT_DOUBLE_EQ(metrics[MetricId::shown_fps].value(), 50);
        EXPECT_LT(metrics[MetricId::animation_error_ms].value(), 1e-4);
        EXPECT_FALSE(metrics[MetricId::dropped]);
        EXPECT_TRUE(join_defects(log).contains("Rows are missing"));

        capture::LogSource source{log.frames, {}};
        log.seek(source, 1s);
        EXPECT_NEAR(pacing::to_seconds(source.get_position()), 0.985, 1e-5);
        EXPECT_NEAR(pacing::to_ms(source.read_next_frame().swap_end_time.time_since_epoch()), 20,
                    1e-3);
    }
}

TEST(TimestampCheck, FalseSpikeIsAlsoRemovedFromTheDisplayColumn) {
    const auto log = load_log(
        make_log("TimeInSeconds,MsBetweenPresents,MsBetweenDisplayChange", 100, [](int number) {
            return fmt::format("{0},{1},{1}", number * 0.01, number == 40 ? 9000 : 10);
        }));
    EXPECT_NEAR(log.compute_metrics()[MetricId::avg_fps].value(), 100, 1e-3);
    EXPECT_DOUBLE_EQ(log.compute_metrics()[MetricId::shown_fps].value(), 100);
    EXPECT_TRUE(join_defects(log).contains("frame 40 is logged as 9000 ms, but took 10 ms"));
}

TEST(TimestampCheck, FrapsRowsThatAreMissingOrWrongGiveNoSpike) {
    const auto log = load_log(make_log("Frame, Time (ms)", 101, [](int number) {
        const int time_ms = number == 70 ? 99'999 : 10 * (number - 1);
        return number > 20 && number < 30 ? "" : fmt::format("{}, {}", number, time_ms);
    }));
    EXPECT_EQ(log.compute_metrics()[MetricId::max_ms], 10);
    EXPECT_DOUBLE_EQ(log.compute_metrics()[MetricId::duration_s].value(), 1);
    EXPECT_TRUE(join_defects(log).contains("line 62: Time (ms) goes from 99999 to 700"));
}

TEST(TimestampCheck, SampledLogGivesTheBoundsOfItsAverage) {
    const auto get_ms = [](int number) { return number % 2 == 0 ? 4 : 16; };
    for (const std::string& text :
         {make_log("time_s,frame_ms", 30,
                   [&](int number) { return fmt::format("{},{}", number, get_ms(number)); }),
          make_log("Time,frame_ms", 30,
                   [&](int number) {
                       return fmt::format("2026-01-02 10:{:02}:{:02},{}", (number + 45) / 60,
                                          (number + 45) % 60, get_ms(number));
                   }),
          make_log("fps,frametime,cpu_load,elapsed", 30, [&](int number) {
              return fmt::format("{},{},5,{}000000000", 1000.0 / get_ms(number), get_ms(number),
                                 number);
          })}) {
        SCOPED_TRACE(text);
        const auto log = load_log(text);
        EXPECT_DOUBLE_EQ(log.samples.value().min_fps, 100);
        EXPECT_DOUBLE_EQ(log.samples.value().max_fps, 156.25);
        for (const measure::MetricDescriptor& metric : measure::get_metric_descriptors())
            EXPECT_EQ(log.compute_metrics()[metric.id].has_value(),
                      metric.id == MetricId::duration_s);
        EXPECT_NEAR(log.compute_metrics()[MetricId::duration_s].value(), 30, 1e-5);
        EXPECT_TRUE(throws_input_error([&] { capture::load_frame_costs(parse_log(text), "log"); },
                                       {"sampled", "rows span 30.0 s"}));
        EXPECT_TRUE(log.describe_samples().contains("between 100.0 and 156.2 fps"));
    }
}

TEST(TimestampCheck, SampledLogWithCloseBoundsGivesOneAverage) {
    const auto log =
        load_log("fps,frametime,elapsed\n100,10,100000000\n125,8,200000000\n100,10,300000000\n");
    EXPECT_NEAR(log.compute_metrics()[MetricId::avg_fps].value(), 107.7, 0.1);
    EXPECT_FALSE(log.compute_metrics()[MetricId::p99_ms]);
}

}  // namespace
