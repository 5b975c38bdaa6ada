/* The pacing library for C99, and for anything that can call C.
 *
 *     pacing_limiter* limiter = pacing_limiter_create(60);
 *     while (running) {
 *         update(pacing_limiter_wait(limiter));
 *         draw();
 *     }
 *     pacing_limiter_destroy(limiter);
 *
 * Durations are seconds. Timestamps are nanoseconds on the clock of pacing_now_ns(). Start
 * options from their default function, so that a field added later has its default.
 * The C++ headers say more about each call. */
#ifndef PACING_PACING_H
#define PACING_PACING_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pacing_limiter pacing_limiter;

typedef struct pacing_limiter_options {
    bool spin;             /* False only sleeps: half the CPU, and as late as the timer. */
    bool variable_refresh; /* Never faster than the target, even after a late frame. */
    bool tune_thread;
    int refresh_divisor; /* If not 0, the target is the display's rate divided by this. */
} pacing_limiter_options;

typedef struct pacing_tick {
    double delta_s;
    uint64_t frame;
    int64_t show_at_ns; /* 0 unless locked to the display. */
    bool late;
    bool woken;
} pacing_tick;

typedef enum pacing_lock_status {
    PACING_LOCKED,
    PACING_NO_FRAME_PAIR,
    PACING_UNSUPPORTED_MODE,
    PACING_UNSUPPORTED_DEADLINES,
    PACING_NO_REFRESH_RATE,
    PACING_VSYNC_OFF,
    PACING_NOT_A_REFRESH_DIVISOR,
    PACING_NO_REFRESH_PHASE,
    PACING_OVERLOADED,
    PACING_VARIABLE_REFRESH
} pacing_lock_status;

typedef struct pacing_status {
    pacing_lock_status lock;
    int refresh_divisor;
    double target_fps;
    double cpu_time_s;
    double gpu_time_s;
    bool needs_overlap;
} pacing_status;

typedef struct pacing_display {
    double refresh_hz;  /* 0 if unknown. With variable refresh, the maximum. */
    int64_t refresh_ns; /* Any recent refresh, or 0 without a steady grid. */
    bool vsync;
    bool variable_refresh;
    int composition_refresh_count; /* Added by a compositor, and included in display times. */
    bool needs_blocking_swaps;     /* `refresh_ns` will expire unless swaps block. */
} pacing_display;

typedef enum pacing_source {
    PACING_SOURCE_UNKNOWN,
    PACING_SOURCE_ESTIMATED,
    PACING_SOURCE_MEASURED
} pacing_source;

/* From pacing_presenter_take_frame_report(). frame_report.hpp defines the fields. */
typedef struct pacing_frame_report {
    uint64_t frame;
    double frame_time_s;
    double cpu_time_s;
    double gpu_time_s; /* Negative if unknown. */
    double latency_s;  /* Negative if unknown, or if the frame was dropped. */
    int repeat_count;
    bool is_dropped;
    pacing_source display_source;
} pacing_frame_report;

pacing_limiter_options pacing_default_limiter_options(void);
/* 0 fps is no cap. Null unless fps is that, or from 0.001 to 1,000,000. */
pacing_limiter* pacing_limiter_create(double fps);
pacing_limiter* pacing_limiter_create_with(double fps, const pacing_limiter_options* options);
void pacing_limiter_destroy(pacing_limiter* limiter);

/* Each of these two returns the time since the last tick. */
double pacing_limiter_wait(pacing_limiter* limiter);
double pacing_limiter_begin_frame(pacing_limiter* limiter);
void pacing_limiter_end_frame(pacing_limiter* limiter);
pacing_tick pacing_limiter_last_tick(const pacing_limiter* limiter);

/* False, with nothing changed, for a target that pacing_limiter_create() would reject. */
bool pacing_limiter_set_target(pacing_limiter* limiter, double fps);
void pacing_limiter_set_options(pacing_limiter* limiter, const pacing_limiter_options* options);
/* These two options have setters, so that the options struct keeps its size for existing binaries
 * and foreign-function bindings. pacing_limiter_set_options() leaves them unchanged. The first
 * returns false, with nothing changed, unless 0 < miss_rate < 1. */
bool pacing_limiter_set_target_miss_rate(pacing_limiter* limiter, double miss_rate);
void pacing_limiter_set_automatic_rate(pacing_limiter* limiter, bool enabled);
void pacing_limiter_reset(pacing_limiter* limiter);
/* The one call for other threads. */
void pacing_limiter_wake(pacing_limiter* limiter);

/* For the display lock. A `refresh_ns` of 0 is no steady grid, and a `shown_ns` of 0 a dropped
 * frame. */
void pacing_limiter_set_display(pacing_limiter* limiter, double refresh_hz, int64_t refresh_ns,
                                bool vsync);
/* The same, with every field of the C++ Display. Start from a zeroed struct. */
void pacing_limiter_set_display_timing(pacing_limiter* limiter, const pacing_display* display);
void pacing_limiter_report(pacing_limiter* limiter, uint64_t frame, int64_t shown_ns);
/* The CPU flushed the frame's last command at `submit_ns`, and the GPU finished it at `end_ns`. */
void pacing_limiter_report_gpu_timing(pacing_limiter* limiter, uint64_t frame, int64_t submit_ns,
                                      int64_t end_ns);
void pacing_limiter_report_back_buffer_wait(pacing_limiter* limiter, double duration_s);
pacing_status pacing_limiter_get_status(const pacing_limiter* limiter);
/* A static string, or null for a value that is not a pacing_lock_status. */
const char* pacing_get_lock_description(pacing_lock_status status);
int64_t pacing_now_ns(void);
double pacing_variable_refresh_cap(double highest_hz);

typedef struct pacing_timestep pacing_timestep;

typedef enum pacing_stepping {
    PACING_VARIABLE,
    PACING_SMOOTHED,
    PACING_FIXED,
    PACING_INTERPOLATED
} pacing_stepping;

typedef struct pacing_timestep_options {
    pacing_stepping stepping;
    double tick_s;
    double longest_frame_s;
} pacing_timestep_options;

typedef struct pacing_steps {
    int count;
    double each_s;
    double blend; /* The weight of the newest state against the one before it. */
} pacing_steps;

pacing_timestep_options pacing_default_timestep_options(void);
/* Null for an unknown stepping, or a duration that is not above 0. */
pacing_timestep* pacing_timestep_create(const pacing_timestep_options* options);
void pacing_timestep_destroy(pacing_timestep* timestep);
pacing_steps pacing_timestep_advance(pacing_timestep* timestep, double delta_s);
/* For a loop that is deliberately capped at `target_fps`: a low cap then runs at full speed. */
pacing_steps pacing_timestep_advance_capped(pacing_timestep* timestep, double delta_s,
                                            double target_fps);

typedef struct pacing_stats pacing_stats;

/* A metric is 0 until it has enough frames. */
typedef struct pacing_figures {
    int64_t frames;
    int64_t late_frames;
    double elapsed_s;
    double fps;
    double low_1_percent_fps;
} pacing_figures;

/* Up to the last 240 values, oldest first. It is valid until the statistics change. */
typedef struct pacing_series {
    const float* values_ms;
    int count;
} pacing_series;

pacing_stats* pacing_stats_create(void);
void pacing_stats_destroy(pacing_stats* stats);
/* Adds the limiter's last tick. */
void pacing_stats_add(pacing_stats* stats, const pacing_limiter* limiter);
void pacing_stats_add_report(pacing_stats* stats, const pacing_frame_report* report);
/* Leaves the recent values unchanged. */
void pacing_stats_clear(pacing_stats* stats);
pacing_figures pacing_stats_figures(const pacing_stats* stats);
double pacing_stats_percentile_s(const pacing_stats* stats, int percent);
int64_t pacing_stats_get_repeated_frame_count(const pacing_stats* stats);
pacing_series pacing_stats_get_recent_frame_times(const pacing_stats* stats);
pacing_series pacing_stats_get_recent_gpu_times(const pacing_stats* stats);
pacing_series pacing_stats_get_recent_latencies(const pacing_stats* stats);

#ifdef __cplusplus
}
#endif

#endif
