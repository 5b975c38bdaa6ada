#include "refresh_rate_selector.hpp"

#include <cmath>
#include <utility>

namespace display {
namespace {

bool has_rate_changed(std::optional<double> new_hz, std::optional<double> old_hz) noexcept {
    if (!new_hz || !old_hz) return new_hz.has_value() != old_hz.has_value();
    return !pacing::is_same_rate(*new_hz, *old_hz, tunables::rate_update_tolerance);
}

}  // namespace

bool RefreshRateSelector::set_video_mode_rate(int refresh_hz) noexcept {
    if (refresh_hz < 0 || refresh_hz > tunables::max_refresh_hz) refresh_hz = 0;
    if (std::exchange(video_mode_hz_, refresh_hz) == refresh_hz) return false;
    reset_selection();
    return true;
}

bool RefreshRateSelector::set_reported_rate(double refresh_hz) noexcept {
    reported_hz_ = refresh_hz;
    if (!has_rate_changed(validate_reported_rate(), exact_hz_)) return false;
    reset_selection();
    return true;
}

bool RefreshRateSelector::set_corrected_rate(std::optional<double> refresh_hz) noexcept {
    if (std::exchange(corrected_hz_, refresh_hz) == refresh_hz) return false;
    measured_hz_.reset();
    return true;
}

void RefreshRateSelector::update_measured_rate(const VsyncEstimator& estimator) noexcept {
    // Only a stable grid may override an exact rate.
    if (exact_hz_ && !estimator.is_stable()) return;
    const auto refresh_hz = estimator.get_measured_hz();
    if (refresh_hz && has_rate_changed(refresh_hz, measured_hz_)) measured_hz_ = refresh_hz;
}

std::optional<double> RefreshRateSelector::get_refresh_hz() const noexcept {
    if (corrected_hz_) return measured_hz_.value_or(*corrected_hz_);
    if (exact_hz_ && (!measured_hz_ || pacing::is_same_rate(*measured_hz_, *exact_hz_,
                                                            tunables::rate_mismatch_tolerance)))
        return exact_hz_;
    if (measured_hz_) return measured_hz_;
    return video_mode_hz_ > 0 ? std::optional<double>{video_mode_hz_} : std::nullopt;
}

std::optional<VsyncEstimator> RefreshRateSelector::make_estimator() const noexcept {
    if (const auto refresh_hz = corrected_hz_ ? corrected_hz_ : exact_hz_)
        return VsyncEstimator{*refresh_hz, pacing::video_mode_tolerance};
    if (video_mode_hz_ == 0) return {};
    return VsyncEstimator{video_mode_hz_ + tunables::video_mode_offset_hz,
                          tunables::video_mode_uncertainty_hz / video_mode_hz_};
}

std::optional<double> RefreshRateSelector::validate_reported_rate() const noexcept {
    const bool is_valid = reported_hz_ >= 1 && reported_hz_ <= tunables::max_refresh_hz &&
                          (video_mode_hz_ == 0 || std::abs(reported_hz_ - video_mode_hz_) <=
                                                      tunables::max_rounding_error_hz);
    return is_valid ? std::optional{reported_hz_} : std::nullopt;
}

void RefreshRateSelector::reset_selection() noexcept {
    exact_hz_ = validate_reported_rate();
    corrected_hz_.reset();
    measured_hz_.reset();
}

}  // namespace display
