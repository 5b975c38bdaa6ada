#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

namespace base {

// A bounded single-producer, single-consumer queue. The lock is held only for one push or one
// buffer swap, so a slow consumer never blocks the producer. Items sent to a full queue are dropped
// and counted.
template <typename Item>
class Channel {
public:
    explicit Channel(std::size_t capacity) {
        sent_.reserve(capacity);
        received_.reserve(capacity);
    }

    void send(const Item& item) noexcept {
        const std::scoped_lock lock{mutex_};
        if (sent_.size() < sent_.capacity()) {
            sent_.push_back(item);
        } else {
            ++dropped_count_;
        }
    }

    // Returns the oldest item, or null if the queue is empty. The item remains queued until pop().
    const Item* peek() noexcept {
        if (read_index_ == received_.size()) {
            received_.clear();
            read_index_ = 0;
            const std::scoped_lock lock{mutex_};
            sent_.swap(received_);
        }
        return received_.empty() ? nullptr : &received_[read_index_];
    }

    void pop() noexcept { ++read_index_; }
    std::int64_t get_dropped_count() const noexcept { return dropped_count_; }

private:
    std::mutex mutex_;
    std::vector<Item> sent_;
    std::vector<Item> received_;
    std::size_t read_index_ = 0;
    std::atomic<std::int64_t> dropped_count_ = 0;
};

}  // namespace base
