#pragma once

#ifdef _MSC_VER
#include <intrin.h>
#endif

namespace pacing {

// The spin-wait hint: the core yields to its sibling hardware thread and draws less power.
#if defined(_MSC_VER) && (defined(_M_X64) || defined(_M_IX86))
inline void cpu_relax() noexcept { _mm_pause(); }
#elif defined(__x86_64__) || defined(__i386__)
inline void cpu_relax() noexcept { __builtin_ia32_pause(); }
#elif defined(__aarch64__)
inline void cpu_relax() noexcept { asm volatile("yield"); }
#else
inline void cpu_relax() noexcept {}
#endif

}  // namespace pacing
