// Rows that are invalid, or are not frames.
#include "capture/log_text.hpp"

namespace {

using namespace support;
using measure::MetricId;

// Twenty frames of 10 ms in each format, with `bad_cell` in every `period`th row.
std::vector<std::string> make_logs_with_bad_cells(std::string_view bad_cell, int period) {
    const auto format_log = [&](const char* header, const char* suffix) {
        return make_log(header, 20, [&](int number) {
            return fmt::format("100,{}{}", number % period == 3 % period ? bad_cell : "10", suffix);
        });
    };
    return {format_log("Application,MsBetweenPresents", ""),
            format_log("Application,MsBetweenPresents,PacefireVersion", ",1"),
            format_log("fps,frametime,cpu_load", ",5"),
            format_log("GameThreadTime,FrameTime", ""),
            format_log("frame,frametime", ""),
            format_log("frame,frame_ms", "")};
}

TEST(RowPolicy, LeavesOutAndReportsAFewInvalidRows) {
    for (const char* cell : {"abc", "", "-1", "nan", "inf", "1e999", "1.2.3", "1844674407370955"}) {
        for (const std::string& text : make_logs_with_bad_cells(cell, 10)) {
            SCOPED_TRACE(text);
            const auto log = load_log(text);
            EXPECT_EQ(log.compute_metrics()[MetricId::frames], 18);
            EXPECT_DOUBLE_EQ(log.compute_metrics()[MetricId::avg_fps].value(), 100);
            EXPECT_TRUE(join_defects(log).starts_with("2 rows were left out: line 4: "));
        }
    }
    const auto json = load_log(to_capframex("MsBetweenPresents\n10\nnull\n10\n-4\n10\n"));
    EXPECT_EQ(json.compute_metrics()[MetricId::frames], 3);
    EXPECT_TRUE(join_defects(json).starts_with("2 rows were left out: value 2: "));
}

TEST(RowPolicy, RejectsALogWithManyInvalidRows) {
    for (const std::string& text : make_logs_with_bad_cells("abc", 2))
        EXPECT_TRUE(rejects_text(text, {"log.csv:2", "\"abc\"", "10 of 20 rows"})) << text;
    EXPECT_TRUE(
        rejects_text(make_log("Application,MsBetweenPresents", 50'000, [](int) { return "g,x"; }),
                     {"10000 of 10000 rows"}));
}

TEST(RowPolicy, LeavesOutMalformedRowsAndRowsThatAreNotFrames) {
    const std::string rows = make_log("", 12, [](int) { return "1,10.0"; });
    for (const auto& [text, expected] : std::initializer_list<std::pair<std::string, const char*>>{
             {"frame,frame_ms" + rows + "Total,120\n", "line 14: a totals row"},
             {"frame,frame_ms" + rows + "Average:,10\nMax,10\n", "line 15: a totals row"},
             {"frame,frame_ms" + rows + ",120\n", "sum of the rows above"},
             {"Application,MsBetweenPresents" + rows + "TOTAL,120\n", "a totals row"},
             {"frame,frame_ms\n0,error" + rows, "line 2: frame_ms is \"error\""},
             {"frame,frame_ms\n0,0" + rows, "first frame time is 0"},
             {"fps,frametime\ninf,0" + make_log("", 12, [](int) { return "100,10"; }), "line 2"},
             {"fps,frametime\n0.002,500000000" + make_log("", 12, [](int) { return "100,10000"; }),
              "500 s, which predates the log"},
             {"frame,frame_ms\n7" + rows, "line 2: row has fewer"},
             {"frame,frame_ms\n1,2,3" + rows, "line 2: row has 3 cells"},
             {"frame,frame_ms" + rows + "1,\"1,250\"\n", "other decimal mark"}}) {
        SCOPED_TRACE(text);
        const auto log = load_log(text);
        EXPECT_EQ(log.compute_metrics()[MetricId::frames], 12);
        EXPECT_EQ(log.compute_metrics()[MetricId::max_ms], 10);
        EXPECT_TRUE(join_defects(log).contains(expected)) << join_defects(log);
    }
}

TEST(RowPolicy, KeepsRowsThatOnlyResembleTotalsOrQuotedLineBreaks) {
    for (const char* text : {"quality,frame_ms\nlow,10\nmax,10\nmax,10\n",
                             "note,frame_ms\n5\" disk,10\n\"open,x\na,10\n7\"x,10\n",
                             "frame,frame_ms\n1,10\nframe,frame_ms\n2,10\n3,10\n"})
        EXPECT_EQ(parse_log(text).streams.at(0).frame_count, 3) << text;
}

TEST(RowPolicy, LineNumbersCountQuotedLineBreaks) {
    EXPECT_TRUE(
        join_defects(load_log("note,frame_ms\n\"a\nb\",10\nc,10\nd,x\n")).contains("line 5"));
}

}  // namespace
