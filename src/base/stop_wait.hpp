#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace base {

// Returns true as soon as a stop is requested, or false after `timeout`. It does not allocate,
// unlike std::condition_variable_any, so a frame can call it.
inline bool wait_for_stop(const std::stop_token& stop, std::chrono::nanoseconds timeout) noexcept {
    std::mutex mutex;
    std::condition_variable stop_requested;
    const std::stop_callback notify{stop, [&] {
                                        const std::scoped_lock lock{mutex};
                                        stop_requested.notify_one();
                                    }};
    std::unique_lock lock{mutex};
    return stop_requested.wait_for(lock, timeout, [&] { return stop.stop_requested(); });
}

}  // namespace base
