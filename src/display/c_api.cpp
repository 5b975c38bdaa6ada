#include "../pacing/c_api.hpp"

#include "display/presenter.h"
#include "display/presenter.hpp"
#include "platform.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): C's name.
struct pacing_presenter {
    display::Presenter presenter;
};

static_assert(PACING_VSYNC_ACTIVE == static_cast<int>(pacing::VsyncState::active));

pacing_presenter* pacing_presenter_create(const pacing_window* window, int swap_interval) {
    if (window == nullptr || display::find_missing_callback(*window) != nullptr) return nullptr;
    return new pacing_presenter{display::Presenter{*window, swap_interval}};
}

void pacing_presenter_destroy(pacing_presenter* presenter) { delete presenter; }

void pacing_presenter_present(pacing_presenter* presenter, pacing_limiter* limiter) {
    presenter->presenter.present(limiter->limiter);
}

void pacing_presenter_present_now(pacing_presenter* presenter, pacing_limiter* limiter) {
    presenter->presenter.present_now(limiter->limiter);
}

double pacing_presenter_acquire_back_buffer(pacing_presenter* presenter) {
    return pacing::to_seconds(presenter->presenter.acquire_back_buffer());
}

void pacing_presenter_begin_drawing(pacing_presenter* presenter) {
    presenter->presenter.begin_drawing();
}

bool pacing_presenter_take_frame_report(pacing_presenter* presenter, pacing_frame_report* report) {
    const auto oldest_report = presenter->presenter.take_frame_report();
    if (oldest_report) *report = pacing::to_c_report(*oldest_report);
    return oldest_report.has_value();
}

void pacing_presenter_set_swap_interval(pacing_presenter* presenter, int interval) {
    presenter->presenter.set_swap_interval(interval);
}

pacing_display pacing_presenter_get_display(const pacing_presenter* presenter) {
    const pacing::Display timing = presenter->presenter.timing();
    return {
        timing.refresh_hz,       pacing::to_c_time(timing.refresh), timing.vsync,
        timing.variable_refresh, timing.composition_refresh_count,  timing.needs_blocking_swaps};
}

pacing_source pacing_presenter_get_source(const pacing_presenter* presenter) {
    return static_cast<pacing_source>(presenter->presenter.source());
}

pacing_vsync_state pacing_presenter_get_vsync_state(const pacing_presenter* presenter) {
    return static_cast<pacing_vsync_state>(presenter->presenter.get_vsync_state());
}

bool pacing_presenter_is_hidden(pacing_presenter* presenter) {
    return presenter->presenter.hidden();
}
