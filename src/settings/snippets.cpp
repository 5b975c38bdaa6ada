#include "settings/snippets.hpp"

#include "embedded_example.hpp"
#include "settings/lane_spec.hpp"
#include "settings/setting_text.hpp"

namespace settings {
namespace {

std::string quote_shell_argument(std::string_view argument) {
    constexpr std::string_view safe_characters =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_=+.,/:";
    if (argument.find_first_not_of(safe_characters) == std::string_view::npos)
        return std::string{argument};
    const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7f; };
    // Inside $'...', a control character can be written without reaching the terminal.
    const bool has_escapes = std::ranges::any_of(argument, is_control);
    std::string quoted = has_escapes ? "$'" : "'";
    for (const char c : argument) {
        if (has_escapes && (is_control(c) || c == '\'' || c == '\\')) {
            quoted += fmt::format("\\{:03o}", static_cast<int>(c));
        } else {
            quoted += c == '\'' ? std::string{"'\\''"} : std::string(1, c);
        }
    }
    return quoted + "'";
}

std::string get_enumerator_name(SettingId id, const PacingSettings& pacing) {
    std::string name{format_value(id, pacing).view()};
    std::ranges::replace(name, '-', '_');
    return name;
}

// Replaces the statement that starts with `start`.
void replace_statement(std::string& program, std::string_view start, std::string_view statement) {
    const std::size_t from = program.find(start);
    program.replace(from, program.find(';', from) + 1 - from, statement);
}

std::string format_presenter_statement(Vsync vsync) {
    return fmt::format("display::Presenter presenter{{window, {}}};", to_swap_interval(vsync));
}

std::string format_limiter_statement(const PacingSettings& pacing, double monitor_hz,
                                     std::string_view indent) {
    std::string options =
        ".mode = pacing::Mode::" + get_enumerator_name(SettingId::limiter, pacing);
    if (pacing.has_variable_refresh_cap()) {
        options += ", .deadlines = pacing::Deadlines::variable_refresh";
    } else if (pacing.deadlines != PacingSettings{}.deadlines) {
        options += ", .deadlines = pacing::Deadlines::" +
                   get_enumerator_name(SettingId::deadlines, pacing);
    }
    if (pacing.limiter == pacing::Mode::hybrid)
        options += fmt::format(", .hybrid_margin = pacing::from_ms({})", pacing.margin_ms);
    const std::string refresh = fmt::format("presenter.refresh_hz().value_or({:.6g})",
                                            pacing.model.get_refresh_hz(monitor_hz));
    std::string target = fmt::format("{}", pacing.target.fps);
    if (pacing.has_variable_refresh_cap())
        target = fmt::format("pacing::variable_refresh_cap({})", refresh);
    if (const int divisor = pacing.get_min_refresh_divisor(); divisor != 0) {
        target = divisor == 1 ? refresh : fmt::format("{} / {}", refresh, divisor);
        options += fmt::format(", .refresh_divisor = {}", divisor);
    }
    if (pacing.target.is_automatic) options += ", .automatic_rate = true";
    return fmt::format("pacing::Limiter limiter{{{},\n{}{:24}{{{}}}}};", target, indent, "",
                       options);
}

std::string format_timestep_statement(const PacingSettings& pacing, double monitor_hz) {
    return fmt::format(
        "pacing::Timestep timestep{{{{.stepping = pacing::Stepping::{0},\n{1:31}.tick = "
        "pacing::from_seconds(1.0 / {2}),\n"
        "{1:31}.longest_frame = pacing::from_ms({3:g})}}}};",
        get_enumerator_name(SettingId::timestep, pacing), "", pacing.tick_hz,
        pacing.get_max_step_ms(monitor_hz));
}

}  // namespace

std::vector<std::string> to_arguments(const Settings& settings) {
    std::vector<std::string> arguments;
    Settings defaults;
    if (!settings.lanes.empty()) defaults.vsync = default_lane_vsync;
    for (const SettingDescriptor& setting : get_setting_descriptors()) {
        const base::Text value = format_value(setting, settings);
        if (has_same_value(setting, settings, defaults)) continue;
        if (setting.is_boolean()) {
            arguments.push_back(
                fmt::format("--{}{}", value.view() == "on" ? "" : "no-", setting.name));
        } else {
            arguments.insert(arguments.end(), {fmt::format("--{}", setting.name), value.c_str()});
        }
    }
    if (!settings.window.font.empty())
        arguments.insert(arguments.end(), {"--font", settings.window.font});
    if (const LoadFile& load_file = settings.pacing.load_file; !load_file.empty()) {
        // As an argument of its own, such a path would be taken for a flag.
        if (const std::string path{load_file.get_path()}; path.starts_with('-')) {
            arguments.push_back("--load-file=" + path);
        } else {
            arguments.insert(arguments.end(), {"--load-file", path});
        }
        if (load_file.get_stream() != 0)
            arguments.insert(arguments.end(), {"--stream", std::to_string(load_file.get_stream())});
    }
    for (const LaneSettings& lane : settings.lanes) {
        arguments.insert(arguments.end(), {"--lane", format_lane(lane, settings.pacing)});
    }
    return arguments;
}

std::string to_command_line(const Settings& settings) {
    std::string line = "pacefire";
    for (const std::string& argument : to_arguments(settings))
        line.append(" ").append(quote_shell_argument(argument));
    return line;
}

std::string format_library_options(const PacingSettings& pacing, Vsync vsync, double monitor_hz,
                                   std::string_view indent) {
    return fmt::format("{0}{1}\n{0}{2}\n", indent, format_presenter_statement(vsync),
                       format_limiter_statement(pacing, monitor_hz, indent));
}

std::string to_cpp(const PacingSettings& pacing, Vsync vsync, double monitor_hz) {
    std::string program{embedded::example_game};
    constexpr std::string_view indent = "    ";
    const std::string timestep = format_timestep_statement(pacing, monitor_hz);
    replace_statement(program, "display::Presenter presenter", format_presenter_statement(vsync));
    replace_statement(program, "pacing::Limiter limiter",
                      format_limiter_statement(pacing, monitor_hz, indent));
    replace_statement(program, "pacing::Timestep timestep", timestep);
    const char* const next_line = "\n        ";
    std::string present =
        pacing.gpu_sync == GpuSync::finish ? fmt::format("glFinish();{}", next_line)
        : pacing.gpu_sync == GpuSync::none
            ? fmt::format("// Unlike gpu-sync none, the presenter lets the limiter pace the GPU.{}",
                          next_line)
            : "";
    if (pacing.wait_at == WaitAt::start) {
        replace_statement(program, "const pacing::Tick tick",
                          "const pacing::Tick tick = limiter.wait();");
        present += "presenter.present_now(limiter);";
    } else if (pacing.wait_at == WaitAt::present) {
        replace_statement(program, "Ball ball, before",
                          "Ball ball, before;\n    pacing::Tick next;");
        replace_statement(program, "const pacing::Tick tick", "const pacing::Tick tick = next;");
        present += fmt::format(
            "presenter.end_drawing(limiter.frame());{0}next = "
            "limiter.wait();{0}presenter.present_now(limiter);",
            next_line);
    } else {
        present += "presenter.present(limiter);";
    }
    replace_statement(program, "presenter.present", present);
    return fmt::format(
        "/* Your settings. The game below uses them in run_game().\n\n{}{}{}\n*/\n\n{}",
        format_library_options(pacing, vsync, monitor_hz, indent), indent, timestep, program);
}

}  // namespace settings
