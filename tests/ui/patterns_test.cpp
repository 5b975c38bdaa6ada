#include <gtest/gtest.h>

#include "support/fake_clock.hpp"
#include "ui/draw/pointer_history.hpp"
#include "ui/patterns/track.hpp"

namespace {

using namespace support;

TEST(Track, LaggingLaneIsAlwaysLeftOfTheReferenceMarker) {
    for (Duration now{}; now < 10s; now += 7ms) {
        for (const Duration lag : {1ms, 50ms, 2400ms, 60'000ms})
            ASSERT_LT(ui::get_track_fraction(now - lag, now, 0.4),
                      ui::get_track_fraction(now, now, 0.4));
    }
}

TEST(PointerHistory, InterpolatesSamplesAndSweepsAfterTheIdleTimeout) {
    ui::PointerHistory history;
    history.add_sample(10ms, ImVec2{0.1F, 0.5F});
    history.add_sample(30ms, ImVec2{0.3F, 0.5F});
    EXPECT_FALSE(history.is_sweeping());
    EXPECT_FLOAT_EQ(history.get_position(15ms).x, 0.15F);
    history.add_sample(3s, ImVec2{0.3F, 0.5F});
    history.add_sample(3100ms, ImVec2{0.3F, 0.5F});
    EXPECT_TRUE(history.is_sweeping());
    EXPECT_NE(history.get_position(3s).x, history.get_position(3100ms).x);
}

}  // namespace
