#include "capture/frame_costs.hpp"

#include <rapidcheck.h>

#include "capture/capture_cache.hpp"
#include "capture/log_text.hpp"

namespace {

using namespace support;
using namespace std::chrono_literals;
using capture::CostSource;
using measure::Bottleneck;

capture::FrameCosts load_costs(const std::string& text, int stream = 0) {
    return capture::load_frame_costs(parse_log(text), "log.csv", stream);
}

std::string repeat_row(std::string_view header, const char* row) {
    return make_log(header, 40, [&](int) { return row; });
}

TEST(FrameCosts, EveryFormatWithCpuAndGpuColumnsGivesThem) {
    for (const std::string& text : {
             repeat_row("frame_ms,cpu_ms,gpu_ms", "9,4,8.5"),
             repeat_row("Frame,CPU(us),GPU time (us),Total(us)", "1,4000,8500,9000"),
             repeat_row("fps,frametime,cpu_ms,gpu_ms", "111,9,4,8.5"),
             repeat_row("MsBetweenPresents,MsCPUBusy,MsGPUBusy", "9,4,8.5"),
             repeat_row("CPUBusy,CPUWait,GPUBusy", "4,5,8.5"),
             repeat_row("msBetweenPresents,msInPresentAPI,msGPUActive", "9,5,8.5"),
             to_capframex(repeat_row("MsBetweenPresents,CpuActive,GpuActive", "9,4,8.5")),
             to_capframex(
                 repeat_row("MsBetweenPresents,MsInPresentAPI,CpuActive,GpuActive", "9,5,0,8.5")),
             repeat_row("EVENTS,FrameTime,GameThreadTime,RenderThreadTime,GPUTime", ",9,3,4,8.5"),
             repeat_row("EVENTS,FrameTime,GameThreadTime", ",9,4,77,8.5") +
                 "EVENTS,FrameTime,GameThreadTime,Other,GPUTime\n[HasHeaderRowAtEnd],1\n",
         }) {
        SCOPED_TRACE(text.substr(0, 100));
        const capture::FrameCosts costs = load_costs(text);
        EXPECT_EQ(costs.frames, std::vector(40, capture::FrameCost{4ms, 8500us}));
        EXPECT_EQ(costs.source, CostSource::cpu_and_gpu);
        EXPECT_EQ(costs.bottleneck, Bottleneck::gpu);
        EXPECT_FALSE(costs.rate_limit);
        EXPECT_TRUE(costs.warnings.empty());
        const measure::MetricSet metrics = load_log(text).compute_metrics();
        EXPECT_EQ(metrics[measure::MetricId::cpu_ms], 4);
        EXPECT_EQ(metrics[measure::MetricId::gpu_ms], 8.5);
    }
}

TEST(FrameCosts, FrameTimeReplacesAStageThatTheLogLacks) {
    struct Case {
        const char* header;
        const char* row;
        capture::FrameCost cost;
        CostSource source;
        std::optional<Bottleneck> bottleneck;
    };
    for (const auto& [header, row, cost, source, bottleneck] : std::initializer_list<Case>{
             {"frame_ms,cpu", "9,55", {9ms, 0ms}, CostSource::frame_time, {}},
             {"frame_ms,cpu_ms", "9,4", {4ms, 9ms}, CostSource::cpu, Bottleneck::gpu},
             {"frame_ms,cpu_ms,gpu_ms", "9,9,0", {9ms, 0ms}, CostSource::cpu, Bottleneck::cpu},
             {"frame_ms,gpu_ms", "9,3", {9ms, 3ms}, CostSource::gpu, Bottleneck::cpu},
             {"MsBetweenPresents,MsInPresentAPI", "9,0.5", {9ms, 0ms}, CostSource::cpu, {}},
             // MsCPUBusy includes the wait for a fence, so it does not show a CPU-bound game.
             {"MsBetweenPresents,MsCPUBusy,MsGPUBusy",
              "9,8.75,8.5",
              {8750us, 8500us},
              CostSource::cpu_and_gpu,
              Bottleneck::gpu}}) {
        SCOPED_TRACE(header);
        const capture::FrameCosts costs = load_costs(repeat_row(header, row));
        EXPECT_EQ(costs.frames.back(), cost);
        EXPECT_EQ(costs.source, source);
        EXPECT_EQ(costs.bottleneck, bottleneck);
    }
}

TEST(FrameCosts, CapHidesTheCostsUnlessBothColumnsExcludeTheWait) {
    for (const auto& [header, row, are_hidden] :
         {std::tuple{"frame_ms", "16.667", true},
          {"frame_ms,cpu_ms", "16.667,5", true},
          {"frame_ms,cpu_ms,gpu_ms", "16.667,15,3", false},
          {"MsBetweenPresents,MsCPUBusy,MsGPUBusy", "16.667,16.4,3", true},
          {"MsBetweenPresents,MsCPUBusy,MsGPUBusy", "16.667,5,3", false}}) {
        SCOPED_TRACE(row);
        const capture::FrameCosts costs = load_costs(repeat_row(header, row));
        EXPECT_EQ(costs.are_costs_hidden, are_hidden);
        EXPECT_EQ(costs.bottleneck, are_hidden ? std::nullopt : std::optional{Bottleneck::cpu});
        EXPECT_TRUE(costs.describe_rate_limit().contains("at 60 fps in 100%"));
        EXPECT_EQ(costs.describe_rate_limit().contains("Record it again"), are_hidden);
    }
    EXPECT_FALSE(load_costs(repeat_row("frame_ms,cpu_ms,gpu_ms", "10,4,10")).rate_limit);
}

bool has_assumption(const capture::FrameCosts& costs, std::string_view text) {
    return std::ranges::any_of(costs.describe_assumptions(), [&](const std::string& sentence) {
        return sentence.contains(text);
    });
}

TEST(FrameCosts, CpuTimeThatIncludesTheWaitForASaturatedGpuIsAnUpperBound) {
    const std::string log = repeat_row("MsBetweenPresents,MsCPUBusy,MsGPUBusy", "12,11.75,12");
    const capture::FrameCosts costs =
        load_costs(log + "30,29.5,12\n" + log.substr(log.find('\n') + 1));
    EXPECT_EQ(costs.frames.front(), (capture::FrameCost{5875us, 12ms}));
    EXPECT_EQ(costs.frames[40].cpu_time, 29500us);
    EXPECT_TRUE(has_assumption(costs, "upper bounds"));
}

TEST(FrameCosts, FrameTimeThatTheCostsDoNotExplainIsCpuTime) {
    const capture::FrameCosts steady = load_costs(repeat_row("frame_ms,cpu_ms,gpu_ms", "19,4,5"));
    EXPECT_EQ(steady.frames.back(), (capture::FrameCost{19ms, 5ms}));
    EXPECT_FALSE(steady.bottleneck);
    EXPECT_TRUE(has_assumption(steady, "In 100% of the frames"));

    const capture::FrameCosts stutters =
        load_costs(make_log("frame_ms,cpu_ms,gpu_ms", 100,
                            [](int number) { return number % 20 == 0 ? "45,4,2" : "5.3,4,2"; }));
    EXPECT_EQ(stutters.frames.front().cpu_time, 4ms);
    EXPECT_EQ(stutters.frames.back().cpu_time, 45ms);
    EXPECT_TRUE(has_assumption(stutters, "so 41 ms"));

    // A GPU spike that delays a later present explains it.
    EXPECT_EQ(load_costs("frame_ms,cpu_ms,gpu_ms\n9,4,30\n9,4,9\n30,4,9\n").unexplained_fraction,
              0);
}

TEST(FrameCosts, ColumnThatExceedsTheFrameTimeIsIgnoredAndReported) {
    const capture::FrameCosts costs = load_costs(repeat_row("frame_ms,cpu_ms,gpu_ms", "9,30,4"));
    EXPECT_EQ(costs.frames.back(), (capture::FrameCost{9ms, 4ms}));
    EXPECT_TRUE(has_assumption(costs, "CPU times average 30 ms"));
}

TEST(FrameCosts, BottleneckThatIsInferredFromAnIdleCpuIsLabelled) {
    const capture::FrameCosts costs = load_costs(repeat_row("frame_ms,cpu_ms", "17.6,4"));
    EXPECT_EQ(costs.describe_bottleneck(), "probably GPU-bound");
    EXPECT_TRUE(has_assumption(costs, "no GPU times"));
}

TEST(FrameCosts, SyncIntervalIsEvidenceOnlyAtARefreshRate) {
    for (const auto& [mean_ms, sync_interval, is_limited] :
         {std::tuple{16.667, 1, true}, {16.667, 0, false}, {18.5, 1, false}}) {
        std::mt19937 rng{1};
        const std::string log = make_log("MsBetweenPresents,SyncInterval", 2000, [&](int) {
            return fmt::format("{:.3f},{}", std::normal_distribution{mean_ms, 1.2}(rng),
                               sync_interval);
        });
        for (const std::string& text : {log, to_capframex(log)}) {
            const capture::FrameCosts costs = load_costs(text);
            EXPECT_EQ(costs.are_costs_hidden, is_limited) << mean_ms;
            EXPECT_EQ(has_assumption(costs, "requested vsync"), sync_interval == 1 && !is_limited);
        }
    }
}

TEST(FrameCosts, SlowRunIsReportedButSeparateSpikesAreNot) {
    const auto find_slow_run = [](const auto& is_slow) {
        return load_costs(make_log("frame_ms", 1000,
                                   [&](int number) { return is_slow(number) ? "33" : "7"; }))
            .slow_run;
    };
    const capture::SlowRun run =
        find_slow_run([](int number) { return number > 500 && number <= 600; }).value();
    EXPECT_EQ(run.first_index, 500);
    EXPECT_TRUE(run.describe().starts_with("From 3.5 s to 6.8 s, 100 frames take 33 ms"));
    EXPECT_FALSE(find_slow_run([](int number) { return number % 10 == 0; }));
}

TEST(FrameCosts, InvalidCellRepeatsThePreviousCost) {
    const capture::FrameCosts costs = load_costs("frame_ms,cpu_ms,gpu_ms\n9,4,5\n9,-1,NA\n9,6,7\n");
    EXPECT_EQ(costs.frames, (std::vector<capture::FrameCost>{{4ms, 5ms}, {4ms, 5ms}, {6ms, 7ms}}));
    EXPECT_EQ(costs.warnings, std::vector<std::string>{"1 invalid cell was left out."});
}

TEST(FrameCosts, CacheSelectsStreamsAsStatsDoesAndSharesItsResults) {
    const TempDirectory directory;
    const std::string file = directory.write(
        "game.csv", "Application,MsBetweenPresents\ndwm.exe,5\ngame.exe,20\ndwm.exe,5\n");
    capture::CaptureCache cache;
    const auto game = cache.request_costs({file}).get();
    EXPECT_EQ(game->frames, std::vector(1, capture::FrameCost{20ms}));
    EXPECT_EQ(game->selection, capture::load_capture(file).describe_selection());
    EXPECT_EQ(cache.request_costs({file, 1}).get()->frames.size(), 2);
    EXPECT_TRUE(throws_input_error([&] { cache.request_costs({file, 3}).get(); }, {"no stream 3"}));

    cache.evict_unused_costs(std::array{capture::CaptureCache::CostsKey{file}});
    EXPECT_EQ(cache.request_costs({file}).get(), game);
    cache.evict_unused_costs({});
    EXPECT_NE(cache.request_costs({file}).get(), game);
}

// Seeded frame times for detect_rate_limit().
class FrameTimeGenerator {
public:
    double get_uniform(double min, double max) {
        return std::uniform_real_distribution{min, max}(rng_);
    }
    double get_normal(double deviation) { return std::normal_distribution{0.0, deviation}(rng_); }

    // `get_frame_ms` returns the time between frames. `timestamp_jitter_ms` does not accumulate.
    std::optional<capture::RateLimit> detect_limit(double timestamp_jitter_ms,
                                                   const auto& get_frame_ms) {
        std::deque<pacing::Duration> intervals;
        double offset_ms = 0;
        for (int frame = 0; frame < 1000; ++frame) {
            const double previous_ms =
                std::exchange(offset_ms, timestamp_jitter_ms * get_normal(1));
            intervals.push_back(pacing::from_ms(get_frame_ms() + offset_ms - previous_ms));
        }
        return capture::detect_rate_limit(intervals);
    }

private:
    std::mt19937 rng_{*rc::gen::resize(100, rc::gen::arbitrary<unsigned>())};
};

bool is_limited_at(const std::optional<capture::RateLimit>& limit, double fps) {
    return limit && std::abs(limit->fps / fps - 1) < 0.003;
}

TEST(RateLimit, DetectsAnyIntegerCapThatLimitsSomeOfTheFrames) {
    EXPECT_TRUE(rc::check([] {
        FrameTimeGenerator generator;
        const double fps = std::round(generator.get_uniform(20, 240));
        const double limited_fraction = std::min(generator.get_uniform(0.25, 1.5), 1.0);
        const auto limit = generator.detect_limit(0.3 / fps, [&] {
            return 1000 / fps * std::max(1 + generator.get_uniform(0, 1) - limited_fraction, 1.0);
        });
        RC_ASSERT(is_limited_at(limit, fps));
        RC_ASSERT(std::abs(limit.value().frame_fraction - limited_fraction) < 0.12);
    }));
}

TEST(RateLimit, DetectsVsyncWithFramesOfOneAndTwoRefreshes) {
    EXPECT_TRUE(rc::check([] {
        FrameTimeGenerator generator;
        const double hz = *rc::gen::element(59.94, 60.0, 74.97, 119.88, 143.86, 165.0, 239.76);
        const double late_fraction = generator.get_uniform(0, 0.8);
        const auto limit = generator.detect_limit(generator.get_uniform(0, 7) / hz, [&] {
            return (generator.get_uniform(0, 1) < late_fraction ? 2000 : 1000) / hz;
        });
        RC_ASSERT(is_limited_at(limit, hz));
        RC_ASSERT(limit.value().frame_fraction > 0.95);
    }));
}

TEST(RateLimit, DetectsFramesThatJitterWidelyAroundAGrid) {
    EXPECT_TRUE(rc::check([] {
        FrameTimeGenerator generator;
        const double fps = *rc::gen::element(59.94, 100.0, 141.0, 143.86);
        RC_ASSERT(is_limited_at(generator.detect_limit(generator.get_uniform(40, 100) / fps,
                                                       [&] { return 1000 / fps; }),
                                fps));
    }));
}

TEST(RateLimit, UncappedLoadIsNotReportedEvenAtARoundRate) {
    EXPECT_TRUE(rc::check([] {
        FrameTimeGenerator generator;
        const double ms = *rc::gen::element(4.0, 5.0, 8.0, 10.0, 12.5, 20.0, 7.3, 9.0, 14.5);
        const double deviation = generator.get_uniform(0.01, 0.5);
        RC_ASSERT(!generator.detect_limit(
            0, [&] { return ms * std::exp(generator.get_normal(deviation)); }));
        const double spread = generator.get_uniform(0.1, 0.5);
        RC_ASSERT(!generator.detect_limit(
            0, [&] { return generator.get_uniform(1 - spread, 1 + spread) * 1000 / 60; }));
    }));
}

TEST(RateLimit, ConstantLoadWithSpikesAtAnArbitraryRateIsNotReported) {
    for (const double ms : {6.0, 7.0, 9.0, 11.0, 13.0, 15.0}) {
        EXPECT_FALSE(load_costs(make_log("frame_ms", 900,
                                         [&](int number) {
                                             return fmt::format("{}",
                                                                number % 30 == 0 ? ms + 5 : ms);
                                         }))
                         .rate_limit)
            << ms;
    }
}

}  // namespace
