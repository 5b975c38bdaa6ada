// The embedded fonts and an optional fallback font. This is the only UI module that differs between
// ImGui 1.86 and 1.92.
#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ui {

enum class Face : std::uint8_t { regular, bold, code };

inline constexpr float body_size = 15;
inline constexpr float small_size = 13;

// Calls `callback` with each code point of UTF-8 `text` and its byte offset. Invalid bytes decode
// to U+FFFD.
template <typename Callback>
void for_each_character(std::string_view text, Callback callback) {
    for (std::size_t offset = 0; offset < text.size();) {
        unsigned character = static_cast<unsigned char>(text[offset]);
        const int length = character < 0x80 ? 1
                                            : ImTextCharFromUtf8(&character, &text[offset],
                                                                 text.data() + text.size());
        callback(character, offset);
        offset += std::max(length, 1);
    }
}

// The start of the Chinese, Japanese and Korean ranges.
inline constexpr unsigned first_cjk_character = 0x2e80;

// The limit on the width and height of ImGui 1.86's font atlas. Hardware with OpenGL 3.3 supports
// textures of at least 8192 pixels; half of that limits the texture to 64 MiB. ImGui 1.92 limits
// its atlas itself.
inline constexpr int max_atlas_size = 4096;

class Fonts {
public:
    struct Scales {
        float normal = 0;
        float large = 0;        // For lessons and presenting, or 0.
        float lesson_text = 0;  // For a lesson's question and answer, or 0.
        float density = 1;      // Framebuffer pixels per ImGui unit.

        bool operator==(const Scales&) const = default;
    };

    // Call between frames. `fallback_file` may be empty. Returns true if the renderer must upload
    // the font atlas again. Glyphs that would exceed max_atlas_size are rasterised at a lower
    // resolution, which does not change the layout.
    bool prepare(Scales scales, const std::string& fallback_file);
    // Adds the characters of `text` to the atlas at the next prepare().
    void request_glyphs(std::string_view text) noexcept;
    bool needs_rebuild() const noexcept { return needs_rebuild_; }

    // The loaded font closest to `size`, which is in ImGui units.
    ImFont* find_font(Face face, float size) const noexcept;

private:
    struct LoadedFont {
        Face face;
        float size;
        ImFont* font = nullptr;
    };

    bool load_fallback_font(const std::string& fallback_file);
    void select_fonts();
    float estimate_atlas_area() const noexcept;
    void add_fonts(float raster_scale);
    void load_fonts();

    std::vector<LoadedFont> fonts_;
    Scales scales_;
    std::bitset<IM_UNICODE_CODEPOINT_MAX + 1> requested_glyphs_;
    std::vector<ImWchar> glyph_ranges_;
    bool needs_rebuild_ = false;
    bool needs_cjk_font_ = false;
    std::string fallback_file_;
    std::string fallback_data_;
};

}  // namespace ui
