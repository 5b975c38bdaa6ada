#include "ui/panel/lane_editor.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "ui/draw/layout.hpp"
#include "ui/draw/tooltip.hpp"
#include "ui/panel/pacing_controls.hpp"
#include "ui/panel/setting_widgets.hpp"
#include "ui/panel/widgets.hpp"

namespace ui {
namespace {

using settings::SettingId;

void draw_lane_settings(const Context& context, settings::LaneSettings& lane, bool shows_common) {
    constexpr std::array common_ids{SettingId::fps, SettingId::limiter, SettingId::load_ms,
                                    SettingId::jitter_ms, SettingId::gpu_load_ms};
    settings::Settings edited{lane.pacing};
    for (const settings::SettingDescriptor& descriptor : settings::get_setting_descriptors()) {
        const bool is_common = std::ranges::contains(common_ids, descriptor.id);
        const bool applies = lane.capture.empty() ? descriptor.is_lane_key()
                                                  : descriptor.group == settings::Group::model &&
                                                        descriptor.id != SettingId::model_queue;
        if (applies && is_common == shows_common) draw_setting_row(context, descriptor, edited);
    }
    lane.pacing = edited.pacing;
}

const capture::LoadedCapture* find_loaded_capture(const Context& context, std::size_t index) {
    const lanes::LaneGroup* lanes = context.view.get_lanes();
    return lanes != nullptr && index < lanes->size() ? lanes->get_capture(index) : nullptr;
}

void draw_capture_controls(const Context& context, settings::LaneSettings& lane,
                           std::size_t index) {
    const capture::LoadedCapture* capture = find_loaded_capture(context, index);
    if (capture == nullptr) return;
    ImGui::SetNextItemWidth(-1);
    if (ImGui::BeginCombo("##stream", base::Text{"Stream {} of {}", capture->stream_index + 1,
                                                 capture->streams.size()}
                                          .c_str())) {
        constexpr std::size_t max_listed_stream_count = 100;
        for (std::size_t stream = 0; stream < capture->streams.size(); ++stream) {
            const auto& summary = capture->streams[stream];
            if (stream >= max_listed_stream_count && summary.part_indices.empty()) continue;
            ImGui::PushID(static_cast<int>(stream));
            if (ImGui::Selectable("##choose", stream == capture->stream_index))
                lane.stream = static_cast<int>(stream) + 1;
            ImGui::SameLine();
            ImGui::TextUnformatted(
                base::LongText{"{} frames: {}{}{}", summary.frame_count, summary.name,
                               summary.settings.empty() ? "" : ": ", summary.settings}
                    .c_str());
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    show_hover_tooltip(context,
                       "Chooses which program's frames to replay; the one with the most frames is "
                       "first, and a recording's merged lanes are last.");
    if (draw_button(context, reserve_row(ImGui::GetFrameHeight()), "Go to the longest frame",
                    "Replays from a second before the capture's worst stutter.")) {
        const double start_s = pacing::to_seconds(
            capture->statistics.get_series().get_longest_presented().front().start_offset);
        context.output.request = {
            session::Command::seek, {}, static_cast<int>(index), std::max(start_s - 1, 0.0)};
    }
}

// Returns false to remove the lane.
bool draw_lane_controls(const Context& context, settings::LaneSettings& lane, std::size_t index) {
    Rect heading = reserve_row(ImGui::GetFrameHeight());
    const bool is_removed =
        draw_button(context, heading.cut_right(78 * context.scale), "Remove", "Closes this lane.");
    draw_text(context, heading,
              {body_size * context.scale, context.colours.lanes[index], Face::bold},
              base::Text{"Lane {:c}{}", settings::get_lane_letter(index),
                         lane.capture.empty() ? "" : ": a capture"});
    lane.capture.empty() ? draw_lane_settings(context, lane, true)
                         : draw_capture_controls(context, lane, index);
    draw_display_kind_row(context, lane.pacing.model,
                          lane.capture.empty() ? nullptr : "from the log, if any",
                          lane.capture.empty());
    if (!lane.is_capture()) draw_load_controls(context, index);
    const bool is_expanded = ImGui::TreeNodeEx("More", ImGuiTreeNodeFlags_NoTreePushOnOpen);
    show_hover_tooltip(context, "The rest of this lane's settings.");
    if (is_expanded) draw_lane_settings(context, lane, false);
    return !is_removed;
}

}  // namespace

void draw_lane_editor(const Context& context) {
    auto& lanes = context.settings.lanes;
    for (std::size_t index = 0; index < lanes.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        const bool is_kept = draw_lane_controls(context, lanes[index], index);
        ImGui::PopID();
        if (is_kept) continue;
        lanes.erase(lanes.begin() + static_cast<std::ptrdiff_t>(index));
        return;
    }
    if (lanes.size() < settings::max_lane_count &&
        draw_button(context, reserve_row(ImGui::GetFrameHeight()), "Add a lane",
                    "Adds a live lane with the default settings, and lane A's load file.")) {
        lanes.push_back(
            {{.load_file = lanes.empty() ? settings::LoadFile{} : lanes.front().pacing.load_file}});
    }
}

}  // namespace ui
