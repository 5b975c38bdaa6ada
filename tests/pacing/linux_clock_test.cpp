#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>

#include <csignal>
#include <filesystem>
#include <future>
#include <thread>
#include <utility>
#include <vector>

#include "cpu_contention_detector.hpp"
#include "pacing/limiter.hpp"
#include "scheduler_slice.hpp"

namespace {

using namespace std::chrono_literals;

// The calling thread's timer slack and scheduler slice, in nanoseconds.
std::pair<int, std::uint64_t> get_thread_tuning() {
    return {prctl(PR_GET_TIMERSLACK), pacing::get_scheduler_attributes(0).value().runtime_ns};
}

// Returns false if the thread's scheduler slice has not become `expected` within 30 s.
bool wait_for_slice(pid_t thread_id, pacing::Duration expected) {
    const auto deadline = std::chrono::steady_clock::now() + 30s;
    while (std::cmp_not_equal(pacing::get_scheduler_attributes(thread_id).value().runtime_ns,
                              expected.count())) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(1ms);
    }
    return true;
}

std::vector<int> list_timer_descriptors() {
    std::vector<int> timers;
    for (const auto& entry : std::filesystem::directory_iterator{"/proc/self/fd"}) {
        if (std::filesystem::read_symlink(entry) == "anon_inode:[timerfd]")
            timers.push_back(std::stoi(entry.path().filename()));
    }
    return timers;
}

TEST(LinuxClock, PrewakeEndsNoSleepAndLeaksNoDescriptor) {
    auto clock = pacing::make_system_clock();
    clock->rouse_core_at(clock->now() + 1ms);
    EXPECT_TRUE(list_timer_descriptors().empty()) << "an untuned clock must not create a timerfd";

    clock->tune(pacing::Tuning::prompt_wake);
    for (int sleep = 0; sleep < 3; ++sleep) {
        const pacing::Time start = clock->now();
        clock->rouse_core_at(start + 1ms);
        clock->sleep_until(start + 10ms);
        EXPECT_GT(clock->now(), start + 9ms);
    }
    const std::vector<int> timers = list_timer_descriptors();
    ASSERT_EQ(timers.size(), 1U);
    EXPECT_EQ(fcntl(timers.front(), F_GETFD), FD_CLOEXEC);
    clock.reset();
    EXPECT_TRUE(list_timer_descriptors().empty());
}

TEST(LinuxClock, TuningLastsOnlyWhileAsleep) {
    if (pacing::get_scheduler_attributes(0).value_or(pacing::SchedulerAttributes{}).runtime_ns == 0)
        GTEST_SKIP() << "a per-thread scheduler slice needs Linux 6.12";
    std::thread{[] {
        ASSERT_EQ(setpriority(PRIO_PROCESS, 0, 19), 0);
        const auto original_tuning = get_thread_tuning();
        const auto clock = pacing::make_system_clock();
        clock->tune(pacing::Tuning::prompt_wake);
        // Two wake times in the past look like run queue delays, which enables the short slice.
        for (int count = 0; count < 2; ++count) clock->sleep_until(clock->now() - 1s);
        EXPECT_EQ(get_thread_tuning(), original_tuning);

        std::thread observer{[&clock, sleeping_thread_id = gettid()] {
            EXPECT_TRUE(
                wait_for_slice(sleeping_thread_id, pacing::tunables::short_scheduler_slice));
            clock->wake();
        }};
        clock->sleep_until(clock->now() + 1h);
        observer.join();

        EXPECT_EQ(get_thread_tuning(), original_tuning);
        std::thread{[&] { EXPECT_EQ(get_thread_tuning(), original_tuning); }}.join();
        EXPECT_EQ(getpriority(PRIO_PROCESS, 0), 19);
    }}.join();
}

TEST(LinuxClock, SlackCompensationSurvivesDestroyingAnotherLimiter) {
    std::thread{[] {
        constexpr pacing::Duration slack = 2s;
        ASSERT_EQ(prctl(PR_SET_TIMERSLACK, static_cast<unsigned long>(slack.count())), 0);
        pacing::Limiter second{100};
        {
            pacing::Limiter first{1000};
            for (pacing::Limiter* limiter : {&first, &first, &second}) limiter->wait();
        }
        for (int frame = 0; frame < 10; ++frame) {
            const pacing::Wait wait = second.wait().wait;
            ASSERT_GE(wait.ended, wait.deadline);
            ASSERT_LT(wait.ended, wait.deadline + slack / 2);
        }
        EXPECT_EQ(prctl(PR_GET_TIMERSLACK), slack.count());
    }}.join();
}

TEST(LinuxClock, DetectsContentionFromRepeatedDelaysOnly) {
    pacing::CpuContentionDetector detector;
    const auto count_short_slices_after_delay = [&](int sleep_count) {
        detector.add_sample(3ms);
        int count = 0;
        for (int sleep = 0; sleep < sleep_count; ++sleep, detector.add_sample(20us))
            count += detector.is_contended() ? 1 : 0;
        return count;
    };
    EXPECT_EQ(count_short_slices_after_delay(100), 0);
    EXPECT_EQ(count_short_slices_after_delay(10), 0);
    EXPECT_EQ(count_short_slices_after_delay(2060), 2048);
    EXPECT_EQ(count_short_slices_after_delay(5000), 2048);
    EXPECT_EQ(count_short_slices_after_delay(100), 0);
}

// A timespec in the wrong layout loses its nanoseconds, so the sleep ends on the previous second.
TEST(LinuxClock, OneSleepReachesItsDeadline) {
    const auto clock = pacing::make_system_clock();
    for (int count = 0; count < 3; ++count) {
        const pacing::Time deadline = clock->now() + 2ms;
        clock->sleep_until(deadline);
        EXPECT_GE(clock->now(), deadline);
    }
}

TEST(LinuxClock, ADeadlineBeyond32BitSecondsDoesNotWrap) {
    const auto clock = pacing::make_system_clock();
    auto sleeper = std::async(std::launch::async, [&] {
        return clock->sleep_until(pacing::Time{std::chrono::seconds{1LL << 32}});
    });
    EXPECT_EQ(sleeper.wait_for(20ms), std::future_status::timeout);
    clock->wake();
    EXPECT_TRUE(sleeper.get());
}

TEST(LinuxClock, SignalsDoNotEndASleepEarly) {
    const auto previous_handler = std::signal(SIGALRM, [](int) {});
    const itimerval periodic{{0, 200}, {0, 200}};
    const itimerval disarmed{};
    setitimer(ITIMER_REAL, &periodic, nullptr);
    const auto clock = pacing::make_system_clock();
    const pacing::Time wake = clock->now() + 30ms;
    clock->sleep_until(wake);
    EXPECT_GE(clock->now(), wake);
    setitimer(ITIMER_REAL, &disarmed, nullptr);
    std::signal(SIGALRM, previous_handler);
}

}  // namespace
