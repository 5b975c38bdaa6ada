#pragma once

#include <cstdint>

namespace support {

// The number of operator new calls on this thread so far.
std::int64_t get_allocation_count() noexcept;

}  // namespace support
