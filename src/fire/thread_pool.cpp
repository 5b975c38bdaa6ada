#include "fire/thread_pool.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <exception>  // Asio 1.22 needs it with libc++, and does not include it.
#include <memory_resource>

#include <asio/post.hpp>
#include <asio/thread_pool.hpp>

namespace fire {
namespace {

// Asio allocates a queued handler with the handler's own allocator, and frees it before the call.
template <typename Function>
struct ArenaHandler : Function {
    using allocator_type = std::pmr::polymorphic_allocator<std::byte>;

    allocator_type get_allocator() const noexcept { return arena; }

    std::pmr::memory_resource* arena;
};

}  // namespace

struct ThreadPool::Workers {
    explicit Workers(int count) : pool(count) {}

    std::atomic<int> running_count;
    asio::thread_pool pool;
};

ThreadPool::ThreadPool(int thread_count)
    : thread_count_{std::clamp(thread_count, 1, max_thread_count)},
      workers_{std::make_unique<Workers>(thread_count_ - 1)} {}

ThreadPool::~ThreadPool() = default;

// NOLINTNEXTLINE(bugprone-exception-escape): the arena holds every handler, so post() cannot fail.
void ThreadPool::run_erased_tasks(int task_count, int thread_count,
                                  const std::function<void(int)>& task) noexcept {
    std::atomic<int> next_index = 0;
    const auto run_remaining_tasks = [&] {
        for (int index = next_index++; index < task_count; index = next_index++) task(index);
    };
    // The count outlives this call, because a worker notifies it after the last decrement.
    const auto run_worker = [&run_remaining_tasks, &running_count = workers_->running_count] {
        run_remaining_tasks();
        if (--running_count == 0) running_count.notify_one();
    };
    std::array<std::byte, std::size_t{256} * max_thread_count> storage;
    std::pmr::monotonic_buffer_resource arena{storage.data(), storage.size()};
    const int worker_count =
        get_useful_thread_count(task_count,
                                std::min({thread_count, thread_count_, thread_limit_})) -
        1;
    workers_->running_count = worker_count;
    for (int worker = 0; worker < worker_count; ++worker)
        asio::post(workers_->pool, ArenaHandler{run_worker, &arena});
    run_remaining_tasks();
    while (const int count = workers_->running_count) workers_->running_count.wait(count);
}

}  // namespace fire
