#include <gtest/gtest.h>

#include "support/fake_window.hpp"
#include "support/headless_interface.hpp"
#include "ui/recording_canvas.hpp"

namespace {

using namespace support;

class StageView : public testing::Test {
protected:
    StageView() { get_fire().trail = {200, 160, 1, 1, 2.0F / 3, 0.68F}; }

    ui::FireInfo& get_fire() { return interface.renderer_info.fires[0]; }

    ui::StageLayout build_layout(const FakeWindow& window, ImVec2 size = {1024, 768}) {
        canvas.emplace(interface.get_canvas());
        return interface.build_frame(window.session, size, &*canvas).stage_layouts[0];
    }

    HeadlessInterface interface;
    std::optional<RecordingCanvas> canvas;
};

TEST_F(StageView, AllStagesAreLabelledAndDisjointAtAProjectorsSize) {
    for (const char* spec : {"render-stage=all", "render-stage=all,presenter=on,panel=off"}) {
        const ui::StageLayout layout = build_layout(FakeWindow{spec});
        for (const char* label : {"Vertex buffer", "Trail buffer A", "Trail buffer B",
                                  "Final image", "Read: 3×3 box", "111111111111111111"})
            EXPECT_TRUE(canvas->contains_text(label)) << spec << ": " << label;
        const std::array areas{layout.particles, layout.targets[0],    layout.targets[1],
                               layout.viewport,  layout.magnifiers[0], layout.magnifiers[1]};
        for (const ui::Rect& area : areas) {
            EXPECT_TRUE(area.has_min_size(120)) << spec;
            EXPECT_EQ(std::ranges::count_if(areas,
                                            [&](ui::Rect other) {
                                                return area.left < other.right &&
                                                       other.left < area.right &&
                                                       area.top < other.bottom &&
                                                       other.top < area.bottom;
                                            }),
                      1);
        }
    }
}

TEST_F(StageView, RolesAreLabelledOnlyWhilePausedAndFollowTheSwap) {
    FakeWindow window{"render-stage=all"};
    build_layout(window);
    EXPECT_FALSE(canvas->contains_text("Trail buffer B: write"));
    window.press_key("Space");
    build_layout(window);
    EXPECT_TRUE(canvas->contains_text("Trail buffer A: read"));
    EXPECT_TRUE(canvas->contains_text("Trail buffer B: write"));
    get_fire().trail.written_index = 0;
    const ui::StageLayout layout = build_layout(window);
    EXPECT_TRUE(canvas->contains_text("Trail buffer A: write"));
    EXPECT_LT(layout.magnifiers[1].top, layout.magnifiers[0].top);
}

TEST_F(StageView, ClickCentresTheMagnifierOnATexel) {
    const FakeWindow window{"render-stage=trail"};
    const ui::Rect target = build_layout(window).targets[1];
    get_fire().trail.width = static_cast<int>(target.width());
    get_fire().trail.height = static_cast<int>(target.height());
    ImGui::GetIO().MousePos = {target.left + 40, target.bottom - 100};
    build_layout(window);
    ImGui::GetIO().MouseDown[0] = true;
    const ui::TexelRegion region = build_layout(window).magnified_region;
    EXPECT_NEAR(region.x + region.size / 2.0, 40, 0.6);
    EXPECT_NEAR(region.y + region.size / 2.0, 100, 0.6);
}

TEST_F(StageView, StagesStayInsideDegenerateWindows) {
    for (const char* stage : {"particles", "trail", "all"}) {
        const FakeWindow window{std::string{"graph=passes,render-stage="} + stage};
        for (const ImVec2 size : {ImVec2{1, 1}, ImVec2{3, 900}, ImVec2{900, 3}, ImVec2{900, 150}}) {
            const ui::StageLayout layout = build_layout(window, size);
            for (const ui::Rect area : {layout.viewport, layout.targets[1], layout.magnifiers[0]})
                EXPECT_TRUE(area.has_min_size(0) && area.right <= size.x && area.bottom <= size.y);
        }
    }
}

TEST_F(StageView, PassGraphMarksTheSlowestPassAndShowsTheUploadedBytes) {
    const FakeWindow window{"graph=passes"};
    get_fire().recent_passes = {{1, 0.5, 2, 9, 4}, 66'000, 2, 1};
    build_layout(window);
    EXPECT_TRUE(canvas->contains_text("upload 0.25 ms, 33 kB"));
    EXPECT_TRUE(canvas->contains_text("blur 9.00 ms, slowest"));
    EXPECT_TRUE(canvas->contains_text("CPU 0.75 ms GPU 15.00 ms"));
    get_fire().recent_passes.blur_pass_count = 14;
    build_layout(window);
    EXPECT_TRUE(canvas->contains_text("blur 9.00 ms, 7 passes"));
}

TEST(PassStatistics, KeepsTheLastTimedFrameWhilePaused) {
    measure::PassStatistics statistics;
    pacing::Time time;
    const auto add = [&](const fire::PassTotals& frame, bool is_paused) {
        statistics.add(frame, time += std::chrono::seconds{1}, true, is_paused);
    };
    add({{9, 9, 9, 9, 9}, 900, 1, 1}, false);
    add({{1, 2}, 100, 1, 0}, true);
    // The GPU's times arrive in a later frame.
    add({{0, 0, 3, 4, 5}, 0, 0, 1}, true);
    add({}, true);
    EXPECT_EQ(statistics.get_recent().get_mean_ms(fire::Pass::upload), 2);
    EXPECT_EQ(statistics.get_recent().get_mean_ms(fire::Pass::blur), 4);
    EXPECT_EQ(statistics.get_recent().get_mean_uploaded_bytes(), 100);
}

}  // namespace
