#include "base/text.hpp"

namespace base {

std::string_view pop_token(std::string_view& rest, char separator) noexcept {
    const std::string_view token = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(token.size() + 1, rest.size()));
    return token;
}

std::string sanitize_text(std::string_view text) {
    std::string sanitized{text};
    std::ranges::replace_if(sanitized, [](unsigned char c) { return c < ' ' || c == 127; }, '?');
    return sanitized;
}

std::string quote_text(std::string_view text) {
    constexpr std::size_t max_length = 40;
    return fmt::format("\"{}{}\"", sanitize_text(text.substr(0, max_length)),
                       text.size() > max_length ? "..." : "");
}

}  // namespace base
