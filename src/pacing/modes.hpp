// One descriptor for each Mode. The limiter dispatches on it, and the lab lists modes from it.
#pragma once

#include <array>

#include "schedule.hpp"
#include "staged_sleeper.hpp"

namespace pacing {

struct SleepRequest {
    Clock& clock;
    StagedSleeper& sleeper;
    const Options& options;
    bool has_fine_timer;
    bool is_exact;  // False for the wait before a frame, which a second, exact wait follows.
    Time now;
    Time until;
};

// These return false if the clock cancelled the wait. The limiter spins for the remaining time.
bool never_sleep(const SleepRequest& request) noexcept;
bool sleep_to_deadline(const SleepRequest& request) noexcept;
bool sleep_with_fixed_margin(const SleepRequest& request) noexcept;
bool sleep_in_stages(const SleepRequest& request) noexcept;

enum class DeadlineRule : std::uint8_t {
    none,
    whole_milliseconds,
    after_last_frame,
    from_options,  // Options::deadlines.
};

// Where a mode waits, between begin_frame() and end_frame().
enum class WaitPoint : std::uint8_t { before_input, before_swap, both };
// How long a mode spins. The lab estimates the CPU load of its lanes from this.
enum class Spin : std::uint8_t { never, fixed_margin, timer_tick, always };

struct ModeDescriptor {
    Mode value;
    const char* name;
    const char* summary;
    bool (*sleep)(const SleepRequest&) noexcept;
    DeadlineRule deadline;
    WaitPoint wait_point;
    Tuning tuning;
    Spin spin;
    bool locks_to_display = false;
};

// Indexed by Mode.
// clang-format off
inline constexpr std::array modes{
    ModeDescriptor{Mode::off, "off", "never waits", never_sleep,
            DeadlineRule::none, WaitPoint::both, Tuning::none, Spin::always},
    ModeDescriptor{Mode::delay, "delay", "classic: sleeps whole milliseconds", sleep_to_deadline,
            DeadlineRule::whole_milliseconds, WaitPoint::before_input, Tuning::fine_timer, Spin::never},
    ModeDescriptor{Mode::sleep, "sleep", "one sleep to an absolute deadline", sleep_to_deadline,
            DeadlineRule::from_options, WaitPoint::both, Tuning::fine_timer, Spin::never},
    ModeDescriptor{Mode::spin, "spin", "busy-waits: exact, takes a core", never_sleep,
            DeadlineRule::from_options, WaitPoint::both, Tuning::none, Spin::always},
    ModeDescriptor{Mode::hybrid, "hybrid", "classic: sleeps, then spins a fixed margin", sleep_with_fixed_margin,
            DeadlineRule::after_last_frame, WaitPoint::before_swap, Tuning::fine_timer, Spin::fixed_margin},
    ModeDescriptor{Mode::precise, "precise", "sleeps in stages, spins a learned margin", sleep_in_stages,
            DeadlineRule::from_options, WaitPoint::both, Tuning::prompt_wake, Spin::timer_tick, true},
};
// clang-format on

constexpr const ModeDescriptor& get_mode_descriptor(Mode mode) noexcept {
    return modes[static_cast<std::size_t>(mode)];
}

}  // namespace pacing
