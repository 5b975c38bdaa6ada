// Short descriptions of settings, for titles and graph markers.
#pragma once

#include "base/text.hpp"
#include "settings/settings.hpp"

namespace settings {

// Appends text such as ", load 4 ± 2 ms".
void append_fault_description(base::Text& text, const PacingSettings& pacing) noexcept;
// Such as "60 fps, sleep, load 4 ± 2 ms": the target, the limiter and any non-default values.
base::Text describe_pacing(const PacingSettings& pacing) noexcept;
// Such as "limiter delay": the first changed setting that resets the metrics. Empty if none does.
base::Text describe_timing_change(const Settings& before, const Settings& after) noexcept;
// Whether no setting differs that can change what the window's frames cost.
bool has_same_load(const Settings& before, const Settings& after) noexcept;

}  // namespace settings
