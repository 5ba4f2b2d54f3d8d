#include <gmock/gmock.h>
#include <unistd.h>
#include <zlib.h>
#ifdef _WIN32
#include <windows.h>
#endif

#include <numeric>

#include "host/child_process.hpp"
#include "host/files.hpp"
#include "host/paths.hpp"
#include "host/progress.hpp"
#include "host/thread_pool.hpp"
#include "support/files.hpp"

namespace longbar {
namespace {

using testing::HasSubstr;

#ifdef _WIN32
constexpr bool kOnWindows = true;

// As Python does it, behind the back of our C library.
void with_errors_to(std::FILE* file, const std::function<void()>& work) {
    HANDLE before = GetStdHandle(STD_ERROR_HANDLE);
    SetStdHandle(STD_ERROR_HANDLE, file != nullptr ? reinterpret_cast<HANDLE>(_get_osfhandle(fileno(file))) : nullptr);
    work();
    SetStdHandle(STD_ERROR_HANDLE, before);
}
#else
constexpr bool kOnWindows = false;

void with_errors_to(std::FILE* file, const std::function<void()>& work) {
    const int before = dup(STDERR_FILENO);
    dup2(fileno(file), STDERR_FILENO);
    work();
    dup2(before, STDERR_FILENO);
    close(before);
}
#endif

std::string output_of(ChildProcess& child) {
    for (const Stopwatch clock; !child.output_closed() && clock.seconds() < 60;) child.wait(10);
    return child.output();
}

std::string gzip(std::string bytes) {
    std::string packed(bytes.size(), '\0');
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                    .avail_in = static_cast<uInt>(bytes.size()),
                    .next_out = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_out = static_cast<uInt>(packed.size())};
    deflateInit2(&stream, 1, Z_DEFLATED, 16 + MAX_WBITS, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY);
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return packed.substr(0, stream.total_out);
}

TEST(Files, AreReadPlainOrInflatedUpToALimit) {
    const Scratch scratch;
    const std::string bytes(3 * kMegabyte, 'x');
    const std::string path = scratch.write("é big.txt", bytes);
    EXPECT_EQ(read_file(path, 3 * kMegabyte).value().size(), bytes.size());
    scratch.write("é big.txt.gz", gzip(bytes));
    remove_file(path);
    EXPECT_TRUE(read_file(path + ".gz", 3 * kMegabyte).value() == bytes);
    EXPECT_THAT(read_file(path + ".gz", 2 * kMegabyte).error().message, HasSubstr("larger than the limit of 2 MB"));
    const std::string twice = scratch.write("twice.gz", contents_of(path + ".gz") + contents_of(path + ".gz"));
    EXPECT_EQ(read_file(twice, 6 * kMegabyte).value().size(), 2 * bytes.size());
    const std::string cut = scratch.write("cut.gz", contents_of(path + ".gz").substr(0, 100));
    EXPECT_THAT(read_file(cut, 3 * kMegabyte).error().message, HasSubstr("cut off"));
    EXPECT_THAT(read_file(path, kMegabyte).error().message, HasSubstr("é big.txt: cannot read it"));
}

TEST(Files, AnUnfinishedWriteLeavesTheOldFileAndNothingElse) {
    const Scratch scratch;
    const std::string path = scratch.write("model", "old");
    {
        const PendingFile pending(path);
        scratch.write(native_path(pending.path()).filename().string(), "half");
        ASSERT_EQ(contents_of(pending.path()), "half");
    }
    EXPECT_TRUE(check_writable(path));
    EXPECT_EQ(contents_of(path), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(native_path(scratch.path(""))), {}), 1);
    EXPECT_TRUE(write_file(path, "new"));
    EXPECT_EQ(contents_of(path), "new");
}

TEST(Files, WhatAKillLeftIsReusedButNotWhatAnotherWriterHolds) {
    const Scratch scratch;
    const std::string path = scratch.path("model");
    std::string left;
    {
        const PendingFile first(path);
        const PendingFile second(path);
        EXPECT_NE(first.path(), second.path());
        left = native_path(first.path()).filename().string();
    }
    scratch.write(left, "half of a longer file");
    ASSERT_TRUE(write_file(path, "whole"));
    EXPECT_EQ(contents_of(path), "whole");
    EXPECT_FALSE(file_exists(scratch.path(left)));
}

TEST(Files, APrivateFileStaysPrivate) {
    if (kOnWindows) GTEST_SKIP() << "on Windows the folder decides who may read a file";
    const Scratch scratch;
    const std::string path = scratch.write("model", "old");
    const auto mode = std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;
    std::filesystem::permissions(path, mode);
    ASSERT_TRUE(write_file(path, "new"));
    EXPECT_EQ(std::filesystem::status(path).permissions(), mode);
}

TEST(Files, AFullDiskAndAFolderAreNamed) {
    if (!kOnWindows) {
        EXPECT_THAT(write_file("/dev/full", "bytes").error().message, HasSubstr("No space left"));
    }
    EXPECT_THAT(check_writable(Scratch().path("")).error().message, HasSubstr("Is a directory"));
}

TEST(Files, TheNullDeviceTakesBytesAndIsNoFile) {
    const std::string device = kOnWindows ? "NUL" : "/dev/null";
    EXPECT_TRUE(check_writable(device));
    EXPECT_TRUE(write_file(device, "bytes"));
    EXPECT_EQ(file_identity(device), std::nullopt);
}

TEST(Files, NamesAreUtf8AndBytesAreUnchanged) {
    const Scratch scratch;
    const std::string bytes = "a\r\nb\n\x1A c";
    const std::string path = scratch.path("テトリス 🎮.Games");
    ASSERT_TRUE(write_file(path, bytes));
    EXPECT_EQ(std::filesystem::directory_iterator(native_path(scratch.path("")))->path().filename().u32string(),
              U"テトリス 🎮.Games");
    EXPECT_EQ(read_file(path, kMegabyte).value(), bytes);
    EXPECT_EQ(stem_of(path), "テトリス 🎮");
    EXPECT_EQ(with_extension(path, ".csv"), scratch.path("テトリス 🎮.csv"));
}

TEST(Files, AllNamesOfOneFileHaveOneIdentityBeforeAndAfterItIsMade) {
    const Scratch scratch;
    const std::string other_name = kOnWindows ? scratch.path(".\\Ä.CSV") : scratch.path("./ä.csv");
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(file_identity(scratch.path("ä.csv")).value(), file_identity(other_name).value());
        EXPECT_NE(file_identity(scratch.path("ä.csv")), file_identity(scratch.path("ö.csv")));
        scratch.write("ä.csv", "");
        scratch.write("ö.csv", "");
    }
}

TEST(Files, AStreamMayStayOpenWhileItsFileIsCommitted) {
    const Scratch scratch;
    const std::string path = scratch.write("report", "old");
    PendingFile pending(path);
    std::FILE* stream = open_output_stream(pending.path());
    std::fputs("new\n", stream);
    std::fflush(stream);
    EXPECT_TRUE(pending.commit());
    std::fclose(stream);
    EXPECT_EQ(contents_of(path), "new\n");
}

TEST(ChildProcess, ReadsWhatIsSentAndTellsHowItEnded) {
    const auto child = ChildProcess::start(kOnWindows ? "set /p line= && call echo got %^line% && exit 3"
                                                      : "read line && echo got $line && exit 3")
                           .value();
    child->send("tetris\n");
    EXPECT_THAT(output_of(*child), HasSubstr("got tetris"));
    EXPECT_EQ(child->ending(), "ended with status 3");
}

TEST(ChildProcess, ItsErrorsGoWhereOursGoNow) {
    const Scratch scratch;
    std::FILE* log = open_output_stream(scratch.path("log"));
    with_errors_to(log, [] { output_of(*ChildProcess::start("echo misdrop 1>&2").value()); });
    std::fclose(log);
    EXPECT_THAT(contents_of(scratch.path("log")), HasSubstr("misdrop"));
}

#ifdef _WIN32
TEST(ChildProcess, RunsWhenOurErrorsGoNowhereAsInPythonw) {
    with_errors_to(nullptr, [] {
        EXPECT_THAT(output_of(*ChildProcess::start("echo misdrop 1>&2 && echo tetris").value()), HasSubstr("tetris"));
    });
}
#endif

TEST(ThreadPool, RunsEachTaskOnceInEveryBatch) {
    ThreadPool pool(4);
    std::vector<int> runs(100);
    for (std::size_t count = 0; count <= runs.size(); ++count) pool.for_each(count, [&](auto task) { ++runs[task]; });
    std::vector<int> expected(runs.size());
    std::iota(expected.rbegin(), expected.rend(), 1);
    EXPECT_EQ(runs, expected);
}

TEST(ThreadPool, AFailedTaskStopsTheOthersAndReachesTheCaller) {
    ThreadPool pool(2);
    const auto task = [&](std::size_t index) {
        if (index == 1) throw std::bad_alloc();
        while (!pool.stopping()) std::this_thread::yield();
    };
    EXPECT_THROW(pool.for_each(100, task), std::bad_alloc);
    EXPECT_FALSE(pool.stopping());
}

}  // namespace
}  // namespace longbar
