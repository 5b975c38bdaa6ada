#include "app/command_line.hpp"

#include <CLI/CLI.hpp>

#include "base/font_file.hpp"
#include "base/number.hpp"
#include "settings/lane_spec.hpp"
#include "settings/preset.hpp"
#include "settings/setting_text.hpp"
#include "tune/load_profile.hpp"

namespace app {
namespace {

using base::InputError;
using settings::parse_number_in_range;

constexpr double max_duration_s = 7 * 24 * 3600;
constexpr std::size_t max_log_count = 12;

// Settings given as flags, kept as text until any preset has been read.
using Assignments = std::vector<std::pair<const settings::SettingDescriptor*, std::string>>;

// A missing value reaches the validator as "", which then says what the flag accepts.
template <typename Callback>
CLI::Option* add_value_option(CLI::App& app, const std::string& name, const std::string& help,
                              const std::string& type, Callback callback) {
    const auto on_values = [name, callback](const CLI::results_t& values) {
        try {
            for (const std::string& value : values) callback(value);
        } catch (const InputError& error) {
            throw InputError{name + error.what()};
        }
        return true;
    };
    return app.add_option(name, on_values, help)
        ->type_name(type)
        ->expected(0, 1)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void add_setting_option(CLI::App& app, const settings::SettingDescriptor& setting,
                        const settings::Settings& defaults, Assignments& assignments) {
    const std::string name = fmt::format("--{}", setting.name);
    const base::Text default_value = settings::format_value(setting, defaults);
    CLI::Option* option = nullptr;
    if (setting.is_boolean()) {
        const auto on_flag = [&](std::int64_t count) {
            assignments.emplace_back(&setting, count > 0 ? "on" : "off");
        };
        option = app.add_flag_function(
            fmt::format("{},!--no-{}", name, setting.name), on_flag,
            fmt::format("{} Default {}.", setting.help, default_value.view()));
    } else {
        const std::string help =
            fmt::format("{}\nTakes {}. Default {}.", setting.help,
                        settings::format_accepted_values(setting), default_value.view());
        option = add_value_option(app, name, help, "VALUE", [&](const std::string& text) {
            assignments.emplace_back(&setting, text);
        });
    }
    option->group(settings::get_group_title(setting.group));
}

void add_file_option(CLI::App& app, const std::string& name, const std::string& help,
                     std::optional<std::string>& file) {
    add_value_option(app, name, help, "FILE", [&](const std::string& text) {
        if (text.empty()) throw InputError{" takes a file name"};
        file = text;
    });
}

void add_duration_option(CLI::App& app, const std::string& help, LaunchOptions& options) {
    add_value_option(app, "--duration", help, "SECONDS", [&](const std::string& text) {
        options.duration =
            pacing::from_seconds(parse_number_in_range(text, 0.01, max_duration_s, false));
    });
}

void add_json_flag(CLI::App& app, LaunchOptions& options) {
    app.add_flag_callback(
        "--json", [&] { options.format = session::Format::json; },
        "Prints the result as one JSON object, alone on standard output.");
}

void add_stream_option(CLI::App& app, const std::string& help, LaunchOptions& options) {
    add_value_option(app, "--stream", help + " Default: the busiest that is not the desktop's.",
                     "N", [&](const std::string& text) {
                         options.log_options.stream = static_cast<int>(
                             parse_number_in_range(text, 1, settings::max_stream_number, true));
                     });
}

CLI::App& add_tune_command(CLI::App& app, LaunchOptions& options, Assignments& assignments) {
    CLI::App& tune = *app.add_subcommand(
        "tune", "Recommends a cap and a vsync mode from a game's frame log, with no display.");
    tune.add_option("LOG", options.logs,
                    "Any log that stats reads, recorded with vsync and caps off. - is standard "
                    "input.")
        ->required()
        ->expected(1)
        // check_tune_options() rejects further logs, with a clearer message.
        ->take_all();
    using Id = settings::SettingId;
    for (const auto& [id, help] :
         {std::pair{Id::model_hz, "The monitor's refresh rate. Required."},
          {Id::model_vrr, "The monitor's minimum rate, if it has variable refresh."},
          {Id::model_queue, "The swap chain: 1 is two buffers, and 2 is three. Default 2."}}) {
        const settings::SettingDescriptor& setting = settings::get_setting(id);
        add_setting_option(tune, setting, {}, assignments);
        tune.get_option(fmt::format("--{}", setting.name))->description(help);
    }
    add_stream_option(tune, "The stream to take, as stats lists them.", options);
    add_file_option(tune, "--chart", "Saves a chart as SVG.", options.chart);
    add_json_flag(tune, options);
    return tune;
}

void check_tune_options(const LaunchOptions& options) {
    const settings::ModelSettings& model = options.settings.pacing.model;
    if (options.logs.size() != 1)
        throw InputError{fmt::format("tune got {} logs; expected 1", options.logs.size())};
    if (!model.has_own_rate())
        throw InputError{"tune needs the monitor's refresh rate in Hz, such as --model-hz 144"};
    if (const double cap = pacing::variable_refresh_cap(model.hz);
        model.is_variable() && model.vrr_hz >= cap)
        throw InputError{fmt::format(
            "--model-vrr is the monitor's minimum rate, such as 48; expected under {:.5g} at "
            "--model-hz {:g}, not {:g}",
            cap, model.hz, model.vrr_hz)};
}

// An error is then reported before the window opens, and the first frame has its load.
void read_load_files(settings::Settings& settings) {
    std::vector<settings::LoadFile> loaded_files;
    settings::for_each_load_file(settings, [&](settings::LoadFile& load_file) {
        if (load_file.empty()) return;
        if (const auto loaded = std::ranges::find(loaded_files, load_file);
            loaded != loaded_files.end()) {
            load_file = *loaded;
            return;
        }
        load_file.set_profile(tune::make_load_profile(
            capture::load_frame_costs(load_file.get_path(), load_file.get_stream())));
        if (const std::string& warning = load_file.get_profile()->warning; !warning.empty())
            fmt::print(stderr, "pacefire: {}: {}\n", load_file.get_name(), warning);
        loaded_files.push_back(load_file);
    });
}

int parse_lesson_index(const std::string& number) {
    return static_cast<int>(parse_number_in_range(
               number, 1, static_cast<double>(lessons::get_built_in_lessons().size()), true)) -
           1;
}

// Returns the lesson's TOML, or the list of lessons if `number` is empty.
std::string format_lesson(const std::string& number) try {
    const auto all = lessons::get_built_in_lessons();
    if (!number.empty()) return all[parse_lesson_index(number)]->source;
    std::string list;
    for (std::size_t index = 0; index < all.size(); ++index)
        list += fmt::format("{:>2}  {}\n", index + 1, all[index]->title);
    return list;
} catch (const InputError& error) {
    throw InputError{fmt::format("lesson{}", error.what())};
}

void apply_flags(const Assignments& assignments, settings::Settings& settings) try {
    for (const auto& [setting, text] : assignments)
        settings::assign_value(*setting, text, settings);
} catch (const InputError& error) {
    throw InputError{fmt::format("--{}", error.what())};
}

void apply_lanes(const std::vector<std::string>& specs, settings::Settings& settings) try {
    if (!specs.empty()) settings.lanes.clear();
    for (const std::string& spec : specs) {
        settings::check_capture_keys(spec, settings.pacing);
        settings::add_lane(settings::parse_lane(spec, settings.pacing), settings);
    }
} catch (const InputError& error) {
    throw InputError{fmt::format("--lane: {}", error.what())};
}

void check_file_conflicts(const LaunchOptions& options, const std::optional<std::string>& config) {
    std::vector<base::FileUse> used = settings::list_input_files(options.settings);
    if (config) used.push_back({*config, "read by --config"});
    if (!options.settings.window.font.empty())
        used.push_back({options.settings.window.font, "read as a font"});
    if (options.lesson && !options.lesson->text.empty())
        used.push_back({options.lesson->text, "read by --lesson"});
    if (options.record) {
        base::check_output_conflict(*options.record, used);
        used.push_back({*options.record, "written by --record"});
    }
    const bool is_tune = options.subcommand == LaunchOptions::Subcommand::tune;
    for (const std::string& log : options.logs)
        used.push_back({log, is_tune ? "read by tune" : "read by stats"});
    for (const auto& [image, extension] :
         {std::pair{options.screenshot, ".png"}, {options.chart, ".svg"}}) {
        if (!image) continue;
        base::validate_image_extension(*image, extension);
        base::check_output_conflict(*image, used);
    }
}

}  // namespace

LaunchOptions parse_command_line(std::vector<std::string> arguments) {
    LaunchOptions options;
    Assignments assignments;
    std::vector<std::string> lanes;
    std::optional<std::string> config;
    std::optional<std::string> font;
    std::optional<std::string> load_file;
    std::string printed_lesson;
    CLI::App app{
        "A frame-pacing lab: a particle fire whose limiter you tune live. Press ? in the window "
        "for keys.",
        "pacefire"};
    app.require_subcommand(0, 1);
    app.set_version_flag("--version", "pacefire " PACEFIRE_VERSION);
    add_duration_option(app, "Closes the window after this long.", options);
    add_file_option(app, "--screenshot", "Saves the last frame as a PNG.", options.screenshot);
    add_file_option(app, "--record", "Records every frame to a CSV capture.", options.record);
    add_file_option(app, "--config", "Loads a TOML preset; other flags override it.", config);
    add_json_flag(app, options);
    add_file_option(app, "--font",
                    "Draws the characters that the built-in fonts lack, such as Chinese.", font);
    add_file_option(app, "--load-file",
                    "Plays the CPU and GPU time of each frame in a log as the load, in a loop.",
                    load_file);
    add_stream_option(app, "The stream of --load-file, as stats lists them.", options);
    add_value_option(
        app, "--lesson", "Plays a built-in lesson by its number, or a lesson file.", "N|FILE",
        [&](const std::string& text) {
            options.lesson = {session::Command::lesson, text};
            std::error_code ignored;
            const bool is_file =
                !base::parse_number(text) && (std::filesystem::exists(text, ignored) ||
                                              text.find_first_of("./") != std::string::npos);
            if (!is_file) options.lesson = {session::Command::lesson, {}, parse_lesson_index(text)};
        });
    add_value_option(app, "--lane",
                     "Adds a lane, up to 4: fps=30,limiter=delay or capture=FILE.\n"
                     "Keys are name, capture, load-file, stream, and the Pacing, Timestep, "
                     "Simulated load and Simulated "
                     "display flags except vsync.",
                     "KEY=VALUE,...", [&](const std::string& spec) { lanes.push_back(spec); });
    for (const settings::SettingDescriptor& setting : settings::get_setting_descriptors())
        add_setting_option(app, setting, {}, assignments);

    CLI::App& compare =
        *app.add_subcommand("compare", "Runs every limiter on the same load, with no display.");
    add_duration_option(compare, "The time for all limiters together. Default 15.", options);
    add_json_flag(compare, options);
    settings::Settings compared;
    compared.pacing = loop::Comparison::make_baseline_settings({});
    using Id = settings::SettingId;
    for (const Id id : {Id::fps, Id::wait_at, Id::deadlines, Id::gpu_sync, Id::margin_ms,
                        Id::load_ms, Id::jitter_ms, Id::gpu_load_ms, Id::hitch_ms,
                        Id::hitch_every_s, Id::coarse_timer, Id::seed})
        add_setting_option(compare, settings::get_setting(id), compared, assignments);
    // compare has no monitor, so it takes no target that is relative to the refresh rate.
    const settings::SettingDescriptor& fps = settings::get_setting(Id::fps);
    compare.get_option("--fps")->description(fmt::format(
        "The target in frames per second.\nTakes a number from {:g} to {:g}. Default {}.",
        fps.min_value, fps.max_value, settings::format_value(fps, compared).view()));

    CLI::App& stats =
        *app.add_subcommand("stats", "Summarises frame logs side by side, with no display.");
    stats
        .add_option("FILE", options.logs,
                    "From pacefire, PresentMon, OCAT, CapFrameX, MangoHud or FRAPS, or a list "
                    "under a header such as frame_ms. - is standard input.")
        ->required();
    for (CLI::App* command : {&compare, &stats})
        add_file_option(*command, "--chart", "Saves a chart as SVG.", options.chart);
    add_value_option(
        stats, "--fps", "Adds the errors against this target.", "N", [&](const std::string& text) {
            const settings::SettingDescriptor& setting =
                settings::get_setting(settings::SettingId::fps);
            options.log_options.target_fps =
                parse_number_in_range(text, setting.min_value, setting.max_value, false);
        });
    add_json_flag(stats, options);
    add_stream_option(stats, "The stream to take, as listed.", options);

    CLI::App& tune = add_tune_command(app, options, assignments);

    CLI::App& check = *app.add_subcommand(
        "check", "Tests this machine for about ten seconds, and prints a report for a bug report.");
    add_json_flag(check, options);

    CLI::App& lesson =
        *app.add_subcommand("lesson", "Prints a built-in lesson as TOML, to start your own from.");
    lesson.add_option("N", printed_lesson, "Its number. Without one, they are listed.");

    try {
        std::ranges::reverse(arguments);
        app.parse(arguments);
    } catch (const CLI::Success& done) {
        std::ostringstream text;
        app.exit(done, text);
        return {.subcommand = LaunchOptions::Subcommand::print, .text = text.str()};
    } catch (const CLI::ParseError& error) {
        throw InputError{base::sanitize_text(error.what()) + "; see pacefire --help"};
    }

    if (lesson.parsed())
        return {.subcommand = LaunchOptions::Subcommand::print,
                .text = format_lesson(printed_lesson)};

    const auto overrides = [&](settings::Settings& settings) {
        if (compare.parsed())
            settings.pacing = loop::Comparison::make_baseline_settings(settings.pacing);
        apply_flags(assignments, settings);
        if (load_file || options.log_options.stream != 0)
            settings.pacing.load_file = settings::LoadFile{
                load_file.value_or(std::string{settings.pacing.load_file.get_path()}),
                options.log_options.stream};
    };
    if (!lanes.empty()) options.settings.vsync = settings::default_lane_vsync;
    overrides(options.settings);
    if (config) options.settings = settings::load_preset(*config, base::no_timeout, overrides);

    apply_lanes(lanes, options.settings);
    options.is_size_given =
        options.settings.window.size != settings::Size{} ||
        std::ranges::contains(assignments, &settings::get_setting(settings::SettingId::size),
                              &Assignments::value_type::first);
    if (font) base::read_font(options.settings.window.font = *font);
    // An error in the lesson file is reported before the window opens.
    if (options.lesson && !options.lesson->text.empty()) lessons::load_lesson(options.lesson->text);
    if (compare.parsed()) options.subcommand = LaunchOptions::Subcommand::compare;
    if (check.parsed()) options.subcommand = LaunchOptions::Subcommand::check;
    if (stats.parsed()) options.subcommand = LaunchOptions::Subcommand::stats;
    if (tune.parsed()) options.subcommand = LaunchOptions::Subcommand::tune;
    if (tune.parsed()) check_tune_options(options);
    const bool has_window = options.subcommand == LaunchOptions::Subcommand::window;
    if (!has_window &&
        (options.record || options.screenshot || options.lesson || !lanes.empty() || load_file)) {
        throw InputError{
            "--record, --screenshot, --lesson, --lane and --load-file need the window, not "
            "compare, stats, tune or check"};
    }
    if (has_window && options.log_options.stream != 0 && options.settings.pacing.load_file.empty())
        throw InputError{"--stream needs --load-file; in a lane, use the key stream=N"};
    if (std::ranges::count(options.logs, "-") > 1)
        throw InputError{"standard input can be read only once"};
    if (options.logs.size() > max_log_count)
        throw InputError{fmt::format("stats got {} logs; expected at most {}", options.logs.size(),
                                     max_log_count)};
    check_file_conflicts(options, config);
    if (has_window || compare.parsed()) read_load_files(options.settings);
    return options;
}

}  // namespace app
