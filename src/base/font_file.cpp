#include "base/font_file.hpp"

#include <algorithm>
#include <vector>

#include "base/files.hpp"

namespace base {
namespace {

constexpr std::uintmax_t max_font_bytes = 128 << 20;

// Returns 0 if the `length` bytes at `offset` are out of range.
std::uint64_t read_big_endian(std::string_view bytes, std::uint64_t offset, std::size_t length) {
    std::uint64_t number = 0;
    if (offset + length > bytes.size()) return 0;
    for (const char byte : bytes.substr(offset, length))
        number = number << 8 | static_cast<unsigned char>(byte);
    return number;
}

// Returns the table tags of the first font, or none if any table extends past the end of the file.
std::vector<std::string_view> read_table_tags(std::string_view bytes) {
    constexpr std::uint64_t header_bytes = 12;
    constexpr std::uint64_t entry_bytes = 16;
    const std::uint64_t font =
        bytes.starts_with("ttcf") ? read_big_endian(bytes, header_bytes, 4) : 0;
    std::vector<std::string_view> tags;
    for (std::uint64_t table = 0; table < read_big_endian(bytes, font + 4, 2); ++table) {
        const std::uint64_t entry = font + header_bytes + table * entry_bytes;
        if (entry + entry_bytes > bytes.size() ||
            read_big_endian(bytes, entry + 8, 4) + read_big_endian(bytes, entry + 12, 4) >
                bytes.size())
            return {};
        tags.push_back(bytes.substr(entry, 4));
    }
    return tags;
}

}  // namespace

std::string read_font(const std::filesystem::path& file) {
    std::string bytes = read_file(file, max_font_bytes, short_timeout);
    const auto tables = read_table_tags(bytes);
    const auto has_table = [&](std::string_view tag) { return std::ranges::contains(tables, tag); };
    if (!has_table("cmap") || !has_table("head") || !has_table("hhea") || !has_table("hmtx"))
        throw make_file_error(file,
                              "not a complete TrueType or OpenType font (.ttf, .otf or .ttc)");
    if (!(has_table("glyf") && has_table("loca")) && !has_table("CFF "))
        throw make_file_error(file,
                              "variable or bitmap font; expected static glyf or CFF outlines");
    return bytes;
}

}  // namespace base
