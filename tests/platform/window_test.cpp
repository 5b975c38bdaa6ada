#include <gtest/gtest.h>

#include "display/gl_context.hpp"
#include "display/presenter.h"
#include "display/presenter.hpp"
#include "platform/scripted_window.hpp"

namespace {

using support::ScriptedWindow;

TEST(WindowCallbacks, AMissingCallbackIsRejectedByName) {
    ScriptedWindow scripted;
    pacing_window window = scripted.make_callbacks();
    window.set_swap_interval = nullptr;
    EXPECT_EQ(pacing_presenter_create(&window, 1), nullptr);
    EXPECT_EQ(pacing_presenter_create(nullptr, 1), nullptr);
    try {
        const display::Presenter presenter{window};
        ADD_FAILURE() << "expected std::invalid_argument";
    } catch (const std::invalid_argument& error) {
        EXPECT_TRUE(std::string_view{error.what()}.contains("set_swap_interval")) << error.what();
    }
}

display::GlContext query_scripted_context(const char* version, const char* extensions) {
    static const char* version_string;
    static const char* extension_string;
    version_string = version;
    extension_string = extensions;
    ScriptedWindow scripted;
    scripted.add_function("glGetString", [](unsigned name) {
        return name == 0x1F02 ? version_string : extension_string;
    });
    scripted.add_function("glGetIntegerv", [](unsigned, int* count) { *count = 1; });
    scripted.add_function("glGetStringi", [](unsigned, unsigned) { return extension_string; });
    return display::query_gl_context(scripted.make_callbacks());
}

TEST(WindowCallbacks, FeaturesComeFromTheVersionOrFromWholeExtensionNames) {
    EXPECT_TRUE(query_scripted_context("4.6.0 NVIDIA 580.1", "").has_query_buffers);
    EXPECT_TRUE(query_scripted_context("3.3 (Core Profile) Mesa 22.3", "").has_timer_queries);
    EXPECT_TRUE(query_scripted_context("3.2", "GL_ARB_timer_query").has_timer_queries);
    EXPECT_TRUE(query_scripted_context("2.1", "GL_ARB_sync GL_ARB_timer_query ").has_timer_queries);
    EXPECT_FALSE(
        query_scripted_context("2.1", "GL_ARB_sync2 GL_ARB_timer_query").has_timer_queries);
    EXPECT_FALSE(query_scripted_context(nullptr, nullptr).has_framebuffer_objects);
    const display::GlContext embedded = query_scripted_context("OpenGL ES 3.2 Mesa 22.3", "");
    EXPECT_TRUE(embedded.has_framebuffer_objects);
    EXPECT_FALSE(embedded.has_indexed_color_mask || embedded.has_timer_queries);
}

}  // namespace
