#include "modes.hpp"

namespace pacing {

bool never_sleep(const SleepRequest&) noexcept { return true; }

bool sleep_to_deadline(const SleepRequest& request) noexcept {
    return sleep_until_retrying(request.clock, request.until);
}

bool sleep_with_fixed_margin(const SleepRequest& request) noexcept {
    // Signed, so that a wait shorter than hybrid_margin skips the sleep instead of wrapping around.
    const Duration duration =
        std::chrono::floor<std::chrono::milliseconds>(request.until - request.now) -
        request.options.hybrid_margin;
    return !request.has_fine_timer ||
           sleep_until_retrying(request.clock, std::min(request.now + duration, request.until));
}

bool sleep_in_stages(const SleepRequest& request) noexcept {
    if (!request.has_fine_timer) return true;
    return request.is_exact ? request.sleeper.sleep_until_margin(request.clock, request.until)
                            : request.sleeper.sleep_once(request.clock, request.until);
}

}  // namespace pacing
