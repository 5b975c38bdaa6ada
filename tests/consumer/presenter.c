/* The presenter with hand-written callbacks: no window, and OpenGL calls that do nothing. */
#include <display/presenter.h>
#include <stdio.h>
#include <string.h>

typedef struct MockWindow {
    int swap_count;
    int swap_interval;
} MockWindow;

static void swap_buffers(void* window) { ++((MockWindow*)window)->swap_count; }

static void set_swap_interval(void* window, int interval) {
    ((MockWindow*)window)->swap_interval = interval;
}

static void flush(void) {}

static pacing_gl_function get_proc_address(const char* name) {
    return strcmp(name, "glFlush") == 0 ? flush : NULL;
}

int main(void) {
    MockWindow window = {0, 0};
    pacing_window callbacks = {0};
    callbacks.user_data = &window;
    callbacks.swap_buffers = swap_buffers;
    callbacks.set_swap_interval = set_swap_interval;
    callbacks.get_proc_address = get_proc_address;
    pacing_presenter* presenter = pacing_presenter_create(&callbacks, 1);
    pacing_limiter* limiter = pacing_limiter_create(1000);
    int report_count = 0;
    for (int frame = 0; frame < 20; ++frame) {
        pacing_limiter_begin_frame(limiter);
        pacing_presenter_present(presenter, limiter);
        for (pacing_frame_report report; pacing_presenter_take_frame_report(presenter, &report);)
            report_count += report.frame == pacing_limiter_last_tick(limiter).frame;
    }
    printf("%d swaps, %d reports, interval %d\n", window.swap_count, report_count,
           window.swap_interval);
    pacing_limiter_destroy(limiter);
    pacing_presenter_destroy(presenter);
    return 0;
}
