add_library(pacefire_measure STATIC
    cap_advice.cpp display_backend.cpp downsampled_series.cpp history.cpp metrics.cpp
    recent_rates.cpp refresh_strip.cpp simulated_display.cpp statistics.cpp)
target_link_libraries(pacefire_measure PUBLIC pacefire_settings)
