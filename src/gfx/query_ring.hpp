#pragma once

#include <array>
#include <optional>

#include "gfx/gl_handle.hpp"

namespace gfx {

// Whether GL_TIMESTAMP queries work. macOS gives them no bits, and has only GL_TIME_ELAPSED.
inline bool has_timestamp_queries() noexcept {
    GLint counter_bits = 0;
    glGetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &counter_bits);
    return counter_bits > 0;
}

// A FIFO queue of query objects, each with a caller's `Tag`. It polls, and never waits.
template <typename Tag, std::size_t capacity>
class QueryRing {
public:
    struct Result {
        Tag tag;
        GLuint64 value;
    };

    std::size_t get_pending_count() const noexcept { return issued_count_ - read_count_; }
    std::size_t get_free_count() const noexcept { return capacity - get_pending_count(); }

    // Returns the name of the query that the caller must issue. Requires a free entry.
    GLuint push(const Tag& tag) noexcept {
        Entry& entry = entries_[issued_count_++ % capacity];
        entry.tag = tag;
        return entry.query.get_name();
    }
    // Requires a pending entry.
    Tag& get_newest_tag() noexcept { return entries_[(issued_count_ - 1) % capacity].tag; }

    // Removes the oldest query if its result is available.
    std::optional<Result> pop() noexcept {
        if (get_pending_count() == 0) return {};
        const Entry& entry = entries_[read_count_ % capacity];
        const std::optional<GLuint64> value = poll_query(entry.query);
        if (!value) return {};
        ++read_count_;
        return Result{entry.tag, *value};
    }

private:
    struct Entry {
        GlHandle query = make_query();
        Tag tag{};
    };

    std::array<Entry, capacity> entries_;
    std::size_t issued_count_ = 0;
    std::size_t read_count_ = 0;
};

}  // namespace gfx
