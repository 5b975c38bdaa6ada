// The scheduler slice of a Linux thread, which kernel 6.12 and later let a thread choose.
#pragma once

#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "tunables.hpp"

namespace pacing {

// The kernel's struct sched_attr, which glibc declares only from 2.41.
struct SchedulerAttributes {
    std::uint32_t size = sizeof(SchedulerAttributes);
    std::uint32_t policy = 0;
    std::uint64_t flags = 0;
    std::int32_t nice = 0;
    std::uint32_t priority = 0;
    std::uint64_t runtime_ns = 0;  // The slice, under SCHED_OTHER. Older kernels report 0.
    std::uint64_t deadline_ns = 0;
    std::uint64_t period_ns = 0;
};

// A `thread_id` of 0 is the calling thread.
inline std::optional<SchedulerAttributes> get_scheduler_attributes(pid_t thread_id) noexcept {
    SchedulerAttributes attributes;
    if (syscall(SYS_sched_getattr, thread_id, &attributes, sizeof attributes, 0) != 0) return {};
    return attributes;
}

// Shortens the calling thread's slice for this object's lifetime, and preserves its nice value.
class ScopedShortSlice {
public:
    explicit ScopedShortSlice(bool is_enabled) noexcept {
        if (!is_enabled) return;
        const auto current = get_scheduler_attributes(0);
        if (!current || current->policy != SCHED_OTHER) return;
        SchedulerAttributes shortened = *current;
        shortened.runtime_ns = tunables::short_scheduler_slice.count();
        if (syscall(SYS_sched_setattr, 0, &shortened, 0) == 0) previous_ = current;
    }
    ScopedShortSlice(const ScopedShortSlice&) = delete;
    ScopedShortSlice& operator=(const ScopedShortSlice&) = delete;
    ~ScopedShortSlice() {
        if (previous_) syscall(SYS_sched_setattr, 0, &*previous_, 0);
    }

private:
    std::optional<SchedulerAttributes> previous_;
};

}  // namespace pacing
