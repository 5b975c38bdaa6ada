#include "ui/draw/svg_canvas.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace ui {
namespace {

std::string format_fill(ImU32 colour) {
    const auto get_channel = [=](int shift) { return colour >> shift & 0xff; };
    std::string attributes =
        fmt::format("fill=\"#{:02x}{:02x}{:02x}\"", get_channel(IM_COL32_R_SHIFT),
                    get_channel(IM_COL32_G_SHIFT), get_channel(IM_COL32_B_SHIFT));
    if (get_channel(IM_COL32_A_SHIFT) < 0xff)
        attributes +=
            fmt::format(" fill-opacity=\"{:.2f}\"", get_channel(IM_COL32_A_SHIFT) / 255.0);
    return attributes;
}

}  // namespace

void SvgCanvas::flush_path() {
    if (!path_.empty())
        body_ += fmt::format("<path {} d=\"{}\"/>\n", format_fill(path_colour_), path_);
    path_.clear();
}

void SvgCanvas::fill_rect(Rect area, ImU32 colour, float) {
    if (area.width() <= 0 || area.height() <= 0) return;
    if (colour != path_colour_) flush_path();
    path_colour_ = colour;
    path_ += fmt::format("M{:.5g} {:.5g}h{:.5g}v{:.5g}H{:.5g}z", area.left, area.top, area.width(),
                         area.height(), area.left);
}

ImVec2 SvgCanvas::measure_text(const TextStyle& style, std::string_view text) const {
    float ems = 0;
    for_each_character(text, [&](unsigned character, std::size_t) {
        ems += character >= first_cjk_character ? 1 : style.face == Face::bold ? 0.56F : 0.5F;
    });
    return {ems * style.size, style.size};
}

void SvgCanvas::draw_text(ImVec2 position, const TextStyle& style, std::string_view text) {
    constexpr std::array anchors{"", " text-anchor=\"middle\"", " text-anchor=\"end\""};
    // TextStyle::size is the line height, whereas SVG's font-size is the em size.
    constexpr float em = 0.86F;
    constexpr float baseline = 0.8F;
    flush_path();
    body_ +=
        fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.1f}" {}{}{}>)", position.x,
                    position.y + baseline * style.size, em * style.size, format_fill(style.colour),
                    style.face == Face::bold ? " font-weight=\"600\"" : "",
                    anchors[static_cast<std::size_t>(style.align)]);
    // File names may be invalid UTF-8 or hold characters that XML forbids.
    for_each_character(text, [&](unsigned character, std::size_t) {
        if (character < ' ' || character == 0xfffe || character == 0xffff ||
            (character >= 0xd800 && character <= 0xdfff))
            character = 0xfffd;
        const bool is_literal =
            character < 0x7f && character != '<' && character != '>' && character != '&';
        body_ += is_literal ? std::string(1, static_cast<char>(character))
                            : fmt::format("&#{};", character);
    });
    body_ += "</text>\n";
}

std::string SvgCanvas::finish_document(ImVec2 size) {
    flush_path();
    return fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} "
        "{1}\" font-family=\"Inter, Helvetica, Arial, sans-serif\">\n{2}</svg>\n",
        size.x, size.y, body_);
}

}  // namespace ui
