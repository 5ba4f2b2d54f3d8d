#pragma once

#include <optional>
#include <string>

#include "core/result.hpp"
#include "host/input_file.hpp"
#include "video/ffmpeg.hpp"

namespace longbar::ffmpeg {

// The packets of the tallest video stream of a file, or of standard input for "-".
// FFmpeg gets bytes from us and never a name, so nothing in a name or a file can make it open anything else.
class Demuxer {
public:
    Demuxer() = default;
    ~Demuxer();
    Demuxer(const Demuxer&) = delete;
    Demuxer& operator=(const Demuxer&) = delete;

    // Decodes no picture above `max_pixels`. The stream's size may be unknown until it is decoded.
    Status open(const std::string& path, int max_pixels);

    const AVStream& stream() const { return *stream_; }
    double frame_seconds() const;
    std::optional<double> length_seconds() const;

    // Once it has been read to its end: whether its packets stop well short of the length that it states.
    bool ended_early() const;

    // Goes to a key frame at or before this time. False where the file does not allow it.
    bool seek(double seconds);

    // Returns FFmpeg's code, which is AVERROR_EOF at the end.
    int read(AVPacket& packet);

private:
    static int read_bytes(void* self, std::uint8_t* buffer, int size);
    static std::int64_t seek_bytes(void* self, std::int64_t offset, int whence);

    bool seekable() const { return file_->size().has_value(); }
    Status open_container();
    void probe(int max_pixels);
    Status choose_stream();

    std::optional<InputFile> file_;
    int read_error_ = 0;
    bool gave_bytes_ = false;
    double reached_ = 0;  // the latest end of a packet of any stream, in seconds on the file's own clock
    AVIOContext* io_ = nullptr;
    AVFormatContext* container_ = nullptr;
    AVStream* stream_ = nullptr;
};

}  // namespace longbar::ffmpeg
