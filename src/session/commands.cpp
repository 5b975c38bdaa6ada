#include "session/commands.hpp"

#include "base/text.hpp"

namespace session {
namespace {

using enum Command;
using Id = settings::SettingId;

constexpr auto hotkeys = std::to_array<Hotkey>({
    {"Up", "Up", raise_target, "Raise the target"},
    {"Down", "Down", lower_target, "Lower the target"},
    {"[ ]", "[, ]", nudge_target, "Lower or raise it by 1 fps"},
    {"e", "E", sweep, "Sweep the target, or stop"},
    {"m", "M", cycle_setting, "Next limiter", Id::limiter},
    {"v", "V", cycle_setting, "Next vsync mode", Id::vsync},
    {"w", "W", cycle_setting, "Next wait point", Id::wait_at},
    {"t", "T", cycle_setting, "Next timestep", Id::timestep},
    {"o", "O", next_display, "Next simulated display"},
    {"i", "I", cycle_setting, "Next view", Id::lane_view},
    {"h", "H", hitch, "Stall one frame"},
    {"c", "C", compare, "Compare all limiters"},
    {"r", "R", reset, "Reset the settings"},
    {"g", "G", cycle_setting, "Next graph", Id::graph},
    {"f", "F", freeze, "Freeze graphs and metrics"},
    {"p", "P", pin, "Pin this run, or unpin"},
    {"l", "L", lanes, "Open or close lanes"},
    {"s", "S", slow_motion, "Replay lanes in slow motion"},
    {"Space", "Space", pause, "Pause the fire"},
    {".", ".", single_step, "Step one frame"},
    {"n", "N", cycle_setting, "Next scene", Id::scene},
    {"u", "U", cycle_setting, "Next render stage", Id::render_stage},
    {"k", "K", cycle_setting, "Show or hide the marker", Id::marker},
    {"Tab", "Tab", cycle_setting, "Show or hide the panel", Id::panel},
    {"1 2 3 4 5 6 7 8 9", "1 to 9", lesson, "Start a lesson"},
    {"0", "0", lesson_menu, "List all the lessons"},
    {"PageDown", "PgDn", next, "Reveal the answer, then go on"},
    {"PageUp", "PgUp", previous, "Go back a step"},
    {"Right", "Right", right, "Go on, vote B, or choose the next lane"},
    {"Left", "Left", left, "Go back, vote A, or the lane before"},
    {"b", "B", blind_test, "Start a blind test"},
    {"x", "X", cycle_setting, "Next fault for the blind test", Id::fault},
    {"F5", "F5", presenter, "Presenter mode"},
    {"F11", "F11", cycle_setting, "Fullscreen", Id::fullscreen},
    {"+ =", "+", larger_text, "Larger text"},
    {"-", "-", smaller_text, "Smaller text"},
    {"d", "D", cycle_setting, "Next theme", Id::theme},
    {"F3", "F3", file_list, "Open a capture, preset or lesson"},
    {"F9", "F9", chart, "Save a chart"},
    {"F12", "F12", screenshot, "Save a screenshot"},
    {"? F1", "?, F1", help, "Show these keys"},
    {"Esc", "Esc", back, "Close what is open, else quit"},
    {"q", "Q", quit, "Quit"},
});

}  // namespace

std::span<const Hotkey> get_hotkeys() noexcept { return hotkeys; }

std::optional<Request> make_key_request(std::string_view key) {
    for (const Hotkey& hotkey : hotkeys) {
        int key_index = 0;
        for (std::string_view rest = hotkey.keys; !rest.empty(); ++key_index) {
            if (base::pop_token(rest, ' ') == key)
                return Request{hotkey.command, {}, key_index, 0, hotkey.setting};
        }
    }
    return {};
}

}  // namespace session
