#include "ui/plots/metric_tile.hpp"

#include <algorithm>
#include <array>

namespace ui {
namespace {

constexpr float max_label_overflow = 1.3F;

// Appends the source to a display metric that is estimated or simulated.
base::Text format_metric_label(const measure::MetricDescriptor& descriptor,
                               const measure::MetricSet& metrics) {
    const measure::DisplaySource source = metrics.get_display_source();
    const bool omits_source =
        !descriptor.uses_display_times() || source == measure::DisplaySource::measured ||
        source == measure::DisplaySource::none || source == measure::DisplaySource::capture;
    return omits_source ? base::Text{"{}", descriptor.label}
                        : base::Text{"{} ({})", descriptor.label, get_short_source_name(source)};
}

}  // namespace

void draw_metric_tile(const Painter& painter, Rect tile,
                      const measure::MetricDescriptor& descriptor,
                      const measure::MetricSet& metrics, bool is_hidden) {
    const TextStyle label_style{painter.get_label_size(), painter.colours.dim};
    base::Text label = format_metric_label(descriptor, metrics);
    base::Text value = measure::format_metric(descriptor.id, metrics);
    // Where the source would shrink the label too far, a tilde marks the value instead.
    if (label.view() != descriptor.label &&
        measure_text(painter, label_style, label).x > max_label_overflow * tile.width()) {
        label = base::Text{"{}", descriptor.label};
        value = base::Text{"~{}", value.view()};
    }
    draw_text(painter, tile.cut_top(tile.height() * 0.39F), label_style, label);
    // Sized for the longest value, so that the size is the same across a row and over time.
    const float size = std::min(painter.get_metric_size(), tile.width() / 4.9F);
    draw_text(painter, tile, {size, painter.colours.text, Face::bold},
              is_hidden ? base::Text{"?"} : value);
}

const char* get_short_source_name(measure::DisplaySource source) noexcept {
    constexpr std::array names{"", "model", "estimate", "screen", "log"};
    return names[static_cast<std::size_t>(source)];
}

}  // namespace ui
