#include "ui/draw/fonts.hpp"

#include <array>
#include <cmath>
#include <filesystem>
#include <utility>

#include "base/font_file.hpp"
#include "base/input_error.hpp"
#include "embedded_fonts.hpp"

namespace ui {
namespace {

constexpr unsigned last_latin_1_character = 0xff;
constexpr std::string_view punctuation = "–—‘’“”…";

// System CJK fonts, used when no fallback font is configured.
constexpr std::array system_fonts{"C:/Windows/Fonts/msyh.ttc",
                                  "/System/Library/Fonts/Hiragino Sans GB.ttc",
                                  "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
                                  "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc"};
// CJK fonts have a large line height, so their glyphs are smaller at equal pixel size.
constexpr float fallback_size_factor = 1.15F;
// The window and framebuffer sizes are queried separately, so a resize between the queries can give
// a ratio in the hundreds. Real displays have a density of at most 4.
constexpr float max_density = 4;
// The mean area of a glyph as a fraction of the squared font size, rounded up.
constexpr float latin_glyph_area = 0.3F;
constexpr float cjk_glyph_area = 0.8F;
// Applied to the raster scale each time the atlas turns out larger than its estimate.
constexpr float raster_scale_backoff = 0.75F;

std::string find_system_font() {
    std::error_code ignored;
    const auto found = std::ranges::find_if(
        system_fonts, [&](const char* file) { return std::filesystem::exists(file, ignored); });
    return found != system_fonts.end() ? *found : "";
}

#if IMGUI_VERSION_NUM >= 19200
// From 1.92, ImGui rasterises each size and glyph on demand.
constexpr bool has_static_atlas = false;

ImFont* add_font_data(std::string_view bytes, float size, ImFontConfig config, const ImWchar*) {
    config.FontDataOwnedByAtlas = false;
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(
        const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()), size, &config);
}

void clear_atlas() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    while (!atlas.Fonts.empty()) atlas.RemoveFont(atlas.Fonts.back());
}

bool build_atlas_within_limit() { return true; }

// ImGui sets the rasteriser density only on the current widget font.
void set_widget_font_size(float widget_size, float density) {
    ImGui::GetStyle().FontSizeBase = widget_size;
    for (ImFont* font : ImGui::GetIO().Fonts->Fonts) font->CurrentRasterizerDensity = density;
}
#else
constexpr bool has_static_atlas = true;

// With FontDataOwnedByAtlas false, ImGui copies the font data for each size (20 MB for a CJK font),
// so the flag is cleared after the call.
ImFont* add_font_data(std::string_view bytes, float size, ImFontConfig config,
                      const ImWchar* ranges) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFont* font = atlas.AddFontFromMemoryTTF(
        const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()), size, &config, ranges);
    for (int index = 0; index < atlas.ConfigData.Size; ++index)
        atlas.ConfigData[index].FontDataOwnedByAtlas = false;
    return font;
}

void clear_atlas() { ImGui::GetIO().Fonts->Clear(); }

bool build_atlas_within_limit() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Build();
    return std::max(atlas.TexWidth, atlas.TexHeight) <= max_atlas_size;
}

void set_widget_font_size(float widget_size, float) {
    ImGuiIO& io = ImGui::GetIO();
    io.FontGlobalScale = widget_size / io.Fonts->ConfigData[0].SizePixels;
}
#endif

}  // namespace

void Fonts::request_glyphs(std::string_view text) noexcept {
    for_each_character(text, [this](unsigned character, std::size_t) {
        if (character <= last_latin_1_character || character >= requested_glyphs_.size() ||
            requested_glyphs_[character])
            return;
        requested_glyphs_[character] = true;
        const bool is_first_cjk = character >= first_cjk_character &&
                                  character != IM_UNICODE_CODEPOINT_INVALID &&
                                  !std::exchange(needs_cjk_font_, true);
        needs_rebuild_ = needs_rebuild_ || has_static_atlas || is_first_cjk;
    });
}

// Returns true if the fallback font changed.
bool Fonts::load_fallback_font(const std::string& fallback_file) try {
    static const std::string no_file;
    const auto get_system_font = []() -> const std::string& {
        static const std::string file = find_system_font();
        return file;
    };
    const std::string& file = !fallback_file.empty() ? fallback_file
                              : needs_cjk_font_      ? get_system_font()
                                                     : no_file;
    if (file == fallback_file_) return false;
    clear_atlas();
    fallback_file_ = file;
    fallback_data_ = file.empty() ? "" : base::read_font(file);
    return true;
} catch (const base::InputError&) {
    // The file was validated when it was configured, so it has since been removed.
    fallback_data_.clear();
    return true;
}

void Fonts::select_fonts() {
    fonts_.clear();
    const auto select = [this](Face face, float size) {
        fonts_.push_back({face, std::round(size)});
    };
    // ImGui uses the first font for widgets.
    if (!has_static_atlas) {
        for (const Face face : {Face::regular, Face::bold, Face::code}) select(face, body_size);
        return;
    }
    for (const float size : {body_size, small_size}) select(Face::regular, size * scales_.normal);
    for (const float size : {body_size, 20.0F, 42.0F}) select(Face::bold, size * scales_.normal);
    if (scales_.large == 0) return;
    select(Face::regular, 17 * scales_.large);
    for (const float size : {20.0F, 32.0F}) select(Face::bold, size * scales_.large);
    select(Face::regular, 26 * std::max(scales_.lesson_text, scales_.large));
    if (scales_.lesson_text > scales_.large) select(Face::bold, 32 * scales_.lesson_text);
    if (scales_.lesson_text > 0) select(Face::code, 22 * scales_.lesson_text);
}

// In pixels, at a raster scale of 1. Only a fallback font has CJK glyphs.
float Fonts::estimate_atlas_area() const noexcept {
    const std::size_t cjk_count = (requested_glyphs_ >> first_cjk_character).count();
    const std::size_t latin_count =
        last_latin_1_character - ' ' + requested_glyphs_.count() - cjk_count;
    const float glyph_area =
        static_cast<float>(latin_count) * latin_glyph_area +
        (fallback_data_.empty() ? 0 : static_cast<float>(cjk_count) * cjk_glyph_area);
    float area = 0;
    for (const LoadedFont& loaded : fonts_) area += glyph_area * loaded.size * loaded.size;
    return area;
}

// `raster_scale` is atlas pixels per ImGui unit.
void Fonts::add_fonts(float raster_scale) {
    const std::array files{embedded::regular_font, embedded::bold_font, embedded::code_font};
    clear_atlas();
    for (LoadedFont& loaded : fonts_) {
        const float pixels = loaded.size * raster_scale;
        ImFontConfig config;
        config.OversampleH = pixels < 24 ? 2 : 1;
        loaded.font = add_font_data(files[static_cast<std::size_t>(loaded.face)], pixels, config,
                                    glyph_ranges_.data());
        config.MergeMode = true;
        if (!fallback_data_.empty())
            add_font_data(fallback_data_, pixels * fallback_size_factor, config,
                          glyph_ranges_.data());
    }
}

void Fonts::load_fonts() {
    glyph_ranges_ = {' ', last_latin_1_character};
    for (unsigned character = 0; character < requested_glyphs_.size(); ++character) {
        if (requested_glyphs_[character])
            glyph_ranges_.insert(glyph_ranges_.end(), 2, static_cast<ImWchar>(character));
    }
    glyph_ranges_.push_back(0);
    select_fonts();

    // The estimate avoids rasterising a huge atlas only to discard it.
    float raster_scale =
        has_static_atlas
            ? std::min(scales_.density, max_atlas_size / std::sqrt(estimate_atlas_area()))
            : 1;
    add_fonts(raster_scale);
    while (!build_atlas_within_limit()) {
        raster_scale *= raster_scale_backoff;
        add_fonts(raster_scale);
    }
}

bool Fonts::prepare(Scales scales, const std::string& fallback_file) {
    scales.density = std::min(scales.density, max_density);
    if (fonts_.empty()) request_glyphs(punctuation);
    const bool rescaled = std::exchange(scales_, scales) != scales;
    const bool fallback_changed = load_fallback_font(fallback_file);
    const bool changed = std::exchange(needs_rebuild_, false) || fallback_changed ||
                         fonts_.empty() || (rescaled && has_static_atlas);
    if (changed) load_fonts();
    set_widget_font_size(std::round(body_size * scales.normal), scales.density);
    return changed && has_static_atlas;
}

ImFont* Fonts::find_font(Face face, float size) const noexcept {
    // Prefer a larger font: minification blurs less than magnification.
    const auto get_mismatch = [&](const LoadedFont& loaded) {
        return (loaded.face == face ? 0.0F : 1e6F) +
               (loaded.size >= size ? loaded.size - size : 1000 + size - loaded.size);
    };
    return std::ranges::min_element(fonts_, {}, get_mismatch)->font;
}

}  // namespace ui
