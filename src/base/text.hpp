#pragma once

// Before fmt 11, core.h suffices, and format.h would instantiate the formatter in every file. Clang
// needs format.h, because it mangles the library's instantiation differently from GCC.
#include <fmt/core.h>
#if FMT_VERSION >= 110000 || defined(__clang__)
#include <fmt/format.h>
#endif

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace base {

// A formatted string that never allocates, for use inside a frame. Truncates at `Capacity` bytes.
template <std::size_t Capacity>
class FixedText {
public:
    FixedText() = default;

    template <typename... Args>
    explicit FixedText(fmt::format_string<Args...> format, Args&&... args) {
        append(format, std::forward<Args>(args)...);
    }

    template <typename... Args>
    FixedText& append(fmt::format_string<Args...> format, Args&&... args) {
        const auto available = Capacity - size_;
        size_ += std::min(
            available,
            fmt::format_to_n(&chars_[size_], available, format, std::forward<Args>(args)...).size);
        chars_[size_] = '\0';
        return *this;
    }

    std::string_view view() const noexcept { return {chars_.data(), size_}; }
    operator std::string_view() const noexcept { return view(); }
    const char* c_str() const noexcept { return chars_.data(); }
    bool empty() const noexcept { return size_ == 0; }

private:
    std::array<char, Capacity + 1> chars_{};
    std::size_t size_ = 0;
};

using Text = FixedText<120>;
using LongText = FixedText<600>;

constexpr std::string_view trim_whitespace(std::string_view text) noexcept {
    const auto is_whitespace = [](char c) {
        return c == ' ' || c == '\t' || c == '\r' || c == '\n';
    };
    while (!text.empty() && is_whitespace(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_whitespace(text.back())) text.remove_suffix(1);
    return text;
}

// Names compare case-insensitively, with '_' equal to '-'.
constexpr char normalize_char(char c) noexcept {
    if (c == '_') return '-';
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr bool equals_ignore_case(std::string_view lhs, std::string_view rhs) noexcept {
    return std::ranges::equal(lhs, rhs, {}, normalize_char, normalize_char);
}

// Returns the text before the first `separator`, and removes both from `rest`.
std::string_view pop_token(std::string_view& rest, char separator) noexcept;
// Replaces control characters with '?', so that untrusted text fits a one-line message.
std::string sanitize_text(std::string_view text);
// Sanitises `text`, truncates it to 40 bytes and encloses it in double quotes.
std::string quote_text(std::string_view text);

}  // namespace base
