#include "ui/views/lesson_view.hpp"

#include <algorithm>
#include <string_view>

#include "ui/views/blind_test_view.hpp"
#include "ui/views/lesson_layout.hpp"

namespace ui {
namespace {

base::LongText format_lesson_location(const lessons::Player& player) {
    base::LongText location;
    if (player.built_in_index) location.append("{}  ", *player.built_in_index + 1);
    location.append("{}", player.lesson->title);
    if (player.get_step() != nullptr)
        location.append("  ·  step {} of {}", player.step_index + 1, player.lesson->steps.size());
    return location;
}

void draw_code(const Context& context, Rect area, std::string_view code) {
    fill_rect(context, area, context.colours.surface, 6 * context.get_layout_scale());
    const bool is_hidden = context.view.is_code_hidden();
    draw_text(
        context, area.inset(12 * context.get_layout_scale(), 5 * context.get_layout_scale()),
        {22 * context.lesson_text_scale, is_hidden ? context.colours.dim : context.colours.text,
         Face::code, is_hidden ? Align::centre : Align::left},
        is_hidden ? "?" : code);
}

std::string_view get_step_warning(const Context& context, const lessons::Player& player) {
    if (context.view.has_modified_settings())
        return "The settings differ from this step's. R restores them.";
    if (lessons::find_failed_expectation(*player.get_step(), context.view.get_metrics()) != nullptr)
        return player.get_step()->failure_message;
    return player.simulates_vsync ? "This driver ignores vsync, so the display here is simulated."
                                  : "";
}

void draw_step(const Context& context, Rect& area, const lessons::Player& player) {
    const lessons::Step& step = *player.get_step();
    Rect footer = cut_lesson_footer(context, area, 140, 0.25F);
    draw_lesson_heading(context, area, format_lesson_location(player),
                        player.is_revealed ? "PgDn next  ·  Tab controls  ·  Esc leave"
                                           : "PgDn answer  ·  Tab controls  ·  Esc leave",
                        step.question);
    if (!step.code.empty()) {
        draw_code(context, footer.cut_right(footer.width() * 0.35F), step.code);
        footer.cut_right(16 * context.get_layout_scale());
    }
    if (const std::string_view warning = get_step_warning(context, player); !warning.empty())
        draw_text(context, footer.cut_bottom(22 * context.get_layout_scale()),
                  {20 * context.get_layout_scale(), context.colours.warning, Face::bold}, warning);

    const auto metrics = context.view.get_metrics();
    const bool is_measuring = player.is_revealed && !lessons::is_answer_ready(step, metrics) &&
                              !context.view.has_modified_settings() && !context.view.is_paused();
    const bool shows_answer = player.is_revealed && !is_measuring;
    draw_wrapped_text(
        context, footer,
        make_body_style(context, shows_answer ? context.colours.text : context.colours.accent),
        lessons::substitute_metrics(
            shows_answer   ? step.answer
            : is_measuring ? std::string_view{"Still measuring. The answer comes in a moment."}
                           : step.watch,
            metrics));
}

// Removes its rows from the bottom of `area`.
void draw_engine_settings(const Context& context, Rect& area, const lessons::Lesson& lesson) {
    const float unit = context.get_layout_scale();
    const std::size_t row_count = lesson.engines.size();
    Rect box = area.cut_bottom(
        std::min((36 * static_cast<float>(row_count) + 12) * unit, area.height() * 0.4F));
    area.cut_bottom(10 * unit);
    fill_rect(context, box, context.colours.surface, 6 * unit);
    box = box.inset(12 * unit, 6 * unit);
    for (std::size_t index = 0; index < row_count; ++index)
        draw_text(context, box.get_row(index, row_count, 0), {24 * unit, context.colours.text},
                  lesson.engines[index]);
}

void draw_recap(const Context& context, Rect& area, const lessons::Player& player) {
    const auto next = player.get_next();
    draw_lesson_heading(context, area, format_lesson_location(player),
                        next ? "PgDn next lesson  ·  Esc leave" : "PgDn or Esc leave", "Recap");
    const float unit = context.get_layout_scale();
    area = area.inset(12 * unit, 12 * unit);
    Rect list = area.cut_left(area.width() * 0.66F);
    list.cut_right(24 * unit);
    if (next)
        draw_text(context, list.cut_bottom(40 * unit), {20 * unit, context.colours.dim, Face::bold},
                  base::LongText{"Next: {}", next->lesson->title});

    if (!player.lesson->engines.empty()) draw_engine_settings(context, list, *player.lesson);

    const auto& lines = player.lesson->recap;
    const std::size_t min_row_count = player.lesson->engines.empty() ? 4 : 3;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        Rect row = list.get_row(index, std::max(lines.size(), min_row_count), 10 * unit);
        draw_text(context, row.cut_left(48 * unit), {32 * unit, context.colours.accent, Face::bold},
                  base::Text{"{}", index + 1});
        draw_wrapped_text(context, row,
                          {32 * context.lesson_text_scale, context.colours.text, Face::bold},
                          lines[index]);
    }
}

}  // namespace

Rect draw_lesson_frame(const Context& context, Rect area) {
    if (const auto* player = context.view.get_if<lessons::Player>())
        player->get_step() != nullptr ? draw_step(context, area, *player)
                                      : draw_recap(context, area, *player);
    if (const auto* round = context.view.get_if<lessons::BlindTest>())
        draw_blind_test(context, area, *round);
    return area;
}

}  // namespace ui
