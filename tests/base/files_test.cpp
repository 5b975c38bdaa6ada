#include "base/files.hpp"

#include <gtest/gtest.h>

#include "support/temp_directory.hpp"

namespace {

using namespace support;
namespace fs = std::filesystem;

TEST(OutputFile, PreservesExistingFileUntilCommit) {
    const TempDirectory directory;
    const std::string path = directory.write("kept", "old");
    base::OutputFile{path}.write("abandoned");
    EXPECT_EQ(directory.read("kept"), "old");

    base::OutputFile file{path};
    file.write("new");
    EXPECT_EQ(directory.read("kept"), "old");
    file.commit();
    EXPECT_EQ(directory.read("kept"), "new");
    EXPECT_EQ(directory.get_file_count(), 1);
}

TEST(OutputFile, DoesNotOverwriteFileCreatedAfterOpen) {
    const TempDirectory directory;
    base::OutputFile file{directory.get_path("name")};
    directory.write("name", "concurrent write");
    EXPECT_TRUE(throws_input_error([&] { file.commit(); }, {"File exists"}));
    EXPECT_EQ(directory.read("name"), "concurrent write");
}

TEST(OutputFile, PreservesSymlinksAndPermissions) {
    const TempDirectory directory;
    fs::permissions(directory.write("target", "old"),
                    fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink(directory.get_path("target"), directory.get_path("link"));
    base::OutputFile file{directory.get_path("link")};
    file.write("new");
    file.commit();
    EXPECT_TRUE(fs::is_symlink(directory.get_path("link")));
    EXPECT_EQ(directory.read("target"), "new");
    EXPECT_EQ(fs::status(directory.get_path("target")).permissions(),
              fs::perms::owner_read | fs::perms::owner_write);
}

TEST(OutputFile, RejectsUnwritablePathOnOpenAndQuotesItVerbatim) {
    const TempDirectory directory;
    EXPECT_TRUE(throws_input_error([&] { base::OutputFile{directory.get_path("%s%n##{}/x")}; },
                                   {"%s%n##{}/x", "No such file"}));
    EXPECT_TRUE(
        throws_input_error([&] { base::OutputFile{directory.get_path(".")}; }, {"directory"}));
    EXPECT_TRUE(throws_input_error([&] { base::OutputFile{""}; }, {"cannot write"}));
    EXPECT_EQ(directory.get_file_count(), 0);
}

TEST(Files, DetectsOutputConflictThroughLinks) {
    const TempDirectory directory;
    const auto conflicts = [&](const char* output, const char* other) {
        return throws_input_error(
            [&] {
                base::check_output_conflict(directory.get_path(output),
                                            {{directory.get_path(other), "in use"}});
            },
            {output, "in use"});
    };
    directory.write("log", "");
    directory.write("other", "");
    fs::create_symlink("log", directory.get_path("link"));
    fs::create_hard_link(directory.get_path("log"), directory.get_path("hard_link"));
    fs::create_directory_symlink(".", directory.get_path("here"));
    for (const char* name : {"log", "./log", "link", "hard_link", "here/log"})
        EXPECT_TRUE(conflicts(name, "log")) << name;
    EXPECT_TRUE(conflicts("here/new", "./new"));
    EXPECT_FALSE(conflicts("other", "log"));
    EXPECT_FALSE(conflicts("new", "log"));
    EXPECT_FALSE(conflicts("new", "newer"));
    EXPECT_NO_THROW(base::check_output_conflict("/dev/null", {{"/dev/null", "in use"}}));
}

TEST(Files, PipeWithoutPeerTimesOut) {
    const TempDirectory directory;
    const std::string pipe = directory.make_pipe("pipe");
    const auto zero_timeout = [](auto) { return false; };
    EXPECT_TRUE(
        throws_input_error([&] { base::InputFile{pipe, 100, zero_timeout}.get_stream().get(); },
                           {"waiting for a writer"}));
    EXPECT_TRUE(throws_input_error([&] { base::OutputFile{pipe, zero_timeout}.write("x"); },
                                   {"waiting for a reader"}));
    const base::InputFile idle_reader{pipe, 100, zero_timeout};
    EXPECT_TRUE(throws_input_error(
        [&] { base::OutputFile{pipe, zero_timeout}.write(std::string(1 << 21, 'x')); },
        {"waiting for a reader"}));
}

}  // namespace
