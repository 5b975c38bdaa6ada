#pragma once

#include <gtest/gtest.h>
#include <pacefire_glad.h>

#include "gfx/window.hpp"

namespace support {

// A fixture with a current OpenGL context. The test fails if it leaves a GL error set.
class GlTest : public testing::Test {
protected:
    void TearDown() override { EXPECT_EQ(glGetError(), GL_NO_ERROR); }

    gfx::Window window{{64, 64}, false};
};

}  // namespace support
