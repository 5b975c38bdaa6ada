// Wayland's protocol. The decisions are in platform_wayland_feedback.cpp.
#include <poll.h>
#include <presentation-time.h>
#include <wayland-client.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "../pacing/posix_clock.hpp"
#include "platform.hpp"
#include "platform_wayland_feedback.hpp"

namespace display {
namespace {

using namespace std::chrono_literals;

class WaylandPlatform final : public Platform {
public:
    WaylandPlatform(const pacing_window& window, pacing::Clock& clock)
        : Platform{window},
          clock_{clock},
          display_{static_cast<wl_display*>(window.wayland_display)},
          queue_{wl_display_create_queue(display_)},
          surface_{make_queue_wrapper(static_cast<wl_surface*>(window.wayland_surface))} {
        static const wl_registry_listener registry_listener{
            [](void* self, wl_registry* registry, std::uint32_t name, const char* interface,
               std::uint32_t) {
                if (std::string_view{interface} == wp_presentation_interface.name)
                    static_cast<WaylandPlatform*>(self)->bind_presentation(registry, name);
            },
            [](void*, wl_registry*, std::uint32_t) {}};
        wl_display* const wrapper = make_queue_wrapper(display_);
        wl_registry* const registry = wl_display_get_registry(wrapper);
        wl_registry_add_listener(registry, &registry_listener, this);
        // The first round trip delivers the globals, and the second the presentation clock's id.
        for (int round_trip = 0; round_trip < 2; ++round_trip)
            wl_display_roundtrip_queue(display_, queue_);
        wl_registry_destroy(registry);
        wl_proxy_wrapper_destroy(wrapper);
    }

    ~WaylandPlatform() override {
        for (FeedbackRequest& request : requests_) request.destroy_feedback();
        if (callback_ != nullptr) wl_callback_destroy(callback_);
        if (presentation_ != nullptr) wp_presentation_destroy(presentation_);
        wl_proxy_wrapper_destroy(surface_);
        wl_event_queue_destroy(queue_);
    }

    pacing::Source get_feedback_source() const noexcept override {
        return presentation_ != nullptr ? feedback_.get_source() : pacing::Source::unknown;
    }

    void* get_wayland_output() const noexcept override { return output_; }
    double query_refresh_hz() noexcept override { return feedback_.get_refresh_hz(); }

    // The driver's vsync wait blocks indefinitely while the window is hidden, so swap_buffers()
    // waits for the frame callback with a timeout instead.
    void set_swap_interval(int interval) noexcept override {
        Platform::set_swap_interval(0);
        swap_interval_ = interval;
    }

    void swap_buffers(std::uint64_t swap_id) noexcept override {
        const Time earliest_time =
            get_earliest_commit_time(commit_time_, callback_time_, swap_interval_, refresh_hz_);
        while (clock_.now() < earliest_time) clock_.sleep_until(earliest_time);
        commit_time_ = clock_.now();
        request_feedback(swap_id);
        request_frame_callback();
        Platform::swap_buffers(swap_id);
        const Time deadline = clock_.now() + tunables::frame_callback_timeout;
        while (swap_interval_ != 0 && callback_ != nullptr && clock_.now() < deadline &&
               dispatch_events(deadline - clock_.now())) {
        }
    }

    // Acquiring the next back buffer early would delay a window resize by one frame.
    bool can_wait_for_back_buffer() const noexcept override { return false; }

    void poll_feedback(PresentTracker& tracker) noexcept override {
        dispatch_events(0ns);
        feedback_.report_to(tracker, clock_.now());
        refresh_hz_ = tracker.get_refresh_hz();
    }

    bool is_hidden() noexcept override {
        const auto is_overdue = [this] {
            return callback_ != nullptr &&
                   clock_.now() - callback_request_time_ >= tunables::frame_callback_timeout;
        };
        if (is_overdue()) dispatch_events(0ns);
        return is_overdue();
    }

private:
    struct FeedbackRequest {
        WaylandPlatform* owner = nullptr;
        struct wp_presentation_feedback* feedback = nullptr;
        std::uint64_t swap_id = 0;

        void destroy_feedback() noexcept {
            if (feedback != nullptr) wp_presentation_feedback_destroy(feedback);
            feedback = nullptr;
        }
    };

    // The window library and the driver dispatch their own queues, so these events need another.
    template <typename Proxy>
    Proxy* make_queue_wrapper(Proxy* proxy) noexcept {
        void* const wrapper = wl_proxy_create_wrapper(proxy);
        wl_proxy_set_queue(static_cast<wl_proxy*>(wrapper), queue_);
        return static_cast<Proxy*>(wrapper);
    }

    void bind_presentation(wl_registry* registry, std::uint32_t name) noexcept {
        static const wp_presentation_listener clock_listener{
            [](void* self, wp_presentation*, std::uint32_t id) {
                static_cast<WaylandPlatform*>(self)->clock_id_ = static_cast<clockid_t>(id);
            }};
        presentation_ = static_cast<wp_presentation*>(
            wl_registry_bind(registry, name, &wp_presentation_interface, 1));
        wp_presentation_add_listener(presentation_, &clock_listener, this);
    }

    // The compositor's clock may differ from clock_: Weston uses CLOCK_MONOTONIC_RAW.
    Time to_local_time(Duration compositor_time) const noexcept {
        timespec now{};
        clock_gettime(clock_id_, &now);
        return clock_.now() - (pacing::to_duration(now) - compositor_time);
    }

    void request_feedback(std::uint64_t swap_id) noexcept {
        using Feedback = struct wp_presentation_feedback;
        using Word = std::uint32_t;
        static const wp_presentation_feedback_listener feedback_listener{
            [](void* data, Feedback*, wl_output* output) {
                static_cast<FeedbackRequest*>(data)->owner->output_ = output;
            },
            [](void* data, Feedback*, Word seconds_high, Word seconds_low, Word ns, Word period_ns,
               Word, Word, Word flags) {
                FeedbackRequest& request = *static_cast<FeedbackRequest*>(data);
                const std::chrono::seconds seconds{std::int64_t{seconds_high} << 32 | seconds_low};
                WaylandPlatform& owner = *request.owner;
                owner.feedback_.add_event({request.swap_id,
                                           owner.to_local_time(seconds + Duration{ns}),
                                           Duration{period_ns}, owner.output_,
                                           (flags & WP_PRESENTATION_FEEDBACK_KIND_VSYNC) != 0,
                                           (flags & WP_PRESENTATION_FEEDBACK_KIND_HW_CLOCK) != 0});
                request.destroy_feedback();
            },
            // A discarded frame counts as dropped only once a later frame is presented.
            [](void* data, Feedback*) { static_cast<FeedbackRequest*>(data)->destroy_feedback(); }};
        if (presentation_ == nullptr) return;
        // Use a free slot, or else the oldest request. Round-robin would evict the frame awaiting
        // scanout, whose feedback arrives after that of the frames an uncapped loop discards.
        FeedbackRequest& request =
            *std::min_element(requests_.begin(), requests_.end(),
                              [](const FeedbackRequest& first, const FeedbackRequest& second) {
                                  return (first.feedback != nullptr ? first.swap_id : 0) <
                                         (second.feedback != nullptr ? second.swap_id : 0);
                              });
        request.destroy_feedback();
        request = {this, wp_presentation_feedback(presentation_, surface_), swap_id};
        wp_presentation_feedback_add_listener(request.feedback, &feedback_listener, &request);
    }

    void request_frame_callback() noexcept {
        static const wl_callback_listener callback_listener{
            [](void* self, wl_callback* callback, std::uint32_t) {
                wl_callback_destroy(callback);
                WaylandPlatform& platform = *static_cast<WaylandPlatform*>(self);
                platform.callback_ = nullptr;
                platform.callback_time_ = platform.clock_.now();
            }};
        dispatch_events(0ns);
        if (callback_ != nullptr) return;
        callback_ = wl_surface_frame(surface_);
        callback_request_time_ = clock_.now();
        wl_callback_add_listener(callback_, &callback_listener, this);
    }

    // Waits for events for up to `timeout`. Returns false if the connection is broken.
    bool dispatch_events(Duration timeout) noexcept {
        if (wl_display_prepare_read_queue(display_, queue_) == 0) {
            wl_display_flush(display_);
            pollfd socket{wl_display_get_fd(display_), POLLIN, 0};
            const auto wait_ms =
                std::chrono::ceil<std::chrono::milliseconds>(std::max(timeout, 0ns)).count();
            if (poll(&socket, 1, static_cast<int>(wait_ms)) > 0) {
                wl_display_read_events(display_);
            } else {
                wl_display_cancel_read(display_);
            }
        }
        return wl_display_dispatch_queue_pending(display_, queue_) >= 0;
    }

    pacing::Clock& clock_;
    wl_display* display_;
    wl_event_queue* queue_;
    wl_surface* surface_;
    wp_presentation* presentation_ = nullptr;
    clockid_t clock_id_ = CLOCK_MONOTONIC;
    std::array<FeedbackRequest, 128> requests_{};
    WaylandFeedback feedback_;
    wl_output* output_ = nullptr;
    std::optional<double> refresh_hz_;
    wl_callback* callback_ = nullptr;
    Time callback_request_time_;
    Time commit_time_;
    Time callback_time_;  // When the last frame callback arrived.
    int swap_interval_ = 0;
};

}  // namespace

std::unique_ptr<Platform> make_wayland_platform(const pacing_window& window, pacing::Clock& clock) {
    return std::make_unique<WaylandPlatform>(window, clock);
}

}  // namespace display
