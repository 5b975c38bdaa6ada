// Prints docs/reference.md.
#include "measure/metrics.hpp"
#include "session/commands.hpp"
#include "settings/setting_text.hpp"

namespace {

void print_settings() {
    fmt::print(
        "## Settings\n\nEach is a flag (`--fps 30`, or `--marker` and `--no-marker` for on and "
        "off), a key in a preset,\n"
        "and a control in the panel. Those marked * are also keys of `--lane`, beside `name`, "
        "`capture`, `load-file` and `stream`.\n");
    std::optional<settings::Group> group;
    for (const settings::SettingDescriptor& setting : settings::get_setting_descriptors()) {
        if (group != setting.group)
            fmt::print("\n### {}\n\n| Name | Takes | Default | Meaning |\n|---|---|---|---|\n",
                       settings::get_group_title(setting.group));
        group = setting.group;
        fmt::print("| `{}`{} | {} | {} | {} |\n", setting.name, setting.is_lane_key() ? " *" : "",
                   settings::format_accepted_values(setting),
                   settings::format_value(setting, {}).view(), setting.help);
    }
}

void print_keys() {
    fmt::print(
        "\n## Keys\n\nIn a lesson, Up and Down step too. In a blind test they set the "
        "strength.\n\n| Key | Action |\n|---|---|\n");
    for (const session::Hotkey& hotkey : session::get_hotkeys())
        fmt::print("| {} | {} |\n", hotkey.label, hotkey.help);
}

void print_metrics() {
    fmt::print(
        "\n## Metrics\n\nThese are the metrics in `--json`. A metric that the frames do not "
        "determine is `null`, and is printed as n/a.\n\n"
        "| Key | Label | Meaning |\n|---|---|---|\n");
    for (const measure::MetricDescriptor& metric : measure::get_metric_descriptors())
        fmt::print("| `{}` | {} | {} |\n", metric.key, metric.label, metric.help);
    fmt::print(
        "\nThe window's summary also has `display_source` ([sources](display.md#sources)), "
        "`refresh_hz`, `refresh_assumed`,\n`vsync_observed` and `held_by` ([the lab](lab.md)), "
        "`renderer`, and its main settings.\n");
}

}  // namespace

int main() try {
    fmt::print(
        "# Reference\n\nGenerated from the program's own tables: `build/test/write_reference > "
        "docs/reference.md`.\n\n");
    print_settings();
    print_keys();
    print_metrics();
} catch (const std::exception& error) {
    std::fprintf(stderr, "write_reference: %s\n", error.what());
    return 1;
}
