// JSON conversion that the reports share.
#pragma once

#include <nlohmann/json.hpp>

#include "measure/metrics.hpp"
#include "settings/setting_text.hpp"

namespace session {

using Json = nlohmann::ordered_json;

template <typename Value>
Json to_json_or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json{};
}

inline Json to_json(const measure::MetricSet& metrics) {
    Json json;
    for (const measure::MetricDescriptor& metric : measure::get_metric_descriptors()) {
        const measure::Metric value = metrics[metric.id];
        const bool is_count = *metric.unit == '\0' && metric.decimal_count == 0;
        json[metric.key] = !value     ? Json{}
                           : is_count ? Json(static_cast<std::int64_t>(*value))
                                      : Json(*value);
    }
    json["display_source"] = nullptr;
    if (metrics.get_display_source() != measure::DisplaySource::none)
        json["display_source"] = measure::get_source_name(metrics.get_display_source());
    json["variable_refresh"] = to_json_or_null(metrics.is_variable_refresh());
    return json;
}

// Replaces invalid UTF-8, which file and program names can contain.
inline std::string serialize_json(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

inline std::string_view get_interval_type_name(settings::IntervalType type) {
    return settings::get_choices(
        settings::get_setting(settings::SettingId::measure))[std::to_underlying(type)];
}

}  // namespace session
