#pragma once

#include <gtest/gtest.h>
#include <pacefire_glad.h>

#include <deque>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace support {

// Replaces the loaded GL entry points for draws, timer queries and fences with a model, for its
// lifetime. A query's result or a fence's signal arrives `latency_frames` after it is issued.
class FakeGpu {
public:
    static constexpr int infinite_latency = std::numeric_limits<int>::max();

    FakeGpu() {
        instance = this;
        replace(glQueryCounter, [](GLuint query, GLenum) {
            instance->issue(query, instance->has_frozen_timestamps ? 0 : instance->time_ns);
        });
        replace(glBeginQuery, [](GLenum, GLuint query) {
            EXPECT_FALSE(instance->active_query_) << "nested GL_TIME_ELAPSED query";
            instance->active_query_ = {query, instance->time_ns};
        });
        replace(glEndQuery, [](GLenum) {
            const auto [query, start_ns] = std::exchange(instance->active_query_, {}).value();
            instance->issue(query, instance->time_ns - start_ns);
        });
        // A fence is a pointer to the index of the frame that issued it.
        replace(glFenceSync, [](GLenum, GLbitfield) {
            return reinterpret_cast<GLsync>(
                &instance->fence_frames_.emplace_back(instance->frame_index));
        });
        replace(glDeleteSync, [](GLsync) {});
        replace(glGetSynciv, [](GLsync fence, GLenum, GLsizei, GLsizei*, GLint* status) {
            *status =
                instance->is_complete(*reinterpret_cast<int*>(fence)) ? GL_SIGNALED : GL_UNSIGNALED;
        });
        replace(glClientWaitSync, [](GLsync, GLbitfield, GLuint64) -> GLenum {
            ++instance->stall_count;
            return GL_CONDITION_SATISFIED;
        });
        replace(glFlush, [] { ++instance->flush_count; });
        replace(glGetQueryiv, [](GLenum, GLenum, GLint* bits) { *bits = instance->counter_bits; });
        replace(glGetQueryObjectiv, read_query<GLint>);
        replace(glGetQueryObjectuiv, read_query<GLuint>);
        replace(glGetQueryObjecti64v, read_query<GLint64>);
        replace(glGetQueryObjectui64v, read_query<GLuint64>);
        replace(glFinish, [] { ++instance->stall_count; });
        replace(glUniform1i, [](GLint, GLint value) { instance->iteration_count_ = value; });
        replace(glViewport,
                [](GLint, GLint, GLsizei, GLsizei height) { instance->row_count_ = height; });
        replace(glDrawArrays, [](GLenum, GLint, GLsizei) {
            ++instance->draw_count;
            instance->time_ns += static_cast<GLuint64>(
                instance->ns_per_work * instance->row_count_ * instance->iteration_count_);
        });
    }
    FakeGpu(const FakeGpu&) = delete;
    FakeGpu& operator=(const FakeGpu&) = delete;
    ~FakeGpu() {
        for (const auto& restore : restore_actions_) restore();
        instance = nullptr;
    }

    int latency_frames = 2;
    int counter_bits = 64;
    bool has_frozen_timestamps = false;
    double ns_per_work = 1;  // The cost of one GpuLoad iteration over one row.
    int frame_index = 0;
    GLuint64 time_ns = 0;
    int draw_count = 0;
    int flush_count = 0;
    // Calls that would block on a real driver, and polls of a pending query beyond the eighth in
    // one frame, which indicate a busy-wait.
    int stall_count = 0;

private:
    struct Query {
        GLuint64 result = 0;
        int issue_frame = 0;
        std::map<int, int> poll_counts;  // By frame index.
    };

    template <typename Function>
    void replace(Function& entry_point, std::type_identity_t<Function> fake) {
        restore_actions_.emplace_back([&entry_point, original = std::exchange(entry_point, fake)] {
            entry_point = original;
        });
    }

    bool is_complete(int issue_frame) const { return frame_index - issue_frame >= latency_frames; }
    void issue(GLuint query, GLuint64 result) { queries_[query] = {result, frame_index}; }

    template <typename Value>
    static void read_query(GLuint name, GLenum parameter, Value* value) {
        Query& query = instance->queries_.at(name);
        const bool is_available = instance->is_complete(query.issue_frame);
        const bool is_poll = parameter == GL_QUERY_RESULT_AVAILABLE;
        const bool stalls =
            !is_available && (!is_poll || ++query.poll_counts[instance->frame_index] > 8);
        if (stalls) ++instance->stall_count;
        *value = static_cast<Value>(is_poll ? GLuint64{is_available || stalls} : query.result);
    }

    static inline FakeGpu* instance = nullptr;

    std::vector<std::function<void()>> restore_actions_;
    std::map<GLuint, Query> queries_;
    std::optional<std::pair<GLuint, GLuint64>> active_query_;  // Its name and start time.
    std::deque<int> fence_frames_;
    int row_count_ = 0;
    int iteration_count_ = 0;
};

}  // namespace support
