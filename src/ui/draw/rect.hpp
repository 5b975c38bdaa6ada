#pragma once

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace ui {

// Layout removes strips from a rectangle's edges, so that areas cannot overlap.
struct Rect {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;

    float width() const noexcept { return right - left; }
    float height() const noexcept { return bottom - top; }
    ImVec2 get_min() const noexcept { return {left, top}; }
    ImVec2 get_max() const noexcept { return {right, bottom}; }
    ImVec2 get_centre() const noexcept { return {(left + right) / 2, (top + bottom) / 2}; }
    bool has_min_size(float min_size) const noexcept {
        return width() >= min_size && height() >= min_size;
    }

    bool contains(ImVec2 point) const noexcept {
        return point.x >= left && point.x < right && point.y >= top && point.y < bottom;
    }

    Rect cut_top(float size) noexcept {
        const float from = top;
        top = std::min(top + std::round(size), bottom);
        return {left, from, right, top};
    }
    Rect cut_bottom(float size) noexcept {
        const float from = bottom;
        bottom = std::max(bottom - std::round(size), top);
        return {left, bottom, right, from};
    }
    Rect cut_left(float size) noexcept {
        const float from = left;
        left = std::min(left + std::round(size), right);
        return {from, top, left, bottom};
    }
    Rect cut_right(float size) noexcept {
        const float from = right;
        right = std::max(right - std::round(size), left);
        return {right, top, from, bottom};
    }

    Rect inset(float x, float y) const noexcept {
        x = std::min(std::round(x), width() / 2);
        y = std::min(std::round(y), height() / 2);
        return {left + x, top + y, right - x, bottom - y};
    }

    // One of `count` equal parts with a gap between them.
    Rect get_column(std::size_t index, std::size_t count, float gap) const noexcept {
        const float pitch = (width() + gap) / static_cast<float>(count);
        const float from = std::round(left + pitch * static_cast<float>(index));
        return {from, top, from + std::max(std::floor(pitch - gap), 0.0F), bottom};
    }
    Rect get_row(std::size_t index, std::size_t count, float gap) const noexcept {
        const Rect transposed = Rect{top, left, bottom, right}.get_column(index, count, gap);
        return {left, transposed.left, right, transposed.right};
    }
};

}  // namespace ui
