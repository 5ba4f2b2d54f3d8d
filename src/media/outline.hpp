#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/result.hpp"

namespace longbar {

enum class Container : std::uint8_t { Other, Mp4, Matroska, TransportStream };

// A stretch of a track that an MP4's edit list shows. All in seconds.
struct Edit {
    std::uint32_t track = 0;
    double shown_at = 0;
    double from = 0;  // on the track's own clock
    double length = 0;
};

// What the boxes of a video file tell, without decoding. FFmpeg and a browser's demuxer each keep some of it to
// themselves, so both front ends learn it here.
struct FileOutline {
    Container container = Container::Other;
    std::optional<double> length;  // in seconds, if the file states it
    bool cut_off = false;          // it ends in the middle of its pictures
    bool broken = false;           // its boxes stop making sense before their stated end
    bool joined = false;           // another Matroska file follows the first
    std::vector<Edit> edits;
    std::optional<std::int64_t> usable_bytes;  // where it ends in a fragment's header, which FFmpeg would refuse
};

// Walks through a file's boxes, and passes over their pictures. It asks for each part of the file that it needs.
class OutlineReader {
public:
    static constexpr std::size_t kPartBytes = 1 << 16;

    explicit OutlineReader(std::int64_t file_size) : size_(file_size) {}

    // Where the next part starts; nothing once the outline is whole.
    std::optional<std::int64_t> wanted() const { return done_ ? std::nullopt : std::optional(at_); }

    // Takes kPartBytes from there, or all up to the end of the file.
    void add(std::string_view part);

    // An MP4 without an index is an error.
    Result<FileOutline> finish() const;

private:
    // Each takes the bytes from `at_` on, and moves past one box or into it.
    void step_mp4(std::string_view bytes);
    void step_matroska(std::string_view bytes);

    void recognise(std::string_view start);
    void read_mp4_box(std::string_view type, std::string_view body);
    void stop_broken() { outline_.broken = done_ = true; }

    std::int64_t size_;
    std::int64_t at_ = 0;
    bool done_ = false;
    FileOutline outline_;

    bool has_index_ = false;
    bool fragmented_ = false;
    bool awaits_pictures_ = false;  // a fragment's header has come, and its data has not
    std::uint32_t track_ = 0;
    std::size_t timed_edits_ = 0;  // those whose `from` has been turned into seconds
    double tick_seconds_ = 1e-3;
    double length_ticks_ = 0;
    std::int64_t segment_end_ = 0;
};

}  // namespace longbar
