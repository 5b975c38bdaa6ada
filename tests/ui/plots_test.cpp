#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "support/fake_window.hpp"
#include "support/headless_interface.hpp"
#include "ui/draw/svg_canvas.hpp"
#include "ui/plots/frame_time_trace.hpp"
#include "ui/recording_canvas.hpp"

namespace {

using namespace support;

TEST(Plots, FourNarrowLanesShareOneLegendAtFullSize) {
    const HeadlessInterface interface;
    FakeWindow window;
    settings::Settings settings = parse_settings("graph=timeline");
    ui::SvgCanvas svg;
    RecordingCanvas canvas{svg};
    ui::UiState state;
    ui::Output output;
    const ui::RendererInfo renderer_info;
    const ui::Context context{{canvas, ui::get_colours({}), 1, 0},
                              window.session,
                              window.get_view(),
                              settings,
                              renderer_info,
                              0,
                              false,
                              false,
                              state,
                              output};
    ui::PlotSet plots;
    plots.begin_frame(context, 150);
    window.run_for(1s);
    for (int lane = 0; lane < 4; ++lane) plots.add_series(context, window.get_measurements(), 0);
    ui::Rect area_beside_panel{0, 0, 1024 - 372 - 24, 300};
    plots.draw_shared_legend(context, area_beside_panel);
    std::vector<std::string> labels;
    for (const RecordingCanvas::Line& line : canvas.get_lines()) {
        labels.push_back(line.text);
        EXPECT_EQ(line.size, ui::small_size) << line.text;
    }
    EXPECT_EQ(labels, (std::vector<std::string>{"wait", "input", "work", "blocked", "queue",
                                                "shown (model)"}));
}

TEST(Plots, FrameTimeAxisZoomsToMicrosecondsAroundTheTarget) {
    const ui::Axis steady_axis = ui::make_frame_time_axis({16.666F, 16.668F}, 16.667, 1, 100, 0);
    EXPECT_LT(steady_axis.to - steady_axis.from, 0.01);
    const ui::Axis spike_axis = ui::make_frame_time_axis({16.5F, 50}, 16.667, 100, 100, 0);
    EXPECT_EQ(spike_axis.to_pixel(16.667), 50);
    EXPECT_GT(spike_axis.to_pixel(16.567) - spike_axis.to_pixel(16.767), 20);
}

}  // namespace
