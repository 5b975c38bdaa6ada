// The controls for the frame rate target, the load file, the limiter and vsync.
#pragma once

#include "ui/draw/context.hpp"

namespace ui {

void draw_target_controls(const Context& context);
// The load file and Recommend. `stream_index` is a lane's index, or 0 in the single view.
void draw_load_controls(const Context& context, std::size_t stream_index);
void draw_limiter_controls(const Context& context);
void draw_vsync_controls(const Context& context);

}  // namespace ui
