#pragma once

#include <stdexcept>

namespace base {

// Invalid user input. The message is one line that names the cause.
struct InputError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace base
