// GpuTimer and GlCalls on a fake OpenGL driver.
#include "display/gpu_timer.hpp"

#include <gtest/gtest.h>

#include <map>
#include <string_view>

#include "support/fake_clock.hpp"

namespace {

using namespace support;

struct FakeGl {
    struct ClearState {
        std::array<int, 4> scissor_box{5, 6, 70, 80};
        std::array<int, 4> color_mask{};
        int framebuffer = 3;
        bool is_scissor_enabled = false;

        bool operator==(const ClearState&) const = default;
    };

    std::uint64_t to_counter(Time time) const {
        const auto counter_ns =
            static_cast<std::uint64_t>((time + counter_offset).time_since_epoch().count());
        return counter_bit_count == 64 ? counter_ns : counter_ns % (1ULL << counter_bit_count);
    }

    FakeClock clock;
    int counter_bit_count = 64;
    Duration counter_offset = 1000h;
    Duration result_error{};
    Time gpu_time;  // When the GPU reaches the next query.
    std::map<unsigned, Time> query_times;
    unsigned query_count = 0;
    int query_buffer = 0;
    ClearState state;
    ClearState state_at_clear;
} fake_gl;

void get_fake_integer(unsigned name, int* values) {
    if (name == 0x9193) *values = fake_gl.query_buffer;
    if (name == 0x8CA6) *values = fake_gl.state.framebuffer;
    if (name == 0x0C10) std::ranges::copy(fake_gl.state.scissor_box, values);
    if (name == 0x0C23) std::ranges::copy(fake_gl.state.color_mask, values);
}

void get_fake_query_object(unsigned query, unsigned name, std::uint64_t* value) {
    EXPECT_EQ(fake_gl.query_buffer, 0);
    const Time time = fake_gl.query_times.at(query);
    const bool is_available = time <= fake_gl.clock.time;
    EXPECT_TRUE(name == 0x8867 || is_available) << "reading query " << query << " would block";
    *value = name == 0x8867 ? is_available : fake_gl.to_counter(time + fake_gl.result_error);
}

display::GlContext::Function get_fake_proc_address(const char* name) {
    using Boolean = unsigned char;
    const auto wrap = [](auto function) {
        return reinterpret_cast<display::GlContext::Function>(+function);
    };
    static const std::map<std::string_view, display::GlContext::Function> functions{
        {"glGetIntegerv", wrap(get_fake_integer)},
        {"glGetQueryObjectui64v", wrap(get_fake_query_object)},
        {"glGenQueries", wrap([](int count, unsigned* names) {
             std::generate_n(names, count, [] { return ++fake_gl.query_count; });
         })},
        {"glDeleteQueries", wrap([](int count, const unsigned*) { fake_gl.query_count -= count; })},
        {"glGetQueryiv",
         wrap([](unsigned, unsigned, int* value) { *value = fake_gl.counter_bit_count; })},
        {"glQueryCounter",
         wrap([](unsigned query, unsigned) { fake_gl.query_times[query] = fake_gl.gpu_time; })},
        {"glGetInteger64v", wrap([](unsigned, std::int64_t* value) {
             *value = static_cast<std::int64_t>(fake_gl.to_counter(fake_gl.clock.time));
         })},
        {"glBindBuffer",
         wrap([](unsigned, unsigned buffer) { fake_gl.query_buffer = static_cast<int>(buffer); })},
        {"glBindFramebuffer", wrap([](unsigned, unsigned framebuffer) {
             fake_gl.state.framebuffer = static_cast<int>(framebuffer);
         })},
        {"glEnable", wrap([](unsigned) { fake_gl.state.is_scissor_enabled = true; })},
        {"glDisable", wrap([](unsigned) { fake_gl.state.is_scissor_enabled = false; })},
        {"glIsEnabled", wrap([](unsigned) -> Boolean { return fake_gl.state.is_scissor_enabled; })},
        {"glScissor", wrap([](int x, int y, int width, int height) {
             fake_gl.state.scissor_box = {x, y, width, height};
         })},
        {"glColorMaski",
         wrap([](unsigned, Boolean red, Boolean green, Boolean blue, Boolean alpha) {
             fake_gl.state.color_mask = {red, green, blue, alpha};
         })},
        {"glClear", wrap([](unsigned) { fake_gl.state_at_clear = fake_gl.state; })},
    };
    const auto match = functions.find(name);
    return match != functions.end() ? match->second : nullptr;
}

const display::GlContext fake_context{get_fake_proc_address, true, true, true, true};

class GpuTimerTest : public testing::Test {
protected:
    void SetUp() override {
        fake_gl.counter_bit_count = 64;
        fake_gl.result_error = {};
        fake_gl.query_buffer = 0;
    }

    // Draws for 2 ms of CPU time. The GPU starts after 1 ms and ends 5 ms after the submission.
    static void submit_frame(display::GpuTimer& timer, std::uint64_t frame) {
        fake_gl.gpu_time = fake_gl.clock.time + 1ms;
        timer.mark_start();
        fake_gl.clock.time += 2ms;
        fake_gl.gpu_time = fake_gl.clock.time + 5ms;
        timer.mark_end(frame);
    }
};

TEST_F(GpuTimerTest, ReportsEachFrameOnTheCpuClockOnceItIsComplete) {
    // A 30-bit counter wraps about once a second.
    for (const int bit_count : {64, 36, 30}) {
        fake_gl.counter_bit_count = bit_count;
        fake_gl.query_buffer = 9;
        display::GpuTimer timer{fake_context, fake_gl.clock};
        for (std::uint64_t frame = 1; frame < 300; ++frame) {
            submit_frame(timer, frame);
            const Time submit_time = fake_gl.clock.time;
            ASSERT_FALSE(timer.poll_frame());
            fake_gl.clock.time += 8ms;
            const display::GpuFrame result = timer.poll_frame().value();
            ASSERT_EQ(result.timing.frame, frame);
            ASSERT_EQ(result.timing.submit_time, submit_time);
            ASSERT_EQ(result.timing.end_time, submit_time + 5ms);
            ASSERT_EQ(result.get_busy_time(), 6ms);
        }
        EXPECT_EQ(fake_gl.query_buffer, 9);
    }
    EXPECT_EQ(fake_gl.query_count, 0);
}

TEST_F(GpuTimerTest, SkipsFramesWhileEverySlotIsPending) {
    display::GpuTimer timer{fake_context, fake_gl.clock};
    fake_gl.gpu_time = fake_gl.clock.time + 1s;
    for (std::uint64_t frame = 1; frame <= 20; ++frame)
        EXPECT_EQ(timer.mark_end(frame), frame <= display::tunables::gpu_query_slot_count);
}

TEST_F(GpuTimerTest, DropsImpossibleResultsAndThenStops) {
    for (const Duration error : {-1h, 1h}) {
        display::GpuTimer timer{fake_context, fake_gl.clock};
        fake_gl.result_error = error;
        for (int frame = 1; frame <= display::tunables::max_invalid_gpu_result_count; ++frame) {
            EXPECT_TRUE(timer.is_available());
            submit_frame(timer, frame);
            fake_gl.clock.time += 8ms;
            EXPECT_FALSE(timer.poll_frame());
        }
        EXPECT_FALSE(timer.is_available());
    }
}

TEST_F(GpuTimerTest, IsUnavailableWithoutACounter) {
    const display::GlContext legacy_context{
        [](const char*) -> display::GlContext::Function { return nullptr; }};
    fake_gl.counter_bit_count = 0;
    for (const display::GlContext& context : {legacy_context, fake_context}) {
        display::GpuTimer timer{context, fake_gl.clock};
        timer.mark_start();
        EXPECT_FALSE(timer.mark_end(1));
        EXPECT_FALSE(timer.poll_frame());
    }
}

TEST(GlCalls, TouchingTheBackBufferClearsOnePixelAndRestoresTheState) {
    fake_gl.state = {};
    display::GlCalls{fake_context}.touch_back_buffer();
    EXPECT_EQ(fake_gl.state_at_clear, (FakeGl::ClearState{{0, 0, 1, 1}, {1, 1, 1, 1}, 0, true}));
    EXPECT_EQ(fake_gl.state, FakeGl::ClearState{});
}

}  // namespace
