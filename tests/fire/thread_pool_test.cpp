#include "fire/thread_pool.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <latch>
#include <thread>
#include <vector>

#include "fire/particle_system.hpp"

namespace {

TEST(ThreadPool, RunsEachTaskOnce) {
    for (const int thread_count : {0, 1, 3, 100}) {
        fire::ThreadPool pool{thread_count};
        for (int task_count = 0; task_count < 40; ++task_count) {
            std::vector<int> call_counts(task_count);
            pool.run_tasks(task_count, thread_count, [&](int index) { ++call_counts[index]; });
            ASSERT_EQ(std::ranges::count(call_counts, 1), task_count);
        }
    }
}

TEST(ThreadPool, UsesOnlyThreadsThatReduceTheRoundCount) {
    const std::vector expected_counts{1, 1, 2, 3, 4, 4, 4, 4, 8, 8};
    for (int thread_count = 0; thread_count < 10; ++thread_count)
        EXPECT_EQ(fire::get_useful_thread_count(8, thread_count), expected_counts[thread_count]);
}

TEST(ThreadPool, RunsTasksConcurrently) {
    fire::ThreadPool pool{3};
    std::latch all_running{3};
    std::vector<std::thread::id> thread_ids(3);
    pool.run_tasks(3, 3, [&](int index) {
        all_running.arrive_and_wait();
        thread_ids[index] = std::this_thread::get_id();
    });
    EXPECT_EQ(std::ranges::count(thread_ids, std::this_thread::get_id()), 1);
}

TEST(ThreadPool, StaysOnTheCallingThreadWithoutAFreeCore) {
    fire::ThreadPool pool{4};
    for (const int thread_limit : {1, -2}) {
        pool.set_thread_limit(thread_limit);
        std::vector<std::thread::id> thread_ids(1000);
        pool.run_tasks(1000, 4, [&](int index) { thread_ids[index] = std::this_thread::get_id(); });
        EXPECT_EQ(std::ranges::count(thread_ids, std::this_thread::get_id()), 1000);
    }
}

TEST(ThreadPool, ParticleStepIsBitIdenticalOnAnyThreadCount) {
    constexpr int particle_count = 450'001;
    fire::ThreadPool pool{3};
    fire::ParticleSystem expected{{.particle_count = particle_count}};
    fire::ParticleSystem actual = expected;
    std::vector<std::uint32_t> expected_positions(particle_count);
    std::vector<std::uint32_t> actual_positions(particle_count);
    expected.step(std::chrono::milliseconds{100});
    expected.pack_positions(expected_positions);
    actual.step(std::chrono::milliseconds{100}, {actual_positions, &pool});
    EXPECT_TRUE(actual_positions == expected_positions);
    EXPECT_TRUE(std::ranges::equal(std::as_bytes(actual.data()), std::as_bytes(expected.data())));
}

}  // namespace
