#pragma once

#include <cstddef>
#include <vector>

namespace pacing {

// A ring buffer that overwrites its oldest item, which has index 0. Only construction allocates,
// and memory is not touched until it is used.
template <typename Item>
class Ring {
public:
    explicit Ring(std::size_t capacity) : capacity_{capacity} { items_.reserve(capacity); }

    void push(const Item& item) noexcept {
        const std::size_t slot = wrap_index(oldest_slot_ + size_);
        if (slot == items_.size()) {
            items_.push_back(item);
        } else {
            items_[slot] = item;
        }
        if (size_ < capacity_) {
            ++size_;
        } else {
            oldest_slot_ = wrap_index(oldest_slot_ + 1);
        }
    }

    Item pop_oldest() noexcept {
        const Item item = items_[oldest_slot_];
        oldest_slot_ = --size_ == 0 ? 0 : wrap_index(oldest_slot_ + 1);
        return item;
    }

    void clear() noexcept { size_ = oldest_slot_ = 0; }
    bool empty() const noexcept { return size_ == 0; }
    std::size_t size() const noexcept { return size_; }
    const Item& operator[](std::size_t index) const noexcept {
        return items_[wrap_index(oldest_slot_ + index)];
    }
    Item& operator[](std::size_t index) noexcept {
        return items_[wrap_index(oldest_slot_ + index)];
    }
    const Item& back() const noexcept { return (*this)[size_ - 1]; }
    Item& back() noexcept { return (*this)[size_ - 1]; }

    // The index of the first item whose `member` exceeds `key`. Items must be sorted by `member`.
    template <typename Key, typename Owner>
    std::size_t upper_bound(Key key, Key Owner::* member) const noexcept {
        std::size_t low = 0;
        for (std::size_t high = size_; low < high;) {
            const std::size_t middle = (low + high) / 2;
            if ((*this)[middle].*member > key) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

private:
    std::size_t wrap_index(std::size_t index) const noexcept {
        return index < capacity_ ? index : index - capacity_;
    }

    std::vector<Item> items_;
    std::size_t capacity_;
    std::size_t oldest_slot_ = 0;
    std::size_t size_ = 0;
};

}  // namespace pacing
