#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "support/fake_window.hpp"
#include "support/headless_interface.hpp"
#include "support/temp_directory.hpp"
#include "ui/recording_canvas.hpp"

namespace {

using namespace support;

// ImGui clips geometry outside the window, so such a vertex is a layout error.
bool are_all_vertices_inside(ImVec2 size) {
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int list_index = 0; list_index < data.CmdListsCount; ++list_index) {
        const ImDrawList& draw_list = *data.CmdLists[list_index];
        for (const ImDrawCmd& command : draw_list.CmdBuffer) {
            // The motion pattern scrolls behind its own clip rectangle.
            const ImVec4 clip = command.ClipRect;
            if (clip.x > 0 && clip.y > 0 && clip.z < size.x && clip.w < size.y) continue;
            for (unsigned index = 0; index < command.ElemCount; ++index) {
                const ImVec2 position =
                    draw_list.VtxBuffer
                        .Data[command.VtxOffset +
                              draw_list.IdxBuffer.Data[command.IdxOffset + index]]
                        .pos;
                const bool is_inside = position.x >= -2 && position.y >= -2 &&
                                       position.x <= size.x + 2 && position.y <= size.y + 2;
                if (!is_inside) return false;
            }
        }
    }
    return data.TotalVtxCount > 0;
}

// Appends the parts of `text` between its {metric} placeholders.
void append_literal_parts(std::string_view text, std::vector<std::string>& parts) {
    for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
        parts.emplace_back(text.substr(0, open));
        text.remove_prefix(text.find('}', open) + 1);
    }
    parts.emplace_back(text);
}

// The text that the current step or recap must display, taken from the lesson's own data.
std::vector<std::string> get_expected_text(const lessons::Player& player) {
    const lessons::Step* step = player.get_step();
    std::vector<std::string> expected =
        step == nullptr ? player.lesson->recap : std::vector{step->question};
    expected.push_back(player.lesson->title);
    if (step == nullptr) {
        expected.insert(expected.end(), player.lesson->engines.begin(),
                        player.lesson->engines.end());
        return expected;
    }
    append_literal_parts(player.is_revealed ? step->answer : step->watch, expected);
    if (player.is_revealed || !step->hides_code) expected.push_back(step->code);
    for (const measure::MetricId id : step->featured_metrics)
        expected.emplace_back(measure::get_metric(id).label);
    for (const settings::LaneSettings& lane : step->settings.lanes) expected.push_back(lane.name);
    return expected;
}

TEST(LessonLayout, EveryLessonStepFitsEveryProjector) {
    for (const ImVec2 size : {ImVec2{1024, 768}, ImVec2{1280, 720}, ImVec2{3840, 2160}}) {
        HeadlessInterface interface;
        interface.renderer_info.fires[0].trail = {.width = 200, .height = 160, .tap_offset = 0.5F};
        FakeWindow window{parse_settings("text-scale=1.3"), 64, 1ms};
        for (window.press_key("PageDown"); window.get_view().is_lesson_active();
             window.press_key("PageDown")) {
            window.run_until([&] {
                return window.get_view().get_lanes() == nullptr || window.get_lanes().is_playing();
            });
            const lessons::Player& player = *window.get_view().get_if<lessons::Player>();
            const lessons::Step* step = player.get_step();
            SCOPED_TRACE(fmt::format("{}x{}: {}", size.x, size.y,
                                     step != nullptr ? step->question : "recap"));
            // While paused, the answer is displayed without waiting for its metrics.
            window.execute_command({session::Command::pause});
            interface.build_frame(window.session, size);
            RecordingCanvas canvas{interface.get_canvas()};
            const ui::Output output = interface.build_frame(window.session, size, &canvas);
            window.execute_command({session::Command::pause});

            EXPECT_TRUE(are_all_vertices_inside(size));
            for (const std::string& text : get_expected_text(player))
                EXPECT_TRUE(canvas.contains_text(text)) << "omitted or truncated: " << text;
            // ImGui emits no vertices for clipped glyphs, so the vertex test misses them.
            const ui::Rect window_area{-1, -1, size.x + 1, size.y + 1};
            for (const RecordingCanvas::Line& line : canvas.get_lines()) {
                const bool is_scrolling =
                    window.session.get_settings().lane_view == settings::LaneView::motion &&
                    !line.text.contains(' ');
                EXPECT_TRUE(is_scrolling || (window_area.contains(line.bounds.get_min()) &&
                                             window_area.contains(line.bounds.get_max())))
                    << "outside the window: " << line.text;
            }
            if (window.session.get_settings().lane_view == settings::LaneView::fire) {
                EXPECT_GT(output.fire_viewports[0].height(), size.y / 12);
            }
        }
    }
}

TEST(LessonLayout, MenuListsEveryLesson) {
    HeadlessInterface interface;
    FakeWindow window{"presenter=on,text-scale=1.3"};
    window.press_key("0");
    RecordingCanvas canvas{interface.get_canvas()};
    interface.build_frame(window.session, {1024, 768}, &canvas);
    for (const lessons::SharedLesson& lesson : lessons::get_built_in_lessons())
        EXPECT_TRUE(canvas.contains_text(lesson->title)) << lesson->title;
}

TEST(LessonLayout, InputLatencyBlindTestShowsOneLaneAndNoCursor) {
    HeadlessInterface interface;
    FakeWindow window{"fault=input-lag"};
    window.press_key("b");
    window.run_for(1s);
    const auto shows_only_lane = [&](const char* visible, const char* hidden) {
        ImGui::GetIO().MousePos = {500, 400};
        interface.build_frame(window.session, {1024, 768});
        RecordingCanvas canvas{interface.get_canvas()};
        interface.build_frame(window.session, {1024, 768}, &canvas);
        return canvas.contains_text(visible) && !canvas.contains_text(hidden);
    };
    EXPECT_TRUE(shows_only_lane("Lane A", "Lane B"));
    window.press_key("Right");
    EXPECT_TRUE(shows_only_lane("Lane B", "Lane A"));
    EXPECT_EQ(ImGui::GetMouseCursor(), ImGuiMouseCursor_None);
    window.press_key("PageDown");
    interface.build_frame(window.session, {1024, 768});
    EXPECT_NE(ImGui::GetMouseCursor(), ImGuiMouseCursor_None);
}

TEST(LessonLayout, CjkTextWrapsWithoutSpaces) {
    HeadlessInterface interface;
    const TempDirectory directory;
    std::string question;
    for (int index = 0; index < 40; ++index) question += "日本語。";
    FakeWindow window;
    window.execute_command(
        {session::Command::lesson,
         directory.write("lesson.toml", "[[step]]\nquestion = '" + question + "'")});
    RecordingCanvas canvas{interface.get_canvas()};
    interface.build_frame(window.session, {1280, 720}, &canvas);

    EXPECT_TRUE(canvas.contains_text(question));
    for (const RecordingCanvas::Line& line : canvas.get_lines()) {
        EXPECT_NE(line.text, question);
        EXPECT_FALSE(line.text.starts_with("。"));
        EXPECT_LE(line.bounds.right, 1280) << line.text;
    }
}

}  // namespace
