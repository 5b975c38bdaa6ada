// The input latency pattern: a ring for each lane, at the pointer position that its displayed frame
// sampled.
#pragma once

#include "ui/draw/context.hpp"

namespace ui {

// Adds the mouse position in `area` to the pointer history. Call once a frame.
void sample_pointer(const Context& context, Rect area);
// Returns the recorded position at playback time `time`, as a point in `area`.
ImVec2 get_pointer_position(const Context& context, Rect area, pacing::Duration time);

void draw_pointers(const Context& context, Rect area);

}  // namespace ui
