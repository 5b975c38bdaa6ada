#include "clock_windows.hpp"

#include <windows.h>

#include <timeapi.h>

#include <array>

#include "cpu_relax.hpp"

namespace pacing {
namespace {

// CREATE_WAITABLE_TIMER_HIGH_RESOLUTION (Windows 10 1803), which older SDKs lack.
constexpr DWORD high_resolution_flag = 0x2;

class WindowsClock final : public Clock {
public:
    explicit WindowsClock(const WindowsTimerCalls& calls)
        : calls_{calls}, timer_{calls.create_high_resolution_timer()} {
        QueryPerformanceFrequency(&frequency_);
    }

    ~WindowsClock() override {
        end_period();
        if (timer_ != nullptr) CloseHandle(timer_);
        CloseHandle(wake_event_);
    }

    Time now() noexcept override {
        LARGE_INTEGER counter;
        QueryPerformanceCounter(&counter);
        return Time{counter_to_duration(counter.QuadPart, frequency_.QuadPart)};
    }

    bool sleep_until(Time wake) noexcept override {
        const Duration remaining = wake - now();
        if (remaining > Duration::zero() && !sleep_on_timer(remaining)) {
            const auto timeout_ms = std::chrono::ceil<std::chrono::milliseconds>(remaining);
            WaitForSingleObject(wake_event_, static_cast<DWORD>(timeout_ms.count()));
        }
        return true;
    }

    void wake() noexcept override { SetEvent(wake_event_); }

    bool spin_once(Time) noexcept override {
        cpu_relax();
        return true;
    }

    // GetThreadTimes moves in steps of 15.6 ms, far longer than a wait's CPU time.
    std::optional<Duration> cpu_time() noexcept override { return {}; }

    bool tune(Tuning tuning) noexcept override {
        end_period();
        if (tuning == Tuning::none || timer_ != nullptr) return true;
        is_period_active_ = calls_.begin_millisecond_period();
        return is_period_active_;
    }

private:
    bool sleep_on_timer(Duration duration) noexcept {
        if (timer_ == nullptr) return false;
        // Negative means relative, in units of 100 ns. An absolute due time would follow UTC.
        LARGE_INTEGER due;
        due.QuadPart = -((duration.count() + 99) / 100);
        const std::array<HANDLE, 2> handles{timer_, wake_event_};
        return SetWaitableTimer(timer_, &due, 0, nullptr, nullptr, FALSE) != 0 &&
               WaitForMultipleObjects(2, handles.data(), FALSE, INFINITE) != WAIT_FAILED;
    }

    void end_period() noexcept {
        if (is_period_active_) calls_.end_millisecond_period();
        is_period_active_ = false;
    }

    WindowsTimerCalls calls_;
    HANDLE timer_;
    HANDLE wake_event_ = CreateEventW(nullptr, FALSE, FALSE, nullptr);
    LARGE_INTEGER frequency_{};
    bool is_period_active_ = false;
};

}  // namespace

WindowsTimerCalls get_windows_timer_calls() noexcept {
    return {
        [] {
            return CreateWaitableTimerExW(nullptr, nullptr, high_resolution_flag, TIMER_ALL_ACCESS);
        },
        [] { return timeBeginPeriod(1) == TIMERR_NOERROR; },
        [] { timeEndPeriod(1); },
    };
}

std::unique_ptr<Clock> make_windows_clock(const WindowsTimerCalls& calls) {
    return std::make_unique<WindowsClock>(calls);
}

std::unique_ptr<Clock> make_system_clock() { return make_windows_clock(get_windows_timer_calls()); }

}  // namespace pacing
