#include "capture/loaded_capture.hpp"

#include <algorithm>
#include <functional>

#include "base/files.hpp"
#include "capture/stream_builder.hpp"
#include "measure/display_backend.hpp"

namespace capture {
namespace {

std::size_t get_default_stream_index(const Capture& capture) {
    if (capture.default_to_merged) return capture.streams.size() - 1;
    const auto game = std::ranges::find(capture.streams, false, &Stream::is_compositor);
    return game != capture.streams.end() ? game - capture.streams.begin() : 0;
}

// Pads with default cells, so that a column that only some parts have stays aligned.
template <typename Cell>
void append_column(std::deque<Cell>& column, std::size_t row_count, const std::deque<Cell>& part,
                   std::size_t part_row_count) {
    if (column.empty() && part.empty()) return;
    column.resize(row_count);
    column.append_range(part);
    column.resize(row_count + part_row_count);
}

void merge_findings(TimestampFindings& total, const TimestampFindings& part,
                    std::size_t first_row) {
    if (total.corrected_count == 0 && part.corrected_count > 0) {
        total.first_correction = part.first_correction;
        total.first_correction.frame_number += first_row;
    }
    total.corrected_count += part.corrected_count;
    total.gap_count += part.gap_count;
    total.gap_duration += part.gap_duration;
    if (part.contradicting_span_s)
        total.contradicting_span_s =
            total.contradicting_span_s.value_or(0) + *part.contradicting_span_s;
}

const char* get_logging_advice(std::string_view format) noexcept {
    return format == "MangoHud" ? "log with log_interval=0" : "log every frame";
}

// Concatenates the parts of a merged stream.
Stream extract_stream(std::vector<Stream>& streams, std::size_t index) {
    Stream stream = std::move(streams[index]);
    if (!stream.part_indices.empty()) stream.display = streams[stream.part_indices.front()].display;
    for (const std::size_t part_index : stream.part_indices) {
        const Stream part = std::move(streams[part_index]);
        const std::size_t row_count = stream.intervals.size();
        append_column(stream.cost_cells, row_count, part.cost_cells, part.intervals.size());
        append_column(stream.gaps, row_count, part.gaps, part.intervals.size());
        merge_findings(stream.timestamps, part.timestamps, row_count);
        stream.intervals.append_range(part.intervals);
        stream.start_intervals_ms.append_range(part.start_intervals_ms);
        if (!stream.target_changes.empty()) stream.target_changes.push_back({row_count, 0});
        for (const auto& [row, fps] : part.target_changes)
            stream.target_changes.push_back({row_count + row, fps});
        if (part.cpu_totals)
            (stream.cpu_totals ? *stream.cpu_totals : stream.cpu_totals.emplace())
                .merge(*part.cpu_totals);
        stream.cpu_cells.append_range(part.cpu_cells);
        stream.display_cells.append_range(part.display_cells);
        // A merged stream is only as reliable as its least reliable part.
        stream.source = std::min(stream.source, part.source);
        // Repeated frames cannot be counted across different displays or targets.
        if (stream.display != part.display || stream.target_fps != part.target_fps)
            stream.display = {0};
        stream.logs_animation_error = stream.logs_animation_error || part.logs_animation_error;
        stream.cpu_may_include_waits = part.cpu_may_include_waits;
        stream.vsync_row_count += part.vsync_row_count;
        stream.invalid_cell_count += part.invalid_cell_count;
    }
    return stream;
}

// Returns everything but the frames and their statistics, and the selected stream.
std::pair<LoadedCapture, Stream> select_stream(Capture capture, const std::filesystem::path& name,
                                               int stream_number) {
    if (stream_number > std::ssize(capture.streams))
        throw base::make_file_error(name, fmt::format("there is no stream {}; it has {}",
                                                      stream_number, capture.streams.size()));
    LoadedCapture loaded{{capture},
                         {capture.streams.begin(), capture.streams.end()},
                         stream_number > 0 ? stream_number - 1 : get_default_stream_index(capture)};
    const std::vector<std::size_t>& parts = loaded.get_stream().part_indices;
    const auto display_count = std::ranges::count_if(
        parts, [&](std::size_t part) { return !capture.streams[part].display_cells.empty(); });
    loaded.has_partial_display_data = display_count > 0 && display_count < std::ssize(parts);
    if (loaded.has_partial_display_data) {
        for (const std::size_t part : parts) remove_display_cells(capture.streams[part]);
    }
    Stream stream = extract_stream(capture.streams, loaded.stream_index);
    if (!loaded.samples) loaded.costs = summarize_costs(stream);
    return {std::move(loaded), std::move(stream)};
}

void compute_statistics(LoadedCapture& loaded, const std::optional<measure::DisplayModel>& model,
                        const std::stop_token& stop) {
    const Stream& stream = *loaded.frames;
    measure::Statistics& statistics = loaded.statistics;
    std::size_t added_count = 0;
    Duration last_displayed_offset{};
    const auto add_frame = [&](const measure::FrameRecord& frame) {
        statistics.add_gap(stream.get_gap(added_count++));
        if (frame.display_time) last_displayed_offset = statistics.get_series().get_duration();
        statistics.add(frame);
    };
    LogSource source{loaded.frames, {}};
    std::optional<measure::DisplayBackend> display;
    if (model) display.emplace().configure(*model, true);
    for (std::size_t remaining = stream.intervals.size(); remaining > 0 && !stop.stop_requested();
         --remaining) {
        const measure::FrameRecord frame = source.read_next_frame();
        if (!display) {
            add_frame(frame);
            continue;
        }
        display->submit(frame);
        while (const auto completed =
                   display->pop_completed(remaining > 1 ? frame.swap_end_time : Time::max()))
            add_frame(*completed);
    }
    const auto to_mean = [](std::optional<double> ms) {
        return ms ? measure::Mean{pacing::from_ms(*ms), 1} : measure::Mean{};
    };
    statistics.set_cpu_totals(stream.cpu_totals.value_or(measure::Statistics::CpuTotals{
        .cpu_time = to_mean(loaded.costs.cpu_ms), .gpu_time = to_mean(loaded.costs.gpu_ms)}));
    if (stream.final_display_interval > Duration{})
        statistics.add_final_display_interval(last_displayed_offset, stream.final_display_interval);
}

// Such as "1 row was" or "2 rows were".
std::string format_count(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? " was" : "s were");
}

}  // namespace

std::optional<std::size_t> LoadedCapture::find_merged_stream() const noexcept {
    for (std::size_t index = 0; index < streams.size(); ++index) {
        if (std::ranges::contains(streams[index].part_indices, stream_index)) return index;
    }
    return {};
}

std::string LoadedCapture::describe_selection() const {
    const StreamSummary& stream = get_stream();
    if (!stream.part_indices.empty())
        return fmt::format("{}: {} parts end to end", stream.name, stream.part_indices.size());
    if (const auto merged = find_merged_stream())
        return fmt::format("{}: only {} of {} frames; stream {} has them all", stream.name,
                           stream.frame_count, streams[*merged].frame_count, *merged + 1);
    if (streams.size() == 1) return stream.name;
    const bool follows_only_compositors =
        std::ranges::all_of(std::span{streams}.first(stream_index), &StreamSummary::is_compositor);
    return fmt::format(
        "{}, {} of {} streams{}", stream.name,
        follows_only_compositors ? "the busiest" : fmt::format("number {}", stream_index + 1),
        streams.size(),
        follows_only_compositors && stream_index > 0 ? " apart from the desktop's" : "");
}

std::vector<std::string> LoadedCapture::describe_defects() const {
    std::vector<std::string> sentences;
    const TimestampFindings& timestamps = frames->timestamps;
    if (skipped_rows.count > 0) {
        std::string text = format_count(skipped_rows.count, "row") + " left out";
        for (const std::string& example : skipped_rows.examples)
            text += (&example == skipped_rows.examples.data() ? ": " : "; ") + example;
        sentences.push_back(
            text + (skipped_rows.count > std::ssize(skipped_rows.examples) ? "; and more." : "."));
    }
    if (has_missing_rows())
        sentences.push_back(fmt::format(
            "Rows are missing: the timestamps have {} {}, of {:.3g} s in all. The duration "
            "includes that time, and the rates are those of the rows that are present.",
            timestamps.gap_count, timestamps.gap_count == 1 ? "gap" : "gaps",
            pacing::to_seconds(timestamps.gap_duration)));
    if (const auto& first = timestamps.first_correction; timestamps.corrected_count > 0)
        sentences.push_back(fmt::format(
            "{} contradicted by the timestamps, and corrected: frame {} is logged as {:.6g} ms, "
            "but took {:.4g} ms.",
            format_count(timestamps.corrected_count, "frame time"), first.frame_number,
            first.logged_ms, first.corrected_ms));
    if (timestamps.contradicting_span_s)
        sentences.push_back(
            fmt::format("The timestamps span {:.4g} s, which contradicts the frame times, so they "
                        "were ignored. Check the unit of both columns.",
                        *timestamps.contradicting_span_s));
    if (frames->invalid_cell_count > 0)
        sentences.push_back(format_count(frames->invalid_cell_count, "invalid cell") +
                            " left out.");
    if (truncated_line_number)
        sentences.push_back(
            fmt::format("Line {}, the last, is cut off and was left out.", *truncated_line_number));
    return sentences;
}

void LoadedCapture::require_frames(const std::filesystem::path& file,
                                   std::string_view operation) const {
    if (!samples) return;
    throw base::make_file_error(
        file, fmt::format(
                  "this log is sampled, so it has no frames to {}: its {} rows span {:.1f} s; {}",
                  operation, samples->row_count, samples->duration_s, get_logging_advice(format)));
}

std::string LoadedCapture::describe_samples() const {
    if (!samples) return {};
    const auto average_fps = samples->get_average_fps();
    return fmt::format(
        "{} rows in {:.1f} s, not one for each frame, give only an average {}. For the rest, {}",
        samples->row_count, samples->duration_s,
        average_fps
            ? fmt::format("of about {:.1f} fps", *average_fps)
            : fmt::format("between {:.1f} and {:.1f} fps", samples->min_fps, samples->max_fps),
        get_logging_advice(format));
}

// A row that was left out leaves a gap too, but it has already been reported.
bool LoadedCapture::has_missing_rows() const noexcept {
    return frames->timestamps.gap_count > skipped_rows.count;
}

measure::MetricSet LoadedCapture::compute_metrics() const {
    measure::MetricSet metrics{{statistics}};
    if (!samples) return metrics;
    metrics[measure::MetricId::frames].reset();
    metrics[measure::MetricId::duration_s] = samples->duration_s;
    metrics[measure::MetricId::avg_fps] = samples->get_average_fps();
    return metrics;
}

void LoadedCapture::seek(LogSource& source, Duration position) const noexcept {
    std::size_t index = 0;
    Duration offset{};
    for (const measure::Sample& bucket : statistics.get_series().get_buckets()) {
        if (bucket.frame_count == 0) continue;
        if (bucket.time.time_since_epoch() >= position) break;
        index += bucket.frame_count;
        offset = bucket.time.time_since_epoch();
    }
    const std::deque<Duration>& intervals = frames->intervals;
    for (; index < intervals.size(); ++index) {
        const Duration end_offset = offset + frames->get_gap(index) + intervals[index];
        if (end_offset > position) break;
        offset = end_offset;
    }
    index < intervals.size() ? source.seek(index, offset) : source.seek(0, {});
}

LoadedCapture load_capture(Capture capture, const std::filesystem::path& name,
                           const LoadOptions& options, const std::stop_token& stop) {
    auto [loaded, stream] = select_stream(std::move(capture), name, options.stream);
    if (options.is_model_forced) remove_display_cells(stream);
    const auto model = stream.display_cells.empty() ? options.model : std::nullopt;
    loaded.statistics.reset(options.target_fps ? options.target_fps : stream.target_fps,
                            model.value_or(stream.display));
    if (options.target_fps) stream.target_changes.clear();
    loaded.frames = std::make_shared<Stream>(std::move(stream));
    if (!loaded.samples) compute_statistics(loaded, model, stop);
    return std::move(loaded);
}

LoadedCapture load_capture(const std::filesystem::path& file, const LoadOptions& options,
                           const std::stop_token& stop, const ProgressCallback& progress) {
    return load_capture(read_capture(file, stop, progress, options.detail), file, options, stop);
}

FrameCosts load_frame_costs(Capture capture, const std::filesystem::path& name, int stream) {
    auto [loaded, frames] = select_stream(std::move(capture), name, stream);
    loaded.require_frames(name, "take costs from");
    loaded.frames = std::make_shared<Stream>(std::move(frames));
    return {{loaded.costs},
            extract_frame_costs(*loaded.frames, loaded.costs),
            loaded.describe_selection(),
            loaded.streams,
            loaded.stream_index,
            loaded.describe_defects(),
            find_slow_run(*loaded.frames)};
}

FrameCosts load_frame_costs(const std::filesystem::path& file, int stream,
                            const std::stop_token& stop, const ProgressCallback& progress) {
    return load_frame_costs(read_capture(file, stop, progress), file, stream);
}

}  // namespace capture
