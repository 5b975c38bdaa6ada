#include <pacing/pacing.h>
#include <stdio.h>

int main(void) {
    pacing_limiter* limiter = pacing_limiter_create(100);
    pacing_stats* stats = pacing_stats_create();
    pacing_timestep_options options = pacing_default_timestep_options();
    options.stepping = PACING_FIXED;
    options.tick_s = 0.005;
    options.longest_frame_s = 60;
    pacing_timestep* timestep = pacing_timestep_create(&options);
    int ticks = 0;
    for (int frame = 0; frame < 20; ++frame) {
        ticks += pacing_timestep_advance(timestep, pacing_limiter_begin_frame(limiter)).count;
        pacing_limiter_end_frame(limiter);
        pacing_stats_add(stats, limiter);
    }
    const pacing_figures figures = pacing_stats_figures(stats);
    printf("%d %d %f\n", (int)figures.frames, ticks, figures.elapsed_s);
    pacing_timestep_destroy(timestep);
    pacing_stats_destroy(stats);
    pacing_limiter_destroy(limiter);
    return 0;
}
