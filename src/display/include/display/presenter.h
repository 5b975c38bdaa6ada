/* display::Presenter for C99. presenter.hpp says more about each call.
 *
 *     const pacing_window callbacks = pacing_make_sdl_window(window);
 *     pacing_presenter* presenter = pacing_presenter_create(&callbacks, 1);
 *     while (running) {
 *         const double delta_s = pacing_limiter_begin_frame(limiter);
 *         read_input(); update(delta_s); draw();
 *         pacing_presenter_present(presenter, limiter);
 *     }
 *     pacing_presenter_destroy(presenter);
 */
#ifndef DISPLAY_PRESENTER_H
#define DISPLAY_PRESENTER_H

#include "display/window.h"
#include "pacing/pacing.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pacing_presenter pacing_presenter;

typedef enum pacing_vsync_state {
    PACING_VSYNC_UNKNOWN,
    PACING_VSYNC_INACTIVE,
    PACING_VSYNC_ACTIVE
} pacing_vsync_state;

/* Copies `window`, whose OpenGL context must be current. Null if a required callback is null. */
pacing_presenter* pacing_presenter_create(const pacing_window* window, int swap_interval);
/* Call it before the context is destroyed. */
void pacing_presenter_destroy(pacing_presenter* presenter);

/* The first follows pacing_limiter_begin_frame(), and the second pacing_limiter_wait(). */
void pacing_presenter_present(pacing_presenter* presenter, pacing_limiter* limiter);
void pacing_presenter_present_now(pacing_presenter* presenter, pacing_limiter* limiter);
/* Optional. Returns the seconds to pass to pacing_limiter_report_back_buffer_wait(). */
double pacing_presenter_acquire_back_buffer(pacing_presenter* presenter);
/* Optional. Call it before the frame's first GL command. */
void pacing_presenter_begin_drawing(pacing_presenter* presenter);
/* Moves the oldest complete report to `report`. False if there is none. */
bool pacing_presenter_take_frame_report(pacing_presenter* presenter, pacing_frame_report* report);

void pacing_presenter_set_swap_interval(pacing_presenter* presenter, int interval);
pacing_display pacing_presenter_get_display(const pacing_presenter* presenter);
pacing_source pacing_presenter_get_source(const pacing_presenter* presenter);
pacing_vsync_state pacing_presenter_get_vsync_state(const pacing_presenter* presenter);
bool pacing_presenter_is_hidden(pacing_presenter* presenter);

#ifdef __cplusplus
}
#endif

#endif
