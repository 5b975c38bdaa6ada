// A monitor, a driver and a GPU for Xvfb, which has none: measure::SimulatedPipeline behind the
// window library's and OpenGL's calls. Preload it into a GLFW or SDL program. It is a model, not a
// measurement of hardware.
//
//   STANDIN_HZ             the refresh rate, which the video mode gets truncated (60)
//   STANDIN_VRR_MIN_HZ     if not 0, variable refresh from this rate. Frames must stay in range (0)
//   STANDIN_QUEUE          1 for two buffers, 2 for three (1)
//   STANDIN_BLOCKS         where a full queue blocks: "swap", or "draw" for the next glClear (draw)
//   STANDIN_OML            0 hides GLX_OML_sync_control (1)
//   STANDIN_LEAD_MS        how long before a refresh a compositor needs the frame (0)
//   STANDIN_GPU_MS         each frame's GPU time. With 0, queries and fences are the driver's (0)
//   STANDIN_GPU_JITTER_MS  the GPU time is uniform within this of STANDIN_GPU_MS (0)
//   STANDIN_SWAP_COUNT     0 keeps OML's swap count at 0, as Zink does (1)
//   STANDIN_COMPOSITION    refreshes from a swap's completion to the logged display time (0)
//   STANDIN_LOG            gets a line for each frame: the input, swap and display times in
//                          seconds, and the refresh index
//
// A frame's GPU work is submitted by the first flush, finish, fence or swap after the event poll.
// Only the OpenGL functions that are loaded through the window library are intercepted.
#include "standin_monitor.hpp"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <fstream>
#include <iomanip>
#include <map>
#include <random>
#include <utility>
#include <vector>

#include "measure/simulated_pipeline.hpp"

namespace standin {
namespace {

using pacing::Duration;
using pacing::Time;
using CounterPointer = std::int64_t*;

constexpr unsigned gl_query_result_available = 0x8867;
constexpr unsigned gl_timestamp = 0x8E28;
constexpr unsigned gl_timeout_expired = 0x911B;
constexpr unsigned gl_condition_satisfied = 0x911C;

std::string get_option(const char* name, const char* default_value) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : default_value;
}

struct Driver {
    struct Frame {
        Time input_time;
        Time swap_time;
        Time display_time;
    };

    Driver() = default;
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    ~Driver() {
        if (frames.empty()) return;
        std::ofstream log{get_option("STANDIN_LOG", "/dev/null")};
        log << std::fixed << std::setprecision(7);
        for (const Frame& frame : frames) {
            const Time display_time = frame.display_time + composition_delay;
            for (const Time time : {frame.input_time, frame.swap_time, display_time})
                log << pacing::to_seconds(time - Time{}) << ' ';
            log << pipeline.get_grid().periods_in(display_time - Time{}) << '\n';
        }
    }

    measure::SimulatedPipeline make_pipeline() const {
        return {{.display = {.refresh_hz = refresh_hz,
                             .tearing = !has_vsync,
                             .queue_depth = std::stoi(get_option("STANDIN_QUEUE", "1")),
                             .min_refresh_hz = std::stod(get_option("STANDIN_VRR_MIN_HZ", "0"))},
                 .block_point = get_option("STANDIN_BLOCKS", "draw") == "swap"
                                    ? measure::BlockPoint::swap
                                    : measure::BlockPoint::draw,
                 .compositor_lead = pacing::from_ms(std::stod(get_option("STANDIN_LEAD_MS", "0")))},
                {}};
    }

    void block_until(Time time) const {
        while (clock->now() < time) clock->sleep_until(time);
    }

    // The last query before a flush follows the frame's work, and any others precede it.
    void flush() {
        const Time now = clock->now();
        Time start_time = std::max(now, pipeline.get_gpu_idle_time());
        if (!std::exchange(is_frame_submitted, true)) {
            const Duration gpu_time = pacing::from_ms(std::max(
                gpu_ms + gpu_jitter_ms * std::uniform_real_distribution{-1.0, 1.0}(rng), 0.0));
            start_time = pipeline.submit(now, gpu_time).start_time;
        }
        for (const unsigned query : unflushed_queries) {
            query_times[query] = query == unflushed_queries.back()
                                     ? std::max(now, pipeline.get_gpu_idle_time())
                                     : start_time;
        }
        unflushed_queries.clear();
    }

    // The OML counters of the refresh at or before `time`, and the swaps that are complete now.
    int read_counters(Time time, CounterPointer time_us, CounterPointer refresh_count,
                      CounterPointer swap_count) const {
        const pacing::Grid& grid = pipeline.get_grid();
        *refresh_count =
            static_cast<std::int64_t>(std::floor(grid.periods_in(time - Time{}) + 1e-6));
        Time refresh_time = grid.at(static_cast<double>(*refresh_count));
        if (pipeline.get_model().display.is_variable()) {
            *refresh_count = count_complete_swaps();
            refresh_time = *refresh_count > 0 ? frames[*refresh_count - 1].display_time : Time{};
        }
        *time_us = std::chrono::floor<std::chrono::microseconds>(refresh_time - Time{}).count();
        *swap_count = has_swap_count ? count_complete_swaps() : 0;
        return 1;
    }

    std::int64_t count_complete_swaps() const {
        return std::ranges::upper_bound(frames, clock->now(), {}, &Frame::display_time) -
               frames.begin();
    }

    std::unique_ptr<pacing::Clock> clock = pacing::make_system_clock();
    double refresh_hz = std::stod(get_option("STANDIN_HZ", "60"));
    double gpu_ms = std::stod(get_option("STANDIN_GPU_MS", "0"));
    double gpu_jitter_ms = std::stod(get_option("STANDIN_GPU_JITTER_MS", "0"));
    Duration composition_delay =
        pacing::from_seconds(std::stod(get_option("STANDIN_COMPOSITION", "0")) / refresh_hz);
    bool has_oml = get_option("STANDIN_OML", "1") != "0";
    bool has_swap_count = get_option("STANDIN_SWAP_COUNT", "1") != "0";
    bool has_vsync = false;
    measure::SimulatedPipeline pipeline = make_pipeline();
    std::mt19937 rng{7};

    Time input_time;
    bool is_frame_submitted = false;
    std::deque<Frame> frames;
    std::vector<unsigned> unflushed_queries;
    std::map<unsigned, Time> query_times;
} driver;

template <typename Lambda>
ProcAddress to_proc_address(Lambda lambda) {
    return reinterpret_cast<ProcAddress>(+lambda);
}

ProcAddress find_oml_function(std::string_view name) {
    if (name == "glXQueryExtensionsString") {
        return to_proc_address(
            [](void*, int) { return driver.has_oml ? "GLX_OML_sync_control" : ""; });
    }
    if (name == "glXGetMscRateOML") {
        return to_proc_address([](void*, long, std::int32_t* numerator, std::int32_t* denominator) {
            *denominator = 1000;
            *numerator = static_cast<std::int32_t>(std::lround(driver.refresh_hz * *denominator));
            return 1;
        });
    }
    if (name == "glXGetSyncValuesOML") {
        return to_proc_address([](void*, long, CounterPointer time_us, CounterPointer refresh_count,
                                  CounterPointer swap_count) {
            return driver.read_counters(driver.clock->now(), time_us, refresh_count, swap_count);
        });
    }
    if (name != "glXWaitForSbcOML") return nullptr;
    return to_proc_address([](void*, long, std::int64_t target_count, CounterPointer time_us,
                              CounterPointer refresh_count, CounterPointer swap_count) {
        if (driver.frames.empty() || !driver.has_swap_count)
            return driver.read_counters({}, time_us, refresh_count, swap_count);
        // A target of 0 is the newest swap.
        driver.block_until(target_count == 0 ? driver.frames.back().display_time
                                             : driver.frames.at(target_count - 1).display_time);
        const std::int64_t complete_count = driver.count_complete_swaps();
        driver.read_counters(driver.frames[complete_count - 1].display_time, time_us, refresh_count,
                             swap_count);
        *swap_count = complete_count;
        return 1;
    });
}

ProcAddress find_blocking_function(std::string_view name, ProcAddress real_address) {
    static void (*real_clear)(unsigned);
    static ProcAddress real_flush;
    static ProcAddress real_finish;
    if (name == "glClear") {
        real_clear = reinterpret_cast<decltype(real_clear)>(real_address);
        return to_proc_address([](unsigned mask) {
            driver.block_until(driver.pipeline.get_draw_return_time(driver.clock->now()));
            real_clear(mask);
        });
    }
    if (name == "glFlush") {
        real_flush = real_address;
        return to_proc_address([] {
            driver.flush();
            real_flush();
        });
    }
    if (name != "glFinish") return nullptr;
    real_finish = real_address;
    return to_proc_address([] {
        driver.flush();
        driver.block_until(driver.pipeline.get_gpu_idle_time());
        real_finish();
    });
}

template <typename Value>
void get_query_object(unsigned query, unsigned name, Value* value) {
    const bool is_flushed = !std::ranges::contains(driver.unflushed_queries, query);
    if (name == gl_query_result_available) {
        *value = is_flushed && driver.query_times[query] <= driver.clock->now() ? 1 : 0;
        return;
    }
    if (!is_flushed) driver.flush();
    driver.block_until(driver.query_times[query]);
    *value = static_cast<Value>(driver.query_times[query].time_since_epoch().count());
}

// Timestamp queries and fences that follow the modelled GPU.
ProcAddress find_gpu_function(std::string_view name, ProcAddress real_address) {
    static void (*real_get_integer64)(unsigned, std::int64_t*);
    if (name == "glQueryCounter") {
        return to_proc_address(
            [](unsigned query, unsigned) { driver.unflushed_queries.push_back(query); });
    }
    if (name == "glGetQueryObjectiv" || name == "glGetQueryObjectuiv")
        return to_proc_address(get_query_object<std::int32_t>);
    if (name == "glGetQueryObjecti64v" || name == "glGetQueryObjectui64v")
        return to_proc_address(get_query_object<std::int64_t>);
    if (name == "glGetInteger64v") {
        real_get_integer64 = reinterpret_cast<decltype(real_get_integer64)>(real_address);
        return to_proc_address([](unsigned parameter, std::int64_t* value) {
            if (parameter != gl_timestamp) return real_get_integer64(parameter, value);
            *value = driver.clock->now().time_since_epoch().count();
        });
    }
    if (name == "glFenceSync") {
        return to_proc_address([](unsigned, unsigned) {
            driver.flush();
            return new Time{driver.pipeline.get_gpu_idle_time()};
        });
    }
    if (name == "glDeleteSync") return to_proc_address([](const Time* fence) { delete fence; });
    if (name != "glClientWaitSync") return nullptr;
    return to_proc_address([](const Time* fence, unsigned, std::uint64_t timeout_ns) {
        const Duration timeout{std::min<std::uint64_t>(timeout_ns, 1'000'000'000'000)};
        driver.block_until(std::min(*fence, driver.clock->now() + timeout));
        return *fence <= driver.clock->now() ? gl_condition_satisfied : gl_timeout_expired;
    });
}

}  // namespace

void set_swap_interval(int interval) {
    if (std::exchange(driver.has_vsync, interval != 0) != (interval != 0))
        driver.pipeline = driver.make_pipeline();
}

void record_input() {
    driver.input_time = driver.clock->now();
    driver.is_frame_submitted = false;
}

void swap_buffers(const std::function<void()>& swap_real_buffers) {
    driver.block_until(driver.pipeline.get_draw_return_time(driver.clock->now()));
    driver.flush();
    const Time now = driver.clock->now();
    const auto result = driver.pipeline.present(now);
    // A change of the swap interval starts a new pipeline, whose frames follow the queued ones.
    const Time previous_time = driver.frames.empty() ? now : driver.frames.back().display_time;
    driver.frames.push_back(
        {driver.input_time, now, std::max(result.decision.display_time, previous_time)});
    swap_real_buffers();
    driver.block_until(result.swap_return_time);
}

int get_video_mode_hz() { return static_cast<int>(driver.refresh_hz); }
bool has_sync_control() { return driver.has_oml; }

ProcAddress intercept_function(const char* name, ProcAddress real_address) {
    for (const ProcAddress address :
         {find_blocking_function(name, real_address), find_oml_function(name),
          driver.gpu_ms > 0 ? find_gpu_function(name, real_address) : nullptr}) {
        if (address != nullptr) return address;
    }
    return real_address;
}

}  // namespace standin
