#include "ui/views/blind_test_view.hpp"

#include "ui/draw/tooltip.hpp"
#include "ui/patterns/lane_draw_data.hpp"
#include "ui/patterns/pointer.hpp"
#include "ui/views/lesson_layout.hpp"

namespace ui {
namespace {

void draw_vote_counts(const Context& context, Rect area) {
    base::LongText text{"Right so far"};
    for (const auto& [percent, score] : context.session.get_votes().get_scores())
        text.append("  ·  at {:g}%: {} of {}", percent, score.correct_count, score.round_count);
    draw_text(context, area, {20 * context.get_layout_scale(), context.colours.accent, Face::bold},
              text);
}

base::LongText format_prompt(const Context& context, const lessons::BlindTest& round) {
    const settings::Fault fault = context.settings.fault;
    if (round.is_revealed)
        return context.session.get_votes().format_conclusion(
            fault, context.session.get_system_info().get_refresh_hz());
    if (fault == settings::Fault::input_lag)
        return base::LongText{
            "Move the mouse. Left shows A and Right shows B. The last one is the vote."};
    if (round.voted_index)
        return base::LongText{"The class says {}.", settings::get_lane_letter(*round.voted_index)};
    return base::LongText{"Follow each bar with your eyes. Hands up for A, then for B."};
}

}  // namespace

void draw_blind_pointer(const Context& context, Rect area, const lessons::BlindTest& round) {
    if (!area.has_min_size(8)) return;
    const float unit = context.get_layout_scale();
    const std::size_t index = round.get_visible_index();
    draw_outline(context, area, context.colours.line, 1);
    draw_text(context, Rect{area}.cut_top(56 * unit).inset(14 * unit, 0),
              {32 * unit, context.colours.lanes[index], Face::bold},
              base::Text{"Lane {}", settings::get_lane_letter(index)});

    if (is_hovered(area)) ImGui::SetMouseCursor(ImGuiMouseCursor_None);
    sample_pointer(context, area);

    // Switching between two stopped rings would show which one is behind.
    if (context.view.is_paused() || context.view.get_playback().is_slow_motion) return;
    const LaneDrawData lane = make_lane_draw_data(context, index);
    if (lane.scanout.get_newest().frame_number == 0) return;
    ImGui::GetWindowDrawList()->AddCircle(
        get_pointer_position(context, area, lane.scanout.get_newest().input_time), 24 * unit,
        lane.colour, 40, 6 * unit);
}

void draw_blind_test(const Context& context, Rect& area, const lessons::BlindTest& round) {
    const settings::Settings& settings = context.settings;
    const char* fault = lessons::get_fault_name(settings.fault);
    Rect footer = cut_lesson_footer(context, area, 110, 0.2F);

    base::Text heading{"One lane has {}. Which one?", fault};
    if (round.is_revealed)
        heading =
            base::Text{"Lane {} has {}.", settings::get_lane_letter(round.faulty_index), fault};
    if (round.is_revealed && round.voted_index)
        heading.append(" The class was {}.",
                       round.voted_index == round.faulty_index ? "right" : "wrong");
    draw_lesson_heading(
        context, area, base::Text{"Blind test  ·  strength {:g}%", settings.fault_percent},
        round.is_revealed ? "PgDn next round  ·  Esc leave" : "PgDn reveal  ·  Esc leave", heading);

    draw_text(context, footer.cut_bottom(24 * context.get_layout_scale()),
              {context.get_label_size(), context.colours.dim},
              "Left or Right records the vote  ·  Up and Down set the strength  ·  X changes the "
              "fault  ·  R clears the tally");
    const lessons::VoteCounts& votes = context.session.get_votes();
    if (!votes.get_scores().empty())
        draw_vote_counts(context, footer.cut_bottom(28 * context.get_layout_scale()));
    draw_text(context, footer, make_body_style(context, context.colours.text),
              format_prompt(context, round));
}

}  // namespace ui
