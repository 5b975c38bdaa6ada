#include "capture/capture_reader.hpp"

#include <gtest/gtest.h>

#include "capture/log_text.hpp"
#include "capture/number_parser.hpp"
#include "support/fake_clock.hpp"
#include "support/temp_directory.hpp"

namespace {

using namespace support;
using Intervals = std::deque<Duration>;

TEST(CaptureReader, AllFormatsAndDialectsGiveEqualIntervals) {
    for (
        const char* text : {
            "Application,MsBetweenPresents,X\ng,16.5,0\ng,1250.25,0\n",
            // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): one file, on two lines.
            "\xEF\xBB\xBF\"application\";\"MSBETWEENPRESENTS\"\r\n\"g;1\";\"16,5\"\r\n\"g;1\";\"1."
            "250,25\"",
            "My run, Tuesday\n\n,,\nApplication\t msBetweenPresents "
            "\n\ng\t16.5\n\t\ng\t1,250.25\n\n",
            "sep=;\nApplication;FrameTime;;\n\"say \"\"g\"\"\";1,65E+01;;\n\"say "
            "\"\"g\"\"\";1250,25;;\n",
            "Application,MsBetweenPresents\ng,\"16,5\"\ng,NA\ng,\"1250,25\"\n",
            "Application,FrameTime\rgame,16.5\rGAME,1250.25\r",
            "Application,CPUBusy,CPUWait\ng,16,0.5\ng,1000,250.25\n",
            "Application,MsBetweenPresents,Motherboard,OS\ng,16.5,\"Board, Inc.\",10\ng,1250.25\n",
            "Frame, Time (ms)\n 1, 0.000\n 2, 16.500\n 3, 1266.750\n",
            "frame,ms\n0,16.5\n1,1250.25\n",
            "Frame Time (µs)\n16500\n1250250",
            "time_s;dt_s;cpu_ms\n0,0165;0,0165;1\n1,26675;1,25025;1\n",
            "Seconds\n0,0165\n1,25025\n",
            "application,process_id,ms_between_presents\ng,1,16.5\ng,1,1250.25\n",
            "Frame,CPU(ms),Total(ms)\n1,2,16.5\n2,2,1250.25\n",
            "note,\"Frame\r\ntime (ms)\"\r\n\"a\n\"\"b\"\",1\",16.5\r\nc,1250.25\r\n",
            "n,frametime\n#,[us]\n1,16500\n2,1250250\n",
            "Application,MsBetweenPresents\n,ms\ng,16.5\ng,1250.25\n",
            "EVENTS,FrameTime\n,16.5\nx,1250.25,7\nEVENTS,FrameTime,Late\n[HasHeaderRowAtEnd],1\n",
            "Application;Ms Between Presents\n-;-\ng;16.5\ng;1\u00a0250,25\n```\n",
            "FrameTime\n16.5\n1250.25\n",
            "seconds,frametime\n0,16.5\n1,1250.25\n",
            "Interval,1\nUnits,ms\nApplication,MsBetweenPresents\ng,16.5\ng,1250.25\n",
            "fps,frametime,elapsed\n1,16.5,0.0165\n0.8,1250.25,1.26675\n",
            R"({"Runs": [{"SensorData2": {"x": [1]}, "capturedata": {"MsBetweenPresents": [16.5, 1250.25]}}]})",
            "Application,FrameTime,MsBetweenPresents\ng,1,16.5\ng,1,1250.25\n",
            "os,cpu\nLinux,x\nfps,frametime,elapsed\n60.6,16.5,16500000\n0.8,1250.25,1266750000\n",
            "os,cpu\nLinux,x\nfps,frametime,elapsed\n60.6,16500,16500000\n0.8,1250250,"
            "1266750000\n",
        }) {
        EXPECT_EQ(parse_log(text).streams.at(0).intervals, (Intervals{16500us, 1250250us})) << text;
    }
}

TEST(CaptureReader, AcceptsEveryPrefixUnitAndDelimiter) {
    for (const char* prefix :
         {"frame", "frametime", "Frame Time", "dt", "delta", "interval", "duration"}) {
        for (const auto& [unit, per_ms] :
             {std::pair{"s", 1e-3}, {"ms", 1}, {"us", 1e3}, {"ns", 1e6}}) {
            for (const auto& [before, after] :
                 {std::pair{"_", ""}, {" (", ")"}, {"[", "]"}, {"/", ""}}) {
                const std::string text = fmt::format("frames,{}{}{}{}\n1,{}\n2,{}\n", prefix,
                                                     before, unit, after, 20 * per_ms, 10 * per_ms);
                EXPECT_EQ(parse_log(text).streams.at(0).intervals, (Intervals{20ms, 10ms})) << text;
            }
        }
    }
}

TEST(NumberParser, FastPathEqualsTheGeneralParser) {
    capture::NumberParser parser;
    ASSERT_EQ(parser.read("0.5"), 0.5);
    std::mt19937_64 rng{1};
    for (int round = 0; round < 2000; ++round) {
        std::string cell = std::to_string(rng()).substr(0, 1 + rng() % 18);
        if (round % 4 != 0) cell.insert(1 + rng() % cell.size(), ".");
        double number = 0;
        ASSERT_TRUE(parser.read_plain(cell, number)) << cell;
        ASSERT_EQ(number, base::parse_number(cell)) << cell;
    }
}

TEST(CaptureReader, SeparatesInterleavedStreamsAndSortsByFrameCount) {
    const capture::Capture capture = parse_log(
        "Application,ProcessID,SwapChainAddress,MsBetweenPresents\ndwm,1,0xA,1\ngame,2,0xA,2\ngame,"
        "2,0xB,3\ngame,2,0xA,4\n");
    ASSERT_EQ(capture.streams.size(), 3);
    EXPECT_EQ(capture.streams[0].name, "game (process 2, swap chain 0xA)");
    EXPECT_EQ(capture.streams[0].intervals, (Intervals{2ms, 4ms}));
}

TEST(CaptureReader, SkipsTruncatedLastLine) {
    const capture::Capture capture = parse_log("Application,MsBetweenPresents,X\ng,16,0\ng,1");
    EXPECT_EQ(capture.streams.at(0).intervals, Intervals{16ms});
    EXPECT_EQ(capture.truncated_line_number, 3);
    for (const std::string end : {"60,16,", "60,16,320"}) {
        EXPECT_EQ(
            parse_log("fps,frametime,elapsed\n60,16,16000000\n" + end).streams.at(0).intervals,
            Intervals{16ms});
    }
}

TEST(CaptureReader, ErrorsNameTheCauseAndTheLine) {
    const std::string header = "Application,MsBetweenPresents,X\n";
    for (const char* cell : {"abc", "", "-1", "nan", "1e999", "1.2.3"}) {
        EXPECT_TRUE(
            rejects_text(header + "g,16,0\ng," + cell + ",0\n", {"log.csv:3", "MsBetweenPresents"}))
            << cell;
    }
    EXPECT_TRUE(rejects_text(header + "g\ng,16,0\n", {"log.csv:2", "fewer"}));
    EXPECT_TRUE(rejects_text(header + "g,16,5,0\n", {"log.csv:2", "4 cells"}));
    EXPECT_TRUE(
        rejects_text(header + "g,16.5,0\ng,\"1,250\",0\n", {"log.csv:3", "other decimal mark"}));
    EXPECT_TRUE(rejects_text(header + "g,1e12,0\n", {"log.csv:2", "limit of 1 hour"}));
    EXPECT_TRUE(rejects_text(header + "g,0,0\ng,0,0\n", {"no frames"}));
    EXPECT_TRUE(rejects_text("title\nApplication,ProcessID,Dropped\ng,1,0\n",
                             {"log.csv:2", "no MsBetweenPresents"}));
    EXPECT_TRUE(rejects_text("", {"the file is empty"}));
    EXPECT_TRUE(rejects_text("hello\n", {"not a UTF-8 CSV"}));
    EXPECT_TRUE(rejects_text(std::string(100'000, 'x'), {"log.csv:1", "64 KiB"}));
    EXPECT_TRUE(rejects_text("MsBetweenPresents,PacefireVersion\n16,2\n", {"version 1"}));
}

TEST(CaptureReader, DiagnosesUnsupportedFiles) {
    std::string timestamps = "ms\n";
    for (int row = 1; row < 30; ++row) timestamps += std::to_string(16 * row) + "\n";
    for (const auto& [text, expected] : std::initializer_list<std::pair<std::string, const char*>>{
             {"frametime\n0.01\n0.03\n", "frame_s for seconds"},
             {"frametime\n16667\n", "frame_us"},
             {"ticks\n16\n17\n", "known unit"},
             {"16.6\n16.7\n", "known unit"},
             {timestamps, "looks like timestamps"},
             {"time_ms\n0\n0\n16\n33\n", "looks like timestamps"},
             {"Application,FrameTime\ngame,0.01667\n", "frame_s for seconds"},
             {"frame_ms\ns\n16\n", "another unit"},
             {"frametime\n16666667\n", "frame_ns"},
             {"frame_us\n\"16,667\"\n", "thousands separators"},
             {"frame_ms,dt_us\n1,2\n", "could be the frame time"},
             {"Frame,Time (ms)\n1,17\n2,16\n", "goes from 17 to 16"},
             {"FPS\n60\n59\n", "no frame times"},
             {"00, 01-02-2024 10:00:00, Hardware monitoring log v1.6\n02, x, Framerate, "
              "Frametime\n",
              "Afterburner"},
             {"01-02-2024, 10:00:00 game.exe benchmark completed, 900 frames rendered in 15.0 s\n",
              "summary"},
             {"0.1% Min FPS,1% Min FPS,97% Percentile FPS,Average FPS\n1,2,3,4\n", "_summary"},
             {"Frames, Time (ms), Min, Max, Avg\n900, 15000, 58, 61, 60\n", "MinMaxAvg"},
             {"File,Application Name,Compositor,Average FPS (Application)\na,b,c,60\n",
              "summary of runs"},
             {R"({"Runs": [{"CaptureData": {"MsBetweenPresents": [16, 1)", "truncated JSON"},
             {R"({"name": 1})", "not a CapFrameX capture"},
             {R"({"Runs": [{"CaptureData": {"MsBetweenPresents": [1, 2], "Dropped": [true]}}]})",
              "Dropped has 1 values"},
             {R"({"Runs": [{"CaptureData": {"MsBetweenPresents": [1, null]}}]})", "value 2"},
             {"{\"a\":" + std::string(100'000, '['), "depth exceeds the limit of 64"}}) {
        EXPECT_TRUE(rejects_text(text, {"log.csv", expected})) << text.substr(0, 80);
    }
}

TEST(CaptureReader, RejectsOversizedFileEarly) {
    const TempDirectory directory;
    const std::string file = directory.write("huge.csv", "");
    std::filesystem::resize_file(file, capture::max_capture_bytes + 1);
    EXPECT_TRUE(throws_input_error([&] { capture::read_capture(file); }, {"limit of 8192 MiB"}));

    std::string rows = "MsBetweenPresents\n";
    for (int row = 0; row < 100'000; ++row) rows += "1\n";
    std::filesystem::resize_file(directory.write("huge.csv", rows), 200'000'000);
    EXPECT_TRUE(
        throws_input_error([&] { capture::read_capture(file); }, {"about 100 million rows"}));
}

}  // namespace
