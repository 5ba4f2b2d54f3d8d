#pragma once

#include <optional>
#include <string>

#include "core/result.hpp"
#include "host/input_file.hpp"
#include "media/outline.hpp"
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

    // Of a stamp of the stream; nothing if it has none.
    std::optional<double> seconds_of(std::int64_t stamp) const;

    // For a pipe, or a container whose boxes we do not know, it is whole only once all has been read.
    FileOutline outline() const;

    // Goes to a key frame at or before this time, and returns the stamp that stands for 0 s from there on, in seconds.
    // Nothing where the file does not allow it. Call it before the first packet is read.
    std::optional<double> seek(double seconds);

    // Returns FFmpeg's code, which is AVERROR_EOF at the end.
    int read(AVPacket& packet);

    // Whether a packet so far has lacked some of its bytes.
    bool lost_data() const { return lost_data_; }

private:
    static int read_bytes(void* self, std::uint8_t* buffer, int size);
    static std::int64_t seek_bytes(void* self, std::int64_t offset, int whence);

    bool seekable() const { return file_->size().has_value(); }
    bool is_transport_stream() const { return std::string_view(container_->iformat->name) == "mpegts"; }
    Status read_outline();
    Status open_container();
    void probe(int max_pixels);
    Status choose_stream();
    bool ended_early() const;
    std::optional<double> seek_by_reading(double seconds);
    int read_next(AVPacket& packet);
    void note_loss(const AVPacket& packet);

    std::optional<InputFile> file_;
    FileOutline outline_;
    Owned<AVPacket> ahead_{av_packet_alloc()};
    std::optional<int> packets_since_loss_;
    bool lost_data_ = false;
    int read_error_ = 0;
    bool gave_bytes_ = false;
    double reached_ = 0;  // the latest end of a packet of any stream, in seconds on the file's own clock
    AVIOContext* io_ = nullptr;
    AVFormatContext* container_ = nullptr;
    AVStream* stream_ = nullptr;
};

}  // namespace longbar::ffmpeg
