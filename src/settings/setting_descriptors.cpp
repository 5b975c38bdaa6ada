#include "settings/setting_descriptors.hpp"

#include <utility>

namespace settings {
namespace {

// Follows a path of members from Settings.
template <auto... Members>
Field get_member(Settings& settings) {
    return &(settings.*....*Members);
}

// The same for an enumeration. Each entry of `Table` has a value and a name.
template <const auto& Table, auto... Members>
Field get_choice(Settings& settings) {
    static constexpr auto names = [] {
        std::array<std::string_view, Table.size()> all;
        for (std::size_t index = 0; index < all.size(); ++index) all[index] = Table[index].name;
        return all;
    }();
    std::size_t index = 0;
    while (index + 1 < Table.size() && Table[index].value != (settings.*....*Members)) ++index;
    return Choice{names, index, [](Settings& edited, std::size_t selected_index) {
                      (edited.*....*Members) = Table[selected_index].value;
                  }};
}

template <typename Value>
struct NamedValue {
    Value value;
    const char* name;
};

using fire::ColourSettings;
using fire::GlowSettings;
using fire::Palette;
using fire::ParticleSettings;
using pacing::Deadlines;
using pacing::Stepping;
using Id = SettingId;
using P = PacingSettings;
using S = Settings;

constexpr auto vsync_modes = std::to_array<NamedValue<Vsync>>(
    {{Vsync::off, "off"}, {Vsync::on, "on"}, {Vsync::adaptive, "adaptive"}});
constexpr auto wait_points =
    std::to_array<NamedValue<WaitAt>>({{WaitAt::start, "start"},
                                       {WaitAt::present, "present"},
                                       {WaitAt::just_in_time, "just-in-time"}});
constexpr auto deadline_rules =
    std::to_array<NamedValue<Deadlines>>({{Deadlines::absolute, "absolute"},
                                          {Deadlines::relative, "relative"},
                                          {Deadlines::catch_up, "catch-up"}});
constexpr auto gpu_sync_modes = std::to_array<NamedValue<GpuSync>>(
    {{GpuSync::automatic, "auto"}, {GpuSync::finish, "finish"}, {GpuSync::none, "none"}});
constexpr auto timesteps =
    std::to_array<NamedValue<Stepping>>({{Stepping::per_frame, "per-frame"},
                                         {Stepping::variable, "variable"},
                                         {Stepping::smoothed, "smoothed"},
                                         {Stepping::fixed, "fixed"},
                                         {Stepping::interpolated, "interpolated"}});
constexpr auto coarse_timers =
    std::to_array<NamedValue<CoarseTimer>>({{CoarseTimer::off, "off"},
                                            {CoarseTimer::millisecond, "1"},
                                            {CoarseTimer::windows_default, "15.6"}});
constexpr auto palettes = std::to_array<NamedValue<Palette>>({{Palette::automatic, "auto"},
                                                              {Palette::heat, "heat"},
                                                              {Palette::cycle, "cycle"},
                                                              {Palette::gas, "gas"},
                                                              {Palette::copper, "copper"}});
constexpr auto interval_types =
    std::to_array<NamedValue<IntervalType>>({{IntervalType::swaps, "swaps"},
                                             {IntervalType::starts, "starts"},
                                             {IntervalType::displayed, "shown"}});
constexpr auto lane_executions =
    std::to_array<NamedValue<LaneExecution>>({{LaneExecution::automatic, "auto"},
                                              {LaneExecution::live, "live"},
                                              {LaneExecution::sequential, "alone"}});
constexpr auto lane_views = std::to_array<NamedValue<LaneView>>({{LaneView::fire, "fire"},
                                                                 {LaneView::race, "race"},
                                                                 {LaneView::motion, "motion"},
                                                                 {LaneView::pointer, "pointer"},
                                                                 {LaneView::wall, "wall"},
                                                                 {LaneView::count, "count"}});
constexpr auto details = std::to_array<NamedValue<Detail>>(
    {{Detail::automatic, "auto"}, {Detail::low, "low"}, {Detail::full, "full"}});
constexpr auto render_stages =
    std::to_array<NamedValue<RenderStage>>({{RenderStage::final_image, "final"},
                                            {RenderStage::particles, "particles"},
                                            {RenderStage::trail, "trail"},
                                            {RenderStage::all, "all"}});
constexpr auto faults = std::to_array<NamedValue<Fault>>({{Fault::jitter, "jitter"},
                                                          {Fault::hitches, "hitches"},
                                                          {Fault::uneven_cap, "uneven-cap"},
                                                          {Fault::input_lag, "input-lag"}});
constexpr auto themes =
    std::to_array<NamedValue<Theme>>({{Theme::dark, "dark"},
                                      {Theme::contrast_dark, "contrast-dark"},
                                      {Theme::contrast_light, "contrast-light"}});

// clang-format off
constexpr auto descriptors = std::to_array<SettingDescriptor>({
    {Id::fps, "fps", "Target", Group::pacing, Scope::per_lane,
     get_member<&S::pacing, &P::target>,
     "The target in frames per second, the display's refresh rate over any whole divisor, or the cap that keeps variable refresh in range. auto takes the highest refresh divisor that the load sustains, or with model-vrr the highest steady cap.", 1, 10000},
    {Id::limiter, "limiter", "Limiter", Group::pacing, Scope::per_lane,
     get_choice<pacing::modes, &S::pacing, &P::limiter>,
     "How the loop waits for its next frame."},
    {Id::vsync, "vsync", "Vsync", Group::pacing, Scope::recorded,
     get_choice<vsync_modes, &S::vsync>,
     "Asks the driver to hold each swap for the display's next refresh; on by default with lanes."},
    {Id::wait_at, "wait-at", "Wait at", Group::pacing, Scope::per_lane,
     get_choice<wait_points, &S::pacing, &P::wait_at>,
     "Waits before input, before the swap, or at both so that input is read as late as possible. In place of just-in-time, delay waits at start and hybrid at present."},
    {Id::deadlines, "deadlines", "Deadlines", Group::pacing, Scope::per_lane,
     get_choice<deadline_rules, &S::pacing, &P::deadlines>,
     "For sleep, spin and precise: a fixed schedule, one period after the last frame, or a burst of frames after every stall."},
    {Id::gpu_sync, "gpu-sync", "GPU sync", Group::pacing, Scope::per_lane,
     get_choice<gpu_sync_modes, &S::pacing, &P::gpu_sync>,
     "With auto, sleep, spin and precise keep the GPU's queue empty. finish waits for the GPU in every frame, and none leaves the queue to the driver."},
    {Id::margin_ms, "margin-ms", "Hybrid margin", Group::pacing, Scope::per_lane,
     get_member<&S::pacing, &P::margin_ms>,
     "How long before the deadline the hybrid limiter stops sleeping and busy-waits.", 0, 20},

    {Id::sweep_fps, "sweep-fps", "Sweep to", Group::pacing, Scope::per_lane,
     get_member<&S::pacing, &P::sweep_fps>,
     "Moves the target to this rate and back every 20 seconds; 0 for no sweep.", 0, 10000},

    {Id::timestep, "timestep", "Timestep", Group::timestep, Scope::per_lane,
     get_choice<timesteps, &S::pacing, &P::timestep>,
     "How the time between frames becomes simulation steps."},
    {Id::tick_hz, "tick-hz", "Tick rate", Group::timestep, Scope::per_lane,
     get_member<&S::pacing, &P::tick_hz>,
     "Steps per simulated second with per-frame, fixed and interpolated.", 5, 1000},
    {Id::max_step_ms, "max-step-ms", "Maximum step", Group::timestep, Scope::per_lane,
     get_member<&S::pacing, &P::max_step_ms>,
     "The maximum time that one frame simulates, but at least two target periods.", 10, 10000},

    {Id::load_ms, "load-ms", "CPU load", Group::fault_injection, Scope::per_lane,
     get_member<&S::pacing, &P::load_ms>,
     "CPU work added to every frame.", 0, 1000},
    {Id::jitter_ms, "jitter-ms", "Jitter", Group::fault_injection, Scope::per_lane,
     get_member<&S::pacing, &P::jitter_ms>,
     "Varies each frame's CPU load by up to this much either way, from the seed.", 0, 1000},
    {Id::gpu_load_ms, "gpu-load-ms", "GPU load", Group::fault_injection, Scope::per_lane,
     get_member<&S::pacing, &P::gpu_load_ms>,
     "GPU work added to every frame: shader work in the single view, and modelled in a lane.", 0, 200},
    {Id::tick_load_ms, "tick-load-ms", "Tick load", Group::fault_injection, Scope::per_lane,
     get_member<&S::pacing, &P::tick_load_ms>,
     "CPU work added for each tick period that a frame simulates, up to 5 s a frame. Above the tick period, it causes the spiral of death.", 0, 200},
    {Id::hitch_ms, "hitch-ms", "Hitch length", Group::fault_injection, Scope::per_lane,
     get_member<&S::pacing, &P::hitch_ms>,
     "How long a hitch stalls its frame.", 1, 5000},
    {Id::hitch_every_s, "hitch-every-s", "Hitch every", Group::fault_injection, Scope::per_lane,
     get_member<&S::pacing, &P::hitch_every_s>,
     "Seconds between automatic hitches; 0 for none.", 0, 60},
    {Id::input_lag_ms, "input-lag-ms", "Input lag", Group::fault_injection, Scope::per_lane,
     get_member<&S::pacing, &P::input_lag_ms>,
     "Emulates input that is already this old when a frame reads it.", 0, 500},
    {Id::coarse_timer, "coarse-timer", "Emulated timer", Group::fault_injection, Scope::per_lane,
     get_choice<coarse_timers, &S::pacing, &P::coarse_timer>,
     "Emulates a system whose sleeps end only on a tick of this many milliseconds."},

    {Id::lane_view, "lane-view", "View", Group::rendering, Scope::recorded,
     get_choice<lane_views, &S::lane_view>,
     "What the frames draw: the fire, a race, a scrolling scene, a ring at the mouse, a player at a wall, or their own count."},
    {Id::motion_speed, "motion-speed", "Scroll speed", Group::rendering, Scope::cosmetic,
     get_member<&S::motion_speed>,
     "Widths of the motion view that its scene scrolls in a second.", 0.05, 3},
    {Id::scene, "scene", "Scene", Group::rendering, Scope::recorded,
     get_choice<fire::scenes, &S::particles, &ParticleSettings::scene>,
     "A rising flame, or the classic colour-cycling burst."},
    {Id::particles, "particles", "Particles", Group::rendering, Scope::recorded,
     get_member<&S::particles, &ParticleSettings::particle_count>,
     "How many particles the CPU moves and uploads each frame.", 1, 4'000'000},
    {Id::speed, "speed", "Speed", Group::rendering, Scope::timing,
     get_member<&S::particles, &ParticleSettings::speed>,
     "The particles' simulation speed, as a multiple of normal.", 0.1, 3},
    {Id::curl, "curl", "Curl", Group::rendering, Scope::timing,
     get_member<&S::particles, &ParticleSettings::curl_rad_s>,
     "Radians a second that the burst's particles turn; a crosswind for the flame.", -3, 3},
    {Id::trail, "trail", "Trail", Group::rendering, Scope::timing,
     get_member<&S::glow, &GlowSettings::trail>,
     "How long trails last, as a multiple of the scene's normal length.", 0.1, 10},
    {Id::blur, "blur", "Blur", Group::rendering, Scope::recorded,
     get_member<&S::glow, &GlowSettings::blur>,
     "How fast the box blur spreads trails; 0 shows bare points.", 0, 8},
    {Id::palette, "palette", "Palette", Group::rendering, Scope::cosmetic,
     get_choice<palettes, &S::colour, &ColourSettings::palette>,
     "The colours; auto is heat for the flame and cycle for the burst."},
    {Id::red_speed, "red-speed", "Red speed", Group::rendering, Scope::cosmetic,
     get_member<&S::colour, &ColourSettings::red_rad_s>,
     "Radians a second of red's sine in the cycle palette.", 0, 2},
    {Id::green_speed, "green-speed", "Green speed", Group::rendering, Scope::cosmetic,
     get_member<&S::colour, &ColourSettings::green_rad_s>,
     "Radians a second of green's sine in the cycle palette.", 0, 2},
    {Id::blue_speed, "blue-speed", "Blue speed", Group::rendering, Scope::cosmetic,
     get_member<&S::colour, &ColourSettings::blue_rad_s>,
     "Radians a second of blue's sine in the cycle palette.", 0, 2},
    {Id::seed, "seed", "Seed", Group::rendering, Scope::recorded,
     get_member<&S::particles, &ParticleSettings::seed>,
     "Seeds the particles and the jitter.", 0, 4'294'967'295},
    {Id::render_stage, "render-stage", "Stage", Group::rendering, Scope::timing,
     get_choice<render_stages, &S::render_stage>,
     "What the fire view shows: the final image, the bare particles from the vertex buffer, the trail buffer that the box blur writes, or all stages together."},
    {Id::marker, "marker", "Marker", Group::rendering, Scope::cosmetic,
     get_member<&S::marker>,
     "Shows a hard-edged bar at constant speed, since fire alone hides judder."},

    {Id::graph, "graph", "Graph", Group::graph, Scope::cosmetic,
     get_choice<graphs, &S::graph>,
     "What the graph plots."},
    {Id::measure, "measure", "Measure", Group::graph, Scope::cosmetic,
     get_choice<interval_types, &S::interval_type>,
     "Measures frame time from swap to swap, from start to start, or between displayed frames."},
    {Id::graph_seconds, "graph-seconds", "Time span", Group::graph, Scope::cosmetic,
     get_member<&S::graph_seconds>,
     "How many seconds the graph shows.", 0.25, 120},
    {Id::graph_zoom, "graph-zoom", "Zoom", Group::graph, Scope::cosmetic,
     get_member<&S::graph_zoom>,
     "Magnifies the graph around the target; frames off the scale are flagged at its edge.", 1, 10000},

    {Id::lane_run, "lane-run", "Run lanes", Group::lanes, Scope::timing,
     get_choice<lane_executions, &S::lane_execution>,
     "Runs lanes at once, or records each alone and replays them; auto decides by the cores."},
    
    {Id::slow_motion, "slow-motion", "Slow motion", Group::lanes, Scope::cosmetic,
     get_member<&S::slow_motion>,
     "How many times slower the slow-motion replay runs.", 1, 20},

    {Id::fault, "fault", "Fault", Group::blind_test, Scope::cosmetic,
     get_choice<faults, &S::fault>,
     "What is wrong with one lane of the blind test."},
    {Id::fault_percent, "fault-percent", "Strength", Group::blind_test, Scope::cosmetic,
     get_member<&S::fault_percent>,
     "At 100: jitter of a whole period, a 120 ms hitch, a cap a third below the refresh rate, or 100 ms of input latency.",
     10, 100},

    {Id::size, "size", "Window size", Group::window, Scope::recorded,
     get_member<&S::window, &WindowSettings::size>,
     "The window's width and height. The default grows with the desktop's scale.", 1, 16384},
    {Id::fullscreen, "fullscreen", "Fullscreen", Group::window, Scope::recorded,
     get_member<&S::window, &WindowSettings::fullscreen>,
     "Fills the monitor."},
    {Id::monitor, "monitor", "Monitor", Group::window, Scope::timing,
     get_member<&S::window, &WindowSettings::monitor>,
     "The monitor to fill, counted from 1; 0, or one that is missing, selects the window's own.", 0, 16},
    {Id::presenter, "presenter", "Presenter mode", Group::window, Scope::timing,
     get_member<&S::window, &WindowSettings::presenter>,
     "Fullscreen and high contrast, with large metrics and a large graph."},
    {Id::theme, "theme", "Theme", Group::window, Scope::cosmetic,
     get_choice<themes, &S::window, &WindowSettings::theme>,
     "The colours of text and graphs."},
    {Id::detail, "detail", "Detail", Group::window, Scope::recorded,
     get_choice<details, &S::window, &WindowSettings::detail>,
     "Draws the fire at the window's resolution, or small and soft. auto takes the highest render scale at which the GPU needs at most a quarter of a refresh period."},
    {Id::text_scale, "text-scale", "Text scale", Group::window, Scope::timing,
     get_member<&S::window, &WindowSettings::text_scale>,
     "Enlarges text, as far as it still fits the window.", 0.7, 2},
    {Id::panel, "panel", "Panel", Group::window, Scope::recorded,
     get_member<&S::panel>,
     "Shows the tuning panel."},

    {Id::model_hz, "model-hz", "Model refresh", Group::model, Scope::per_lane,
     get_member<&S::pacing, &P::model, &ModelSettings::hz>,
     "Presents frames to a simulated display of this refresh rate. With 0, the real display is used, or its rate if it gives no feedback.", 0, 1000},
    {Id::model_tearing, "model-tearing", "Model tearing", Group::model, Scope::per_lane,
     get_member<&S::pacing, &P::model, &ModelSettings::tearing>,
     "Simulates a display that changes frames in mid-scan, as with no vsync or compositor."},
    {Id::model_queue, "model-queue", "Model queue", Group::model, Scope::per_lane,
     get_member<&S::pacing, &P::model, &ModelSettings::queue_depth>,
     "The simulated swap chain's queue depth: 1 is vsync (FIFO) with two buffers, 2 with three, and 0 is mailbox.", 0, 3},
    {Id::model_vrr, "model-vrr", "Model VRR from", Group::model, Scope::per_lane,
     get_member<&S::pacing, &P::model, &ModelSettings::vrr_hz>,
     "The minimum rate of a variable-refresh display, at most model-hz, which is its maximum; 0 for a fixed rate.", 0, 1000},
});
// clang-format on

static_assert(std::ranges::all_of(descriptors, [](const SettingDescriptor& descriptor) {
    return &descriptor == &descriptors[std::to_underlying(descriptor.id)];
}));

}  // namespace

std::span<const SettingDescriptor> get_setting_descriptors() noexcept { return descriptors; }

const SettingDescriptor& get_setting(SettingId id) noexcept {
    return descriptors[std::to_underlying(id)];
}

const SettingDescriptor* find_setting(std::string_view name) noexcept {
    const auto found = std::ranges::find_if(descriptors, [&](const SettingDescriptor& descriptor) {
        return base::equals_ignore_case(descriptor.name, name);
    });
    return found == descriptors.end() ? nullptr : &*found;
}

const char* get_group_title(Group group) noexcept {
    constexpr std::array titles{"Pacing",     "Timestep", "Simulated load",
                                "Rendering",  "Graph",    "Lanes",
                                "Blind test", "Window",   "Simulated display"};
    return titles[std::to_underlying(group)];
}

}  // namespace settings
