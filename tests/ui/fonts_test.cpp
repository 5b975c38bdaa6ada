#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "support/fake_window.hpp"
#include "support/headless_interface.hpp"
#include "support/temp_directory.hpp"
#include "ui/draw/window_canvas.hpp"

namespace {

using namespace support;

TEST(Fonts, EveryFaceIsRasterisedAtTheFramebufferDensity) {
    const HeadlessInterface interface;
    ui::Fonts fonts;
    [[maybe_unused]] const bool needs_upload = fonts.prepare({1, 1, 1, 2}, "");
    for (const ui::Face face : {ui::Face::regular, ui::Face::bold, ui::Face::code}) {
#if IMGUI_VERSION_NUM >= 19200
        EXPECT_EQ(fonts.find_font(face, 15)->CurrentRasterizerDensity, 2);
#else
        ASSERT_TRUE(needs_upload);
        EXPECT_GE(fonts.find_font(face, 15)->FontSize, 30);
#endif
    }
}

// ImGui 1.92 rasterises glyphs on demand and limits its atlas itself.
#if IMGUI_VERSION_NUM < 19200
bool has_glyph(char16_t character) {
    return std::ranges::all_of(ImGui::GetIO().Fonts->Fonts, [&](const ImFont* font) {
        return font->FindGlyphNoFallback(character) != nullptr;
    });
}

TEST(Fonts, GlyphsAreRasterisedOnceAfterTheirFirstUse) {
    HeadlessInterface interface;
    FakeWindow window;
    window.session.show_notification("λ");
    EXPECT_TRUE(interface.build_frame(window.session).will_rebuild_fonts);
    EXPECT_FALSE(has_glyph(u'λ'));

    EXPECT_FALSE(interface.build_frame(window.session).will_rebuild_fonts);
    EXPECT_TRUE(has_glyph(u'λ'));
}

TEST(Fonts, GlyphsOfEveryLessonStepAreRasterisedBeforeItsFirstFrame) {
    HeadlessInterface interface;
    const TempDirectory directory;
    FakeWindow window;
    window.execute_command(
        {session::Command::lesson,
         directory.write("lesson.toml", "[[step]]\nquestion = 'λ'\n[[step]]\nquestion = 'Ж'")});
    EXPECT_FALSE(interface.build_frame(window.session).will_rebuild_fonts);
    EXPECT_TRUE(has_glyph(u'λ'));
    EXPECT_TRUE(has_glyph(u'Ж'));
}

TEST(Fonts, AtlasStaysWithinTheTextureLimitAndTextKeepsItsSize) {
    struct Case {
        ui::Fonts::Scales scales;
        unsigned first_character = 0;
        unsigned end_character = 0;
    };
    const auto cases = std::to_array<Case>({
        {{0.625F, 0, 0, 1280}},  // A resize from 1 to 1280 pixels between the two size queries.
        {{5, 5, 5, 2}},          // The largest scales on a dense display.
        {{3, 3, 4, 1}, 0x100, 0xd800},   // Thousands of glyphs.
        {{4, 4, 4, 2}, 0xe000, 0xe300},  // Private-use glyphs, which the area estimate omits.
    });
    for (const auto& [scales, first_character, end_character] : cases) {
        SCOPED_TRACE(scales.normal);
        const HeadlessInterface interface;
        ui::Fonts fonts;
        const ui::WindowCanvas canvas{fonts};
        const ui::TextStyle style{20, 0};
        fonts.prepare({1}, "");
        const float expected_width = canvas.measure_text(style, "Frame time").x;
        for (unsigned character = first_character; character < end_character; ++character) {
            std::array<char, 5> utf8{};
            fonts.request_glyphs(ImTextCharToUtf8(utf8.data(), character));
        }
        ASSERT_TRUE(fonts.prepare(scales, ""));

        ImGuiIO& io = ImGui::GetIO();
        ASSERT_TRUE(io.Fonts->IsBuilt());
        EXPECT_LE(io.Fonts->TexWidth, ui::max_atlas_size);
        EXPECT_LE(io.Fonts->TexHeight, ui::max_atlas_size);
        EXPECT_NEAR(canvas.measure_text(style, "Frame time").x, expected_width, 0.01);
        io.DisplaySize = {1280, 720};
        ImGui::NewFrame();
        EXPECT_NEAR(ImGui::GetFontSize(), std::round(ui::body_size * scales.normal), 0.01);
        ImGui::EndFrame();
    }
}
#endif

}  // namespace
