#pragma once

#include <stdexcept>
#include <thread>

#include "session/session.hpp"
#include "settings/lane_spec.hpp"
#include "support/fake_clock.hpp"

namespace support {

inline settings::Settings parse_settings(std::string_view spec,
                                         std::initializer_list<std::string_view> lanes = {}) {
    settings::Settings settings;
    settings::assign_values(spec, settings);
    for (const std::string_view lane : lanes)
        settings::add_lane(settings::parse_lane(lane, settings.pacing), settings);
    return settings;
}

// A session in a window that draws nothing, driven as the application drives it.
template <typename Clock>
struct TestWindow : loop::Surface {
    TestWindow(std::unique_ptr<Clock> window_clock, const settings::Settings& settings,
               const settings::SystemInfo& system, lanes::LaneOptions lane_options = {})
        : owned_clock{std::move(window_clock)},
          session{settings, system, clock, std::move(lane_options)} {
        session.apply_changes();
    }

    void read_input() override {}
    bool draw() override { return true; }
    bool swap(std::uint64_t, bool) override { return true; }

    void run_frame() {
        session.run_frame(*this);
        session.apply_changes();
    }

    // Captures load on real threads, so no frame runs until they have loaded. The timeout is in
    // real time, and only ends a test that would hang.
    template <typename Predicate>
    void run_until(Predicate is_done) {
        for (const auto deadline = std::chrono::steady_clock::now() + 30s; !is_done();) {
            if (std::chrono::steady_clock::now() > deadline)
                throw std::runtime_error{"run_until timed out after 30 s"};
            if (get_view().get_lanes() != nullptr &&
                get_lanes().get_phase() == lanes::LaneGroup::Phase::loading) {
                std::this_thread::yield();
                session.apply_changes();
            } else {
                run_frame();
            }
        }
    }

    std::optional<session::Command> execute_command(const session::Request& request) {
        const auto window_command = session.execute_command(request);
        session.apply_changes();
        return window_command;
    }

    std::optional<session::Command> press_key(std::string_view key) {
        return execute_command(session::make_key_request(key).value());
    }

    void set_settings(const settings::Settings& settings) {
        session.edit(settings);
        session.apply_changes();
    }

    void change_settings(std::string_view spec) {
        settings::Settings settings = session.get_settings();
        settings::assign_values(spec, settings);
        set_settings(settings);
    }

    void start_recording(const std::string& file) {
        execute_command({session::Command::start_recording, file});
    }
    void finish_recording() { session.release_recorder()->finish(); }

    const session::View& get_view() const { return session.get_view(); }
    const lanes::FrameStream& get_stream() const { return get_view().get_window_stream(); }
    const measure::Measurements& get_measurements() const {
        return get_stream().get_measurements();
    }
    measure::MetricSet get_metrics() const {
        return measure::MetricSet{get_measurements().get_metric_inputs(session.get_settings(),
                                                                       session.get_system_info())};
    }

    // These require open lanes.
    const lanes::LaneGroup& get_lanes() const { return *get_view().get_lanes(); }
    const lanes::FrameStream& get_lane(std::size_t index) const {
        return get_lanes().get_streams()[index];
    }
    std::int64_t get_lane_frame_count(std::size_t index) const {
        return get_lane(index).get_measurements().statistics.get_frame_count();
    }

    std::unique_ptr<Clock> owned_clock;
    Clock& clock = *owned_clock;
    session::Session session;
};

}  // namespace support
