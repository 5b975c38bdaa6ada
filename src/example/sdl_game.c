/* A game in C99 for SDL 2 or SDL 3: keep the paddle under the moving target with the mouse. Its
 * title shows its own latency. It needs SDL, OpenGL and pacefire::presenter:
 *     cc sdl_game.c $(pkg-config --cflags --libs pacefire-presenter sdl2 gl)
 * For SDL 3, add -DPACEFIRE_SDL_VERSION=3. */
#define GL_SILENCE_DEPRECATION
#if defined(PACEFIRE_SDL_VERSION) && PACEFIRE_SDL_VERSION == 3
#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>
#include <SDL3/SDL_opengl.h>
#define QUIT_EVENT SDL_EVENT_QUIT
#define MOUSE_MOTION_EVENT SDL_EVENT_MOUSE_MOTION
#define CREATE_WINDOW(title, width, height, flags) SDL_CreateWindow(title, width, height, flags)
#else
#include <SDL.h>
#include <SDL_opengl.h>
#define QUIT_EVENT SDL_QUIT
#define MOUSE_MOTION_EVENT SDL_MOUSEMOTION
#define CREATE_WINDOW(title, width, height, flags) \
    SDL_CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height, flags)
#endif

#include <display/presenter.h>
#include <display/sdl.h>

enum { window_width = 800, window_height = 600, paddle_width = 176, target_size = 24 };

/* Clearing inside a scissor box draws a rectangle with no shader and no loader. */
static void draw_box(double center_x, int bottom, int width, int height, float green) {
    glScissor((int)center_x - width / 2, bottom, width, height);
    glClearColor(0.05F, green, 0.12F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void show_metrics(SDL_Window* window, const pacing_stats* stats, double score_s) {
    const pacing_series latencies = pacing_stats_get_recent_latencies(stats);
    char latency[32] = "unknown";
    char title[128];
    if (latencies.count > 0)
        SDL_snprintf(latency, sizeof latency, "%.1f ms", latencies.values_ms[latencies.count - 1]);
    SDL_snprintf(title, sizeof title, "%.0f s on target, %.0f fps, %d repeated, latency %s",
                 score_s, pacing_stats_figures(stats).fps,
                 (int)pacing_stats_get_repeated_frame_count(stats), latency);
    SDL_SetWindowTitle(window, title);
}

static void run_game(SDL_Window* window) {
    const pacing_window callbacks = pacing_make_sdl_window(window);
    pacing_presenter* presenter = pacing_presenter_create(&callbacks, 1);
    pacing_limiter_options options = pacing_default_limiter_options();
    options.refresh_divisor = 1;
    pacing_limiter* limiter = pacing_limiter_create_with(60, &options);
    pacing_stats* stats = pacing_stats_create();
    double paddle_x = 0, time_s = 0, score_s = 0;
    for (bool is_running = true; is_running;) {
        const double delta_s = pacing_limiter_begin_frame(limiter);

        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == QUIT_EVENT) is_running = false;
            if (event.type == MOUSE_MOTION_EVENT) paddle_x = event.motion.x;
        }
        time_s += delta_s;
        const double target_x = window_width * (0.5 + 0.4 * SDL_sin(time_s));
        const bool is_on_target = 2 * SDL_fabs(target_x - paddle_x) < paddle_width;
        if (is_on_target) score_s += delta_s;

        draw_box(0.5 * window_width, 0, window_width, window_height, 0.03F);
        draw_box(paddle_x, 40, paddle_width, 12, is_on_target ? 0.9F : 0.4F);
        draw_box(target_x, 80, target_size, target_size, 0.9F);
        pacing_presenter_present(presenter, limiter);

        pacing_stats_add(stats, limiter);
        for (pacing_frame_report report; pacing_presenter_take_frame_report(presenter, &report);)
            pacing_stats_add_report(stats, &report);
        if (pacing_stats_figures(stats).elapsed_s < 1) continue;
        show_metrics(window, stats, score_s);
        pacing_stats_clear(stats);
    }
    pacing_stats_destroy(stats);
    pacing_limiter_destroy(limiter);
    pacing_presenter_destroy(presenter);
}

int main(int argc, char** argv) {
    (void)argc;
    (void)argv;
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window* window = CREATE_WINDOW("game", window_width, window_height, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) {
        SDL_Log("cannot create an OpenGL window: %s", SDL_GetError());
        return 1;
    }
    glEnable(GL_SCISSOR_TEST);
    run_game(window);
    SDL_Quit();
    return 0;
}
