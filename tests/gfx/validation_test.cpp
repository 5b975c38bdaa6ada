#include "gfx/validation.hpp"

#include "base/text.hpp"
#include "gfx/gl_test.hpp"
#include "gfx/program.hpp"
#include "gfx/render_target.hpp"

namespace {

using GlValidation = support::GlTest;

constexpr gfx::ShaderSource valid_vertex_shader{
    "valid.vert", "#version 330 core\nvoid main() { gl_Position = vec4(0.0); }"};

std::string get_program_error(const gfx::ShaderSource& fragment) {
    try {
        const gfx::Program program{valid_vertex_shader, fragment};
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return {};
}

TEST_F(GlValidation, ErrorMessageNamesCallSitePassAndError) {
    const auto location = std::source_location::current();
    EXPECT_EQ(gfx::diagnose_gl_state("the blur pass", location), "");
    glViewport(0, 0, -1, -1);
    EXPECT_EQ(gfx::diagnose_gl_state("the blur pass", location),
              fmt::format("{}:{}: OpenGL error in the blur pass: GL_INVALID_VALUE",
                          location.file_name(), location.line()));
}

TEST_F(GlValidation, ReportsIncompleteFramebuffer) {
    const gfx::GlHandle framebuffer = gfx::make_framebuffer();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.get_name());
    EXPECT_TRUE(gfx::diagnose_gl_state("the blur pass", {})
                    .ends_with("the blur pass: GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT"));
}

TEST_F(GlValidation, AbortsOnlyInDebugBuilds) {
    if constexpr (gfx::is_validation_enabled) {
        // A forked child cannot use its parent's context.
        GTEST_FLAG_SET(death_test_style, "threadsafe");
        EXPECT_DEATH((gfx::RenderTarget{{0, 0}, GL_RGBA8}),
                     "render_target.cpp.*render target creation: GL_.*FRAMEBUFFER");
    } else {
        glViewport(0, 0, -1, -1);
        gfx::assert_gl_state("the blur pass");
        EXPECT_EQ(glGetError(), GL_INVALID_VALUE);
    }
}

TEST_F(GlValidation, CompileErrorHasShaderNameAndFullLog) {
    std::string text = "#version 330 core\nout vec4 colour;\nvoid main() {\n";
    for (int index = 0; index < 60; ++index)
        text += fmt::format("colour = undeclared_variable_{};\n", index);
    text += "}\n";
    const std::string error = get_program_error({"broken.frag", text});
    EXPECT_TRUE(error.starts_with("cannot compile shader broken.frag:\n")) << error;
    EXPECT_TRUE(error.contains("undeclared_variable_0")) << error;
    EXPECT_TRUE(error.contains("undeclared_variable_59")) << error;
}

TEST_F(GlValidation, LinkErrorHasShaderNamesAndLog) {
    const std::string error = get_program_error(
        {"unlinked.frag",
         "#version 330 core\nvoid undefined_function();\nvoid main() { undefined_function(); }"});
    EXPECT_TRUE(error.starts_with("cannot link shaders valid.vert and unlinked.frag:\n")) << error;
    EXPECT_TRUE(error.contains("undefined_function")) << error;
}

}  // namespace
