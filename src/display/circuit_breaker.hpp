#pragma once

#include "../pacing/backoff.hpp"
#include "tunables.hpp"

namespace display {

// Disables a mechanism when it fails, and re-enables it after consecutive confirmations. The
// required count backs off with each failure.
class CircuitBreaker {
public:
    bool is_enabled() const noexcept { return state_ == State::enabled; }

    void trip() noexcept {
        state_ = State::disabled;
        reset_confirmations();
    }

    void reset_confirmations() noexcept { confirmation_count_ = 0; }

    void record_confirmation() noexcept {
        if (is_enabled() || ++confirmation_count_ < required_count_.get_value()) return;
        state_ = State::enabled;
        required_count_.increase();
    }

private:
    enum class State : std::uint8_t { enabled, disabled };

    State state_ = State::enabled;
    int confirmation_count_ = 0;
    pacing::Backoff<int> required_count_{tunables::initial_confirmation_count,
                                         tunables::max_confirmation_count,
                                         tunables::backoff_factor};
};

}  // namespace display
