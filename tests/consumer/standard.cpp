// Every header compiles as C++17, and linking the library has not raised this program's standard.
#include <pacing/frame_stats.hpp>
#include <pacing/timestep.hpp>

static_assert(__cplusplus == 201703L);
