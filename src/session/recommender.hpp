#pragma once

#include <future>
#include <thread>

#include "session/view.hpp"
#include "tune/tuning.hpp"

namespace session {

// One press of Recommend. It waits for a stream's load, and then tunes it on a background thread.
class Recommender {
public:
    struct Result {
        settings::Settings settings;
        std::string message;
    };

    // `stream_index` is into View::get_streams().
    Recommender(const View& view, std::size_t stream_index, Time now)
        : settings_{view.get_settings()}, stream_index_{stream_index}, start_time_{now} {}

    std::size_t get_stream_index() const noexcept { return stream_index_; }
    // Whether the thread may be competing with the window's for a core.
    bool is_running() const noexcept { return future_.valid(); }
    // Whether the settings have changed so that the result would no longer apply.
    bool is_outdated(const View& view) const noexcept;
    // Call between frames, with the same view. It does not block. `view_excess` is the window's
    // LoggedLoad::get_excess().
    std::optional<Result> poll_result(const View& view, Time now,
                                      const settings::FrameCost& view_excess);

private:
    struct Choice {
        settings::PacingSettings pacing;
        std::string message;
    };

    bool is_display_simulated() const noexcept;
    void start_if_ready(const View& view, Time now, const settings::FrameCost& view_excess);

    settings::Settings settings_;
    std::size_t stream_index_;
    Time start_time_;
    std::future<Choice> future_;
    std::jthread thread_;
};

}  // namespace session
