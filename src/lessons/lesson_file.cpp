#include "lessons/lesson_file.hpp"

#include <cmath>

#include "embedded_lessons.hpp"
#include "lessons/placeholder_typos.hpp"
#include "settings/setting_text.hpp"
#include "settings/toml_file.hpp"

namespace lessons {
namespace {

namespace fs = std::filesystem;
using base::equals_ignore_case;
using base::InputError;
using settings::for_each_key;

constexpr int lesson_version = 1;
constexpr std::size_t max_featured_metric_count = 4;
constexpr std::size_t max_recap_line_count = 8;
constexpr std::size_t max_engine_line_count = 4;

std::string read_text(std::string_view key, const toml::node& node, bool keeps_newlines = false) {
    const auto* text = node.as_string();
    if (text == nullptr) throw InputError{fmt::format("{} takes text in quotes", key)};
    if (text->get().size() > max_text_bytes)
        throw InputError{fmt::format("{} is over {} bytes long, more than a screen can show", key,
                                     max_text_bytes)};
    std::string result;
    for (const char c : text->get()) {
        const bool is_space = static_cast<unsigned char>(c) <= ' ';
        if (keeps_newlines && c != '\r')
            result += c == '\t' ? "    " : std::string(1, is_space && c != '\n' ? ' ' : c);
        if (!keeps_newlines && (!is_space || !(result.empty() || result.ends_with(' '))))
            result += is_space ? ' ' : c;
    }
    result.erase(result.find_last_not_of(" \n") + 1);
    return result;
}

bool read_boolean(std::string_view key, const toml::node& node) {
    if (!node.is_boolean()) throw InputError{fmt::format("{} takes true or false", key)};
    return node.value_or(false);
}

// A single string is read as a list of one.
std::vector<std::string> read_list(std::string_view key, const toml::node& node,
                                   std::size_t max_count) {
    if (!node.is_array()) return {read_text(key, node)};
    std::vector<std::string> items;
    for (const toml::node& item : *node.as_array()) items.push_back(read_text(key, item));
    if (items.size() > max_count)
        throw InputError{
            fmt::format("{} takes at most {} items, not {}", key, max_count, items.size())};
    return items;
}

MetricReference require_reference(std::string_view key, std::string_view name) {
    if (const auto reference = parse_reference(name)) return *reference;
    throw InputError{
        fmt::format("{}: no metric is named {}; the reference lists them, such as avg_fps", key,
                    base::quote_text(name))};
}

void check_lane(std::string_view key, const MetricReference& reference, const Step& step) {
    if (reference.lane_index >= std::max<std::size_t>(step.settings.lanes.size(), 1))
        throw InputError{fmt::format("{}: this step has no lane {}", key,
                                     settings::get_lane_letter(reference.lane_index))};
}

// Without quotes, B.avg_fps is a table B in TOML.
void read_expectations(const toml::node& claims, const std::string& lane_prefix, Step& step) {
    constexpr std::string_view usage = "claims takes ranges, such as { B.avg_fps = [59, 61] }";
    if (!claims.is_table()) throw InputError{std::string{usage}};
    for_each_key(*claims.as_table(), [&](std::string_view name, const toml::node& node) {
        if (node.is_table() && lane_prefix.empty())
            return read_expectations(node, std::string{name} + ".", step);
        const toml::array* range = node.as_array();
        const auto get_bound = [&](std::size_t index) {
            return range != nullptr && range->size() == 2 ? (*range)[index].value_or(std::nan(""))
                                                          : std::nan("");
        };
        if (!(get_bound(0) <= get_bound(1))) throw InputError{std::string{usage}};
        step.expectations.push_back({require_reference("claims", lane_prefix + std::string{name}),
                                     get_bound(0), get_bound(1)});
        check_lane("claims", step.expectations.back().metric, step);
    });
}

std::string read_text_with_metrics(std::string_view key, const toml::node& node, const Step& step) {
    std::string result = read_text(key, node);
    for_each_token(
        result, [](std::string_view) {},
        [&](const MetricReference& reference) { check_lane(key, reference, step); });
    if (const auto typo = find_placeholder_typo(result, step.settings.lanes.size()))
        throw InputError{fmt::format("{}: {{{}}} names no metric; the nearest is {}", key,
                                     base::sanitize_text(typo->placeholder), typo->metric_key)};
    return result;
}

void read_step_key(std::string_view key, const toml::node& node, Step& step) {
    if (equals_ignore_case(key, "question")) {
        step.question = read_text(key, node);
    } else if (equals_ignore_case(key, "watch")) {
        step.watch = read_text_with_metrics(key, node, step);
    } else if (equals_ignore_case(key, "answer")) {
        step.answer = read_text_with_metrics(key, node, step);
    } else if (equals_ignore_case(key, "otherwise")) {
        step.failure_message = read_text(key, node);
    } else if (equals_ignore_case(key, "code")) {
        step.code = read_text(key, node, true);
    } else if (equals_ignore_case(key, "figures")) {
        for (const std::string& name : read_list(key, node, max_featured_metric_count))
            step.featured_metrics.push_back(require_reference(key, name).id);
    } else if (equals_ignore_case(key, "hide")) {
        for (const std::string& name : read_list(key, node, max_featured_metric_count + 2)) {
            if (equals_ignore_case(name, "code")) {
                step.hides_code = true;
            } else if (equals_ignore_case(name, "graph")) {
                step.hides_graph = true;
            } else {
                step.hidden_metrics.push_back(require_reference(key, name).id);
            }
        }
    } else if (equals_ignore_case(key, "claims")) {
        read_expectations(node, "", step);
    } else if (equals_ignore_case(key, "needs-vsync")) {
        step.needs_vsync = read_boolean(key, node);
        if (!step.settings.lanes.empty())
            throw InputError{"needs-vsync is for a step with no lanes; give lanes model-queue = 1"};
    } else if (equals_ignore_case(key, "show-graph")) {
        step.shows_graph = read_boolean(key, node);
    } else if (!equals_ignore_case(key, "lane") && !settings::is_load_file_key(key) &&
               settings::find_setting(key) == nullptr) {
        throw InputError{fmt::format(
            "a step has no key {}; it takes question, watch, answer, code, figures, hide, claims, "
            "otherwise, needs-vsync, show-graph, the settings of a preset, and [[step.lane]] "
            "tables",
            base::quote_text(key))};
    }
}

// Lanes inherit the settings, and text refers to the lanes, so they are read in that order.
Step read_step(const toml::table& table, const fs::path& base_directory) {
    Step step;
    if (settings::has_key(table, "lane")) step.settings.vsync = settings::default_lane_vsync;
    for_each_key(table, [&](std::string_view key, const toml::node& node) {
        const settings::SettingDescriptor* setting = settings::find_setting(key);
        if (setting == nullptr) return;
        if (setting->group == settings::Group::window)
            throw InputError{fmt::format(
                "key \"{}\" is a window setting and is not allowed in [[step]]", setting->name)};
        settings::assign_value(*setting, settings::to_value_text(node), step.settings);
    });
    step.settings.pacing.load_file = settings::read_load_file(table, base_directory);
    for_each_key(table, [&](std::string_view key, const toml::node& node) {
        if (!equals_ignore_case(key, "lane")) return;
        settings::read_lanes(node, base_directory, step.settings);
        // A missing capture is reported on loading, not when the step is reached.
        for (std::size_t index = 0; index < step.settings.lanes.size(); ++index) {
            const std::string& capture = step.settings.lanes[index].capture;
            if (std::error_code ignored; !capture.empty() && !fs::is_regular_file(capture, ignored))
                throw settings::LineError{
                    (*node.as_array())[index].source().begin.line,
                    fmt::format("capture: there is no file {}", base::sanitize_text(capture))};
        }
    });
    for_each_key(table, [&](std::string_view key, const toml::node& node) {
        read_step_key(key, node, step);
    });
    settings::for_each_load_file(step.settings, [&](const settings::LoadFile& load_file) {
        if (std::error_code ignored;
            !load_file.empty() && !fs::is_regular_file(load_file.get_path(), ignored))
            throw settings::LineError{table.source().begin.line,
                                      fmt::format("load-file: there is no file {}",
                                                  base::sanitize_text(load_file.get_path()))};
    });
    if (step.question.empty())
        throw settings::LineError{table.source().begin.line, "this step has no question"};
    return step;
}

void read_lesson_key(std::string_view key, const toml::node& node, const fs::path& base_directory,
                     Lesson& lesson) {
    if (equals_ignore_case(key, "version")) {
        settings::check_version(node, lesson_version, "lessons");
    } else if (equals_ignore_case(key, "title")) {
        lesson.title = read_text(key, node);
    } else if (equals_ignore_case(key, "recap")) {
        lesson.recap = read_list(key, node, max_recap_line_count);
    } else if (equals_ignore_case(key, "engines")) {
        lesson.engines = read_list(key, node, max_engine_line_count);
    } else if (equals_ignore_case(key, "font")) {
        lesson.font = settings::read_font_path(node, base_directory);
    } else if (equals_ignore_case(key, "step") && node.is_array_of_tables()) {
        for (const toml::node& step : *node.as_array())
            lesson.steps.push_back(read_step(*step.as_table(), base_directory));
    } else {
        throw InputError{fmt::format(
            "a lesson has no key {} here; it takes version, title, recap, engines, font and "
            "[[step]] tables",
            base::quote_text(key))};
    }
}

std::string read_lesson_text(const fs::path& file) {
    return base::read_file(file, settings::max_toml_bytes, base::short_timeout);
}

}  // namespace

SharedLesson parse_lesson(std::string text, const fs::path& file) {
    Lesson lesson{.title = base::sanitize_text(file.stem().string()), .source = std::move(text)};
    settings::read_toml(lesson.source, file, [&](const toml::table& table) {
        if (!settings::has_key(table, "step"))
            throw base::make_file_error(file,
                                        "a lesson needs a [[step]] table, and this file has none");
        for_each_key(table, [&](std::string_view key, const toml::node& node) {
            read_lesson_key(key, node, file.parent_path(), lesson);
        });
    });
    if (lesson.recap.empty()) {
        for (const Step& step :
             std::span{lesson.steps}.first(std::min(lesson.steps.size(), max_recap_line_count)))
            lesson.recap.push_back(step.question);
    }
    return std::make_shared<const Lesson>(std::move(lesson));
}

SharedLesson load_lesson(const fs::path& file) {
    return parse_lesson(read_lesson_text(file), file);
}

bool is_lesson_file(const fs::path& file) {
    bool has_steps = false;
    // A pipe cannot be read a second time.
    if (std::error_code ignored; !fs::is_regular_file(file, ignored)) return false;
    settings::read_toml(read_lesson_text(file), file, [&](const toml::table& table) {
        has_steps = settings::has_key(table, "step") || settings::has_key(table, "title");
    });
    return has_steps;
}

std::span<const SharedLesson> get_built_in_lessons() {
    static const std::vector<SharedLesson> all = [] {
        std::vector<SharedLesson> parsed;
        for (const std::string_view text : embedded::embedded_lessons)
            parsed.push_back(
                parse_lesson(std::string{text}, fmt::format("lesson {}", parsed.size() + 1)));
        return parsed;
    }();
    return all;
}

}  // namespace lessons
