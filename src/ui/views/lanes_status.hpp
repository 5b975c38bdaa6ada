// The status line of the lanes view.
#pragma once

#include "ui/draw/context.hpp"

namespace ui {

base::LongText format_lanes_status(const Context& context, const lanes::LaneGroup& lanes);

}  // namespace ui
