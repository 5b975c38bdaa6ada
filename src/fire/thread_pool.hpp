#pragma once

#include <functional>
#include <memory>

namespace fire {

// The fewest threads that finish `task_count` equal tasks as soon as `thread_count` threads would.
// For example, 8 tasks take two rounds on 4 to 7 threads.
constexpr int get_useful_thread_count(int task_count, int thread_count) noexcept {
    if (task_count < 1 || thread_count < 1) return 1;
    const int round_count = (task_count + thread_count - 1) / thread_count;
    return (task_count + round_count - 1) / round_count;
}

// Worker threads for data-parallel loops. An idle worker blocks at once, and never busy-waits.
class ThreadPool {
public:
    // `thread_count` includes the calling thread, and is clamped to [1, max_thread_count].
    explicit ThreadPool(int thread_count);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    static constexpr int max_thread_count = 8;

    // Limits later loops to `thread_count` threads, and at least the calling one.
    void set_thread_limit(int thread_count) noexcept { thread_limit_ = thread_count; }

    // Calls `task` once for each index in [0, task_count), on at most `thread_count` threads, and
    // returns when all calls have. The tasks should be of equal cost. Does not allocate. Only one
    // thread may call it at a time.
    template <typename Task>
    void run_tasks(int task_count, int thread_count, const Task& task) noexcept {
        run_erased_tasks(task_count, thread_count, std::cref(task));
    }

private:
    struct Workers;

    void run_erased_tasks(int task_count, int thread_count,
                          const std::function<void(int)>& task) noexcept;

    int thread_count_;
    int thread_limit_ = max_thread_count;
    std::unique_ptr<Workers> workers_;
};

}  // namespace fire
