#include <gmock/gmock.h>

#include <filesystem>
#include <numeric>

#include "host/files.hpp"
#include "host/thread_pool.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace longbar {
namespace {

using testing::HasSubstr;

TEST(Files, AreReadPlainOrInflatedUpToALimit) {
    const Scratch scratch;
    const std::string bytes(3 * kMegabyte, 'x');
    const std::string path = scratch.write("é big.txt", bytes);
    EXPECT_EQ(read_file(path, 3 * kMegabyte).value().size(), bytes.size());
    ASSERT_EQ(run_program({"gzip", path}).status, 0);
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
        ASSERT_TRUE(write_file(pending.path(), "half"));
    }
    EXPECT_TRUE(check_writable(path));
    EXPECT_EQ(contents_of(path), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path("")), {}), 1);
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
        left = std::filesystem::path(first.path()).filename();
    }
    scratch.write(left, "half of a longer file");
    ASSERT_TRUE(write_file(path, "whole"));
    EXPECT_EQ(contents_of(path), "whole");
    EXPECT_FALSE(file_exists(scratch.path(left)));
}

TEST(Files, APrivateFileStaysPrivate) {
    const Scratch scratch;
    const std::string path = scratch.write("model", "old");
    const auto mode = std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;
    std::filesystem::permissions(path, mode);
    ASSERT_TRUE(write_file(path, "new"));
    EXPECT_EQ(std::filesystem::status(path).permissions(), mode);
}

TEST(Files, AFullDiskAndAFolderAreNamed) {
    EXPECT_THAT(write_file("/dev/full", "bytes").error().message, HasSubstr("No space left"));
    EXPECT_THAT(check_writable(Scratch().path("")).error().message, HasSubstr("Is a directory"));
}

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
