#pragma once

#include <array>

#include "tunables.hpp"

namespace pacing {

// One entry for each recent frame, indexed by Tick::frame.
template <typename Entry>
class FrameTable {
public:
    Entry& insert(std::uint64_t frame, const Entry& entry) noexcept {
        Slot& slot = slots_[static_cast<std::size_t>(frame % slots_.size())];
        slot = {frame, entry};
        return slot.entry;
    }

    // Returns null if `frame` was never inserted, or has been overwritten.
    const Entry* find(std::uint64_t frame) const noexcept {
        const Slot& slot = slots_[static_cast<std::size_t>(frame % slots_.size())];
        return frame != 0 && slot.frame == frame ? &slot.entry : nullptr;
    }
    Entry* find(std::uint64_t frame) noexcept {
        return const_cast<Entry*>(static_cast<const FrameTable&>(*this).find(frame));
    }

private:
    struct Slot {
        std::uint64_t frame = 0;
        Entry entry;
    };

    std::array<Slot, tunables::max_frames_in_flight> slots_{};
};

}  // namespace pacing
