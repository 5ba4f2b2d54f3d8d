#pragma once

// FFmpeg's C interface, with owners for its objects. It stays inside this folder.

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace longbar::ffmpeg {

struct Free {
    void operator()(AVCodecContext* codec) const { avcodec_free_context(&codec); }
    void operator()(AVFrame* frame) const { av_frame_free(&frame); }
    void operator()(AVPacket* packet) const { av_packet_free(&packet); }
    void operator()(SwsContext* scaler) const { sws_freeContext(scaler); }
};

template <class T>
using Owned = std::unique_ptr<T, Free>;

// Holds the largest picture at 8 bytes a pixel, or the index of 30 hours at 60 frames a second.
inline constexpr std::size_t kMaxBlockBytes = std::size_t{160} << 20;

// Call before any other use. Both settings hold for the whole process.
inline void set_up() {
    av_log_set_level(AV_LOG_QUIET);
    av_max_alloc(kMaxBlockBytes);
}

// Empty if the stream has none of that type. FFmpeg 6.1 moved it into the codec's parameters.
inline std::span<const std::uint8_t> side_data(const AVStream& stream, AVPacketSideDataType type) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    const AVCodecParameters& format = *stream.codecpar;
    const AVPacketSideData* found = av_packet_side_data_get(format.coded_side_data, format.nb_coded_side_data, type);
    if (found == nullptr) return {};
    return {found->data, found->size};
#else
    std::size_t size = 0;
    const std::uint8_t* data = av_stream_get_side_data(&stream, type, &size);
    return {data, data != nullptr ? size : 0};
#endif
}

inline std::string describe(int error) {
    std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
    av_strerror(error, text.data(), text.size());
    return text.data();
}

}  // namespace longbar::ffmpeg
