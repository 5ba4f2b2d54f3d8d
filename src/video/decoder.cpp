#include "video/decoder.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "host/thread_pool.hpp"
#include "media/picture_turn.hpp"
#include "media/timeline.hpp"
#include "video/demuxer.hpp"

namespace longbar {

namespace {

using ffmpeg::Owned;

constexpr int kMaxThreads = 6;  // each holds frames of its own
constexpr int kMaxFailuresInARow = 100;

const AVPixFmtDescriptor& format_of(const AVFrame& frame) {
    return *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
}

bool is_yuv(const AVPixFmtDescriptor& format) {
    return format.nb_components >= 3 && (format.flags & AV_PIX_FMT_FLAG_RGB) == 0;
}

bool is_planar_yuv(const AVPixFmtDescriptor& format) {
    return is_yuv(format) && format.comp[0].depth == 8 && format.comp[1].plane == 1 && format.comp[2].plane == 2;
}

Frame view_of(const AVFrame& decoded) {
    const AVPixFmtDescriptor& format = format_of(decoded);
    Frame frame{
        .chroma_shift_x = format.log2_chroma_w,
        .chroma_shift_y = format.log2_chroma_h,
        .full_range = decoded.color_range == AVCOL_RANGE_JPEG || std::string_view(format.name).starts_with("yuvj")};
    for (int i = 0; i < 3; ++i) {
        frame.planes[i] = {decoded.data[i], decoded.linesize[i],
                           AV_CEIL_RSHIFT(decoded.width, i > 0 ? frame.chroma_shift_x : 0),
                           AV_CEIL_RSHIFT(decoded.height, i > 0 ? frame.chroma_shift_y : 0)};
    }
    return frame;
}

PictureTurn picture_turn_of(const AVStream& stream, const AVFrame& frame) {
    const AVFrameSideData* own = av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX);
    const auto bytes = own != nullptr ? std::span<const std::uint8_t>(own->data, own->size)
                                      : ffmpeg::side_data(stream, AV_PKT_DATA_DISPLAYMATRIX);
    std::array<std::int32_t, 9> matrix{};
    if (bytes.size() >= sizeof matrix) std::memcpy(matrix.data(), bytes.data(), sizeof matrix);
    return PictureTurn::of_matrix(matrix[0], matrix[1], matrix[3], matrix[4]);
}

class FileReader : public VideoDecoder {
public:
    Status open_file(const std::string& path, int threads) {
        LONGBAR_CHECK(file_.open(path, kMaxPicturePixels));
        const AVCodecParameters& format = *file_.stream().codecpar;
        if (format.width > 0) LONGBAR_CHECK(longbar::check_picture_size(format.width, format.height));
        const AVCodec* codec = avcodec_find_decoder(format.codec_id);
        if (codec == nullptr) return fail("this FFmpeg cannot decode {}", avcodec_get_name(format.codec_id));
        codec_.reset(avcodec_alloc_context3(codec));
        int code = avcodec_parameters_to_context(codec_.get(), &format);
        codec_->thread_count = std::min(threads > 0 ? threads : available_cores(), kMaxThreads);
        codec_->max_pixels = kMaxPicturePixels;
        codec_->pkt_timebase = file_.stream().time_base;
        if (code >= 0) code = avcodec_open2(codec_.get(), codec, nullptr);
        if (code < 0) return fail("cannot decode it: {}", ffmpeg::describe(code));
        frame_seconds_ = file_.frame_seconds();
        timeline_ = Timeline(file_.outline().container, frame_seconds_);
        return {};
    }

    void start_at(double seconds) override {
        start_ = seconds;
        if (const auto origin = seconds > 0 ? file_.seek(seconds) : std::nullopt) timeline_.count_from(*origin);
    }

    std::optional<HeldFrame> next() override {
        for (Owned<AVFrame> frame; (frame = decode());) {
            const Moment moment = timeline_.add(file_.seconds_of(frame->best_effort_timestamp));
            const bool fits = longbar::check_picture_size(frame->width, frame->height).has_value();
            if (frame->decode_error_flags != 0 || !fits) timeline_.note_damage();
            if (moment.seconds < start_ - frame_seconds_ / 2 || !fits) continue;
            const PictureTurn turn = picture_turn_of(file_.stream(), *frame);
            if (!is_planar_yuv(format_of(*frame))) frame = converted(*frame);
            if (!frame) continue;
            const Frame view = view_of(*frame);
            const std::size_t bytes = frame->width * frame->height + 2 * view.planes[1].width * view.planes[1].height;
            if (turn == PictureTurn{})
                return HeldFrame{{view, moment}, std::shared_ptr<AVFrame>(std::move(frame)), bytes};
            const auto storage = std::make_shared<std::vector<std::uint8_t>>();
            return HeldFrame{{as_shown(view, turn, *storage), moment}, storage, bytes};
        }
        ended_ = true;
        return std::nullopt;
    }

    std::optional<double> length_seconds() const override { return file_.length_seconds(); }

    Status check_picture_size() const override {
        if (codec_->width > 0) return longbar::check_picture_size(codec_->width, codec_->height);
        return fail("its picture is damaged, or has more than {} million pixels", kMaxPicturePixels >> 20);
    }

    std::optional<VideoDamage> damage() const override { return timeline_.damage(file_.outline(), ended_); }

private:
    // Hands the decoder one packet, or the end of the stream.
    void feed() {
        for (int failures = 0; failures < kMaxFailuresInARow; ++failures) {
            const int code = file_.read(*packet_);
            if (code == AVERROR_EOF) break;
            const bool sent = code >= 0 && avcodec_send_packet(codec_.get(), packet_.get()) >= 0;
            if (!sent || file_.lost_data()) timeline_.note_damage();
            if (code >= 0) return;
        }
        avcodec_send_packet(codec_.get(), nullptr);
    }

    // The decoder takes a packet only once it has asked for one, so after an error it is asked again.
    Owned<AVFrame> decode() {
        Owned<AVFrame> frame(av_frame_alloc());
        for (int failures = 0; failures < kMaxFailuresInARow && !starts_too_large();) {
            const int code = avcodec_receive_frame(codec_.get(), frame.get());
            if (code >= 0) return frame;
            if (code == AVERROR_EOF) break;
            if (code == AVERROR(EAGAIN)) {
                failures = 0;
                feed();
            } else {
                ++failures;
                timeline_.note_damage();
            }
        }
        return nullptr;
    }

    // Later on, a wrong size may be damage that passes.
    bool starts_too_large() const {
        return timeline_.is_empty() && codec_->width > 0 && !longbar::check_picture_size(codec_->width, codec_->height);
    }

    Owned<AVFrame> converted(const AVFrame& source) {
        Owned<AVFrame> frame(av_frame_alloc());
        frame->width = source.width;
        frame->height = source.height;
        const AVPixelFormat format = source.height > 720 ? AV_PIX_FMT_YUV420P : AV_PIX_FMT_YUV444P;
        frame->format = format;
        // The scaler takes grey and RGB to the limited range, and leaves YUV in the range that it has.
        frame->color_range = is_yuv(format_of(source)) ? source.color_range : AVCOL_RANGE_MPEG;
        scaler_.reset(sws_getCachedContext(scaler_.release(), source.width, source.height,
                                           static_cast<AVPixelFormat>(source.format), source.width, source.height,
                                           format, SWS_FAST_BILINEAR, nullptr, nullptr, nullptr));
        if (!scaler_ || av_frame_get_buffer(frame.get(), 0) < 0) return nullptr;
        sws_scale(scaler_.get(), source.data, source.linesize, 0, source.height, frame->data, frame->linesize);
        return frame;
    }

    ffmpeg::Demuxer file_;
    Owned<AVCodecContext> codec_;
    Owned<AVPacket> packet_{av_packet_alloc()};
    Owned<SwsContext> scaler_;
    double frame_seconds_ = 0;
    double start_ = 0;
    Timeline timeline_{Container::Other};
    bool ended_ = false;
};

}  // namespace

Result<std::unique_ptr<VideoDecoder>> VideoDecoder::open(const std::string& path, int threads) {
    auto reader = std::make_unique<FileReader>();
    LONGBAR_CHECK(at(path, reader->open_file(path, threads)));
    return reader;
}

}  // namespace longbar
