#include "settings/setting_text.hpp"

#include "base/input_error.hpp"
#include "base/number.hpp"

namespace settings {
namespace {

template <typename... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

// False at even indices.
constexpr std::array<std::string_view, 8> boolean_names{"off", "on",  "false", "true",
                                                        "no",  "yes", "0",     "1"};

constexpr std::array<std::string_view, 3> target_names{"refresh", "vrr", "auto"};
constexpr std::array<Target, target_names.size()> named_targets{
    {{.refresh_divisor = 1}, {.variable_refresh = true}, {.is_automatic = true}}};
constexpr std::string_view divisor_prefix = "refresh/";

std::optional<std::size_t> find_name(std::span<const std::string_view> names,
                                     std::string_view text) {
    const auto found = std::ranges::find_if(
        names, [&](auto name) { return base::equals_ignore_case(name, text); });
    if (found == names.end()) return {};
    return found - names.begin();
}

std::optional<double> try_parse_number(std::string_view text, double min, double max,
                                       bool is_integer) {
    const auto number = base::parse_number(base::trim_whitespace(text));
    if (!number || *number < min || *number > max) return {};
    return is_integer && *number != std::floor(*number) ? std::nullopt : number;
}

std::string format_range(double min, double max, bool is_integer) {
    return fmt::format("a {}number from {} to {}", is_integer ? "whole " : "", min, max);
}

std::optional<Target> try_parse_divisor(std::string_view text) {
    if (!base::equals_ignore_case(text.substr(0, divisor_prefix.size()), divisor_prefix)) return {};
    return try_parse_number(text.substr(divisor_prefix.size()), 1, max_refresh_divisor, true)
        .transform(
            [](double divisor) { return Target{.refresh_divisor = static_cast<int>(divisor)}; });
}

bool try_assign(const SettingDescriptor& setting, std::string_view text, Settings& settings) {
    const auto assign_number = [&]<typename Number>(Number& value, std::string_view digits) {
        const auto number = try_parse_number(digits, setting.min_value, setting.max_value,
                                             std::is_integral_v<Number>);
        if (number) value = static_cast<Number>(*number);
        return number.has_value();
    };
    const auto choice_index = find_name(get_choices(setting), text);
    return std::visit(Overloaded{
                          [&](auto* number) { return assign_number(*number, text); },
                          [&](bool* flag) {
                              const auto index = find_name(boolean_names, text);
                              if (index) *flag = *index % 2 == 1;
                              return index.has_value();
                          },
                          [&](Choice choice) {
                              if (choice_index) choice.select(settings, *choice_index);
                              return choice_index.has_value();
                          },
                          [&](Target* target) {
                              const auto relative = choice_index ? named_targets[*choice_index]
                                                                 : try_parse_divisor(text);
                              Target parsed = relative.value_or(Target{});
                              const bool is_valid = relative || assign_number(parsed.fps, text);
                              if (is_valid) *target = parsed;
                              return is_valid;
                          },
                          [&](Size* size) {
                              const auto separator = text.find_first_of("xX");
                              Size parsed;
                              const bool is_valid =
                                  separator != std::string_view::npos &&
                                  assign_number(parsed.width, text.substr(0, separator)) &&
                                  assign_number(parsed.height, text.substr(separator + 1));
                              if (is_valid) *size = parsed;
                              return is_valid;
                          },
                      },
                      setting.get_field(settings));
}

base::Text format_target(Target target) noexcept {
    if (!target.is_relative_to_refresh()) return base::Text{"{}", target.fps};
    if (target.refresh_divisor > 1)
        return base::Text{"{}{}", divisor_prefix, target.refresh_divisor};
    target.fps = Target{}.fps;
    return base::Text{
        "{}", target_names[std::ranges::find(named_targets, target) - named_targets.begin()]};
}

}  // namespace

std::span<const std::string_view> get_choices(const SettingDescriptor& setting) noexcept {
    const Field field = setting.read_field({});
    if (const auto* choice = std::get_if<Choice>(&field)) return choice->names;
    if (std::holds_alternative<Target*>(field)) return target_names;
    return {};
}

std::string format_accepted_values(const SettingDescriptor& setting) {
    std::string list;
    const auto names = get_choices(setting);
    for (std::size_t index = 0; index < names.size(); ++index) {
        list += index == 0 ? "" : index + 1 < names.size() ? ", " : " or ";
        list += names[index];
    }
    const double min = setting.min_value;
    const double max = setting.max_value;
    return std::visit(
        Overloaded{
            [&](auto*) { return format_range(min, max, true); },
            [&](double*) { return format_range(min, max, false); },
            [&](bool*) { return std::string{"on or off"}; },
            [&](Choice) { return list; },
            [&](Target*) { return format_range(min, max, false) + ", refresh/N, " + list; },
            [&](Size*) { return fmt::format("WIDTHxHEIGHT, each from {} to {}", min, max); },
        },
        setting.read_field({}));
}

base::Text format_value(const SettingDescriptor& setting, const Settings& settings) noexcept {
    const Field field = setting.read_field(settings);
    if (const auto* number = std::get_if<double*>(&field)) return base::Text{"{}", **number};
    if (const auto* number = std::get_if<int*>(&field)) return base::Text{"{}", **number};
    if (const auto* number = std::get_if<std::uint32_t*>(&field)) return base::Text{"{}", **number};
    if (const auto* flag = std::get_if<bool*>(&field))
        return base::Text{"{}", **flag ? "on" : "off"};
    if (const auto* choice = std::get_if<Choice>(&field))
        return base::Text{"{}", choice->names[choice->index]};
    if (const auto* size = std::get_if<Size*>(&field))
        return base::Text{"{}x{}", (*size)->width, (*size)->height};
    return format_target(**std::get_if<Target*>(&field));
}

bool has_same_value(const SettingDescriptor& setting, const Settings& left,
                    const Settings& right) noexcept {
    return format_value(setting, left).view() == format_value(setting, right).view();
}

void assign_value(const SettingDescriptor& setting, std::string_view text, Settings& settings) {
    if (try_assign(setting, base::trim_whitespace(text), settings)) return;
    throw base::InputError{fmt::format("{} takes {}, not {}", setting.name,
                                       format_accepted_values(setting), base::quote_text(text))};
}

double parse_number_in_range(std::string_view text, double min, double max, bool is_integer) {
    if (const auto number = try_parse_number(text, min, max, is_integer)) return *number;
    throw base::InputError{fmt::format(" takes {}, not {}", format_range(min, max, is_integer),
                                       base::quote_text(text))};
}

void cycle_value(const SettingDescriptor& setting, Settings& settings) {
    const Field field = setting.get_field(settings);
    if (const auto* flag = std::get_if<bool*>(&field)) {
        **flag = !**flag;
    } else {
        const Choice choice = std::get<Choice>(field);
        choice.select(settings, (choice.index + 1) % choice.names.size());
    }
}

void adjust_value(SettingId id, Settings& settings, const std::function<double(double)>& change) {
    const SettingDescriptor& setting = get_setting(id);
    double& value = *std::get<double*>(setting.get_field(settings));
    value = std::clamp(std::round(change(value) * 100) / 100, setting.min_value, setting.max_value);
}

}  // namespace settings
