// The session's current notification or error message.
#pragma once

#include "ui/draw/context.hpp"

namespace ui {

void draw_notification(const Context& context, Rect area);

}  // namespace ui
