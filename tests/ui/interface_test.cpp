#include <gtest/gtest.h>

#include "support/fake_window.hpp"
#include "support/headless_interface.hpp"
#include "ui/chart.hpp"

namespace {

using namespace support;

// Returns the edited settings.
std::optional<settings::Settings> click_control(HeadlessInterface& interface,
                                                const FakeWindow& window,
                                                const std::vector<std::string>& labels) {
    ImGui::GetIO().MousePos = interface.locate_control(window.session, labels);
    std::optional<settings::Settings> edited;
    for (const bool is_down : {false, true, false}) {
        ImGui::GetIO().MouseDown[0] = is_down;
        edited = interface.build_frame(window.session).edited_settings;
    }
    return edited;
}

TEST(Interface, FireViewportStaysInsideDegenerateWindowsInEveryView) {
    HeadlessInterface interface;
    FakeWindow window{"fps=1000"};
    for (const char* key :
         {"Up", "g", "g", "g", "g", "g", "p", "?", "F3", "0", "c", "Esc", "l", "g", "g",
          "g",  "i", "i", "o", "i", "g", "i", "i", "l",  "i", "i", "i",   "i", "1", "b"}) {
        window.press_key(key);
        for (int frame = 0; frame < 3; ++frame) window.run_frame();
        for (const ImVec2 size : {ImVec2{1, 1}, ImVec2{3, 900}, ImVec2{900, 3}, ImVec2{200, 150}}) {
            const ui::Rect fire = interface.build_frame(window.session, size).fire_viewports[0];
            EXPECT_TRUE(fire.has_min_size(0) && fire.right <= size.x && fire.bottom <= size.y)
                << key;
        }
    }
}

TEST(Interface, ClickReturnsAnEditAndDoesNotModifyTheSession) {
    HeadlessInterface interface;
    const FakeWindow window;
    EXPECT_EQ(click_control(interface, window, {"limiter", "spin"}),
              parse_settings("limiter=spin"));
    EXPECT_EQ(window.session.get_settings(), settings::Settings{});
}

TEST(Interface, AdviceIsADivisorThatTheLoadHolds) {
    HeadlessInterface interface;
    FakeWindow window{"particles=8,model-hz=144,load-ms=14"};
    window.run_for(1s);
    EXPECT_EQ(click_control(interface, window, {"Use 48"}),
              parse_settings("particles=8,model-hz=144,load-ms=14,fps=refresh/3"));
}

TEST(Interface, ClearRemovesTheLoadFile) {
    HeadlessInterface interface;
    settings::Settings settings{{.load_file = settings::LoadFile{"%s##.csv"}}};
    settings.pacing.load_file.set_profile(
        tune::make_load_profile(std::vector{settings::FrameCost{3ms}}));
    const FakeWindow window{settings};
    EXPECT_EQ(click_control(interface, window, {"Clear"}), settings::Settings{});
}

TEST(Interface, ChartHasLatencyAndAnimationError) {
    FakeWindow window{"particles=8"};
    window.run_for(1s);
    const std::string chart = ui::make_chart(window.session);
    EXPECT_TRUE(chart.contains("Input latency") && chart.contains("Animation error"));
}

TEST(Interface, FrozenGraphZoomsAroundTheMouseAndPans) {
    HeadlessInterface interface;
    FakeWindow window;
    window.run_for(20s);
    window.press_key("f");
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = {850, 580};
    for (int frame = 0; frame < 2; ++frame) interface.build_frame(window.session);
    io.MouseWheel = 1;
    window.set_settings(interface.build_frame(window.session).edited_settings.value());
    EXPECT_EQ(window.session.get_settings().graph_seconds, 4);
    // The mouse is near the centre, so half of the removed second is at the right.
    EXPECT_NEAR(interface.get_state().graph_pan_s, 0.5, 0.03);

    io.MouseDown[0] = true;
    interface.build_frame(window.session);
    io.MousePos.x += 205;
    interface.build_frame(window.session);
    EXPECT_NEAR(interface.get_state().graph_pan_s, 1.5, 0.05);
    window.press_key("f");
    interface.build_frame(window.session);
    EXPECT_EQ(interface.get_state().graph_pan_s, 0);
}

TEST(Interface, ThemeKeyAlwaysChangesTheColoursInPresenterMode) {
    FakeWindow window{"presenter=on"};
    for (int press = 0; press < 5; ++press) {
        const ui::Colours* before = &ui::get_colours(window.session.get_settings().window);
        window.press_key("d");
        EXPECT_NE(&ui::get_colours(window.session.get_settings().window), before);
    }
}

}  // namespace
