#include "video/decoder.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmath>
#include <cstring>
#include <thread>

#include "host/progress.hpp"
#include "video/ffmpeg.hpp"

namespace longbar {

namespace {

using ffmpeg::Owned;

constexpr int kMaxThreads = 6;  // each holds frames of its own
constexpr int kMaxFailedReads = 100;

// FFmpeg gets bytes from us and never a name, so nothing in a name or a file can make it open anything else.
class Input {
public:
    explicit Input(const std::string& path)
        : file_(path == "-" ? dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)),
          error_(file_ < 0 ? errno : 0) {
        constexpr int kBufferBytes = 1 << 16;
        if (file_ >= 0) fstat(file_, &status_);
        io_ = avio_alloc_context(static_cast<unsigned char*>(av_malloc(kBufferBytes)), kBufferBytes, 0, this, &read,
                                 nullptr, seekable() ? &seek : nullptr);
    }
    ~Input() {
        if (io_ != nullptr) av_freep(static_cast<void*>(&io_->buffer));
        avio_context_free(&io_);
        if (file_ >= 0) close(file_);
    }
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;

    AVIOContext* io() const { return io_; }
    bool seekable() const { return S_ISREG(status_.st_mode); }
    int error() const { return error_; }
    bool gave_bytes() const { return gave_bytes_; }

private:
    static int read(void* self, std::uint8_t* buffer, int size) {
        Input& input = *static_cast<Input*>(self);
        const ssize_t count = ::read(input.file_, buffer, size);
        if (count < 0) input.error_ = errno;
        input.gave_bytes_ = input.gave_bytes_ || count > 0;
        return count > 0 ? static_cast<int>(count) : AVERROR_EOF;
    }

    static std::int64_t seek(void* self, std::int64_t offset, int whence) {
        const Input& input = *static_cast<Input*>(self);
        return whence == AVSEEK_SIZE ? input.status_.st_size : lseek(input.file_, offset, whence & ~AVSEEK_FORCE);
    }

    int file_;
    int error_;
    struct stat status_{};
    AVIOContext* io_ = nullptr;
    bool gave_bytes_ = false;
};

int refuse_to_open(AVFormatContext*, AVIOContext**, const char*, int, AVDictionary**) { return AVERROR(EPERM); }

Status check_size(int width, int height) {
    if (std::max(width, height) <= kMaxPictureSide && std::min(width, height) >= kMinPictureSide &&
        width * height <= kMaxPicturePixels)
        return {};
    return fail("its picture is {}x{}; expected {} to {} pixels a side, and at most {} million in all", width, height,
                kMinPictureSide, kMaxPictureSide, kMaxPicturePixels >> 20);
}

bool is_planar_yuv(const AVFrame& frame) {
    const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
    return format.nb_components >= 3 && (format.flags & AV_PIX_FMT_FLAG_RGB) == 0 && format.comp[0].depth == 8 &&
           format.comp[1].plane == 1 && format.comp[2].plane == 2;
}

Frame view_of(const AVFrame& decoded) {
    const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(decoded.format));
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

class FileReader : public VideoReader {
public:
    explicit FileReader(const std::string& path) : input_(path) { av_log_set_level(AV_LOG_QUIET); }
    ~FileReader() override { avformat_close_input(&file_); }

    Status open(int threads) {
        LONGBAR_CHECK(open_container());
        LONGBAR_CHECK(choose_stream());
        const AVCodec* codec = avcodec_find_decoder(stream_->codecpar->codec_id);
        if (codec == nullptr)
            return fail("this FFmpeg cannot decode {}", avcodec_get_name(stream_->codecpar->codec_id));
        codec_.reset(avcodec_alloc_context3(codec));
        int code = avcodec_parameters_to_context(codec_.get(), stream_->codecpar);
        codec_->thread_count =
            std::min(threads > 0 ? threads : static_cast<int>(std::thread::hardware_concurrency()), kMaxThreads);
        codec_->max_pixels = kMaxPicturePixels;
        codec_->pkt_timebase = stream_->time_base;
        if (code >= 0) code = avcodec_open2(codec_.get(), codec, nullptr);
        if (code < 0) return fail("cannot decode it: {}", ffmpeg::describe(code));
        const double rate = av_q2d(av_guess_frame_rate(file_, stream_, nullptr));
        frame_seconds_ = 1 / (rate >= 1 && rate <= 1000 ? rate : 30);
        return {};
    }

    void start_at(double seconds) override {
        start_ = seconds;
        if (seconds <= 0 || !input_.seekable() || stream_->start_time == AV_NOPTS_VALUE) return;
        const std::int64_t stamp = stream_->start_time + std::llround(seconds / av_q2d(stream_->time_base));
        sought_ = av_seek_frame(file_, stream_->index, stamp, AVSEEK_FLAG_BACKWARD) >= 0;
    }

    std::optional<DecodedFrame> next() override {
        for (Owned<AVFrame> frame; (frame = decode());) {
            const Moment moment = moment_of(*frame);
            if (frame->decode_error_flags != 0) note_damage();
            if (moment.seconds < start_ - frame_seconds_ / 2 || !check_size(frame->width, frame->height)) continue;
            if (!is_planar_yuv(*frame)) frame = converted(*frame);
            if (!frame) continue;
            const Frame view = view_of(*frame);
            const std::size_t bytes = frame->width * frame->height + 2 * view.planes[1].width * view.planes[1].height;
            return DecodedFrame{{view, moment}, std::shared_ptr<AVFrame>(std::move(frame)), bytes};
        }
        ended_ = true;
        return std::nullopt;
    }

    std::optional<double> length_seconds() const override {
        if (stream_->duration > 0) return static_cast<double>(stream_->duration) * av_q2d(stream_->time_base);
        if (file_->duration > 0) return static_cast<double>(file_->duration) / AV_TIME_BASE;
        return std::nullopt;
    }

    std::optional<std::string> damage() const override {
        const double reached = last_ ? last_->seconds : 0;
        const bool length_is_stated = file_->duration_estimation_method != AVFMT_DURATION_FROM_BITRATE;
        if (const double length = length_seconds().value_or(0);
            ended_ && length_is_stated && reached + 1.5 < length && start_ < length) {
            return fmt::format("it is cut off at {} of {}", format_duration(reached), format_duration(length));
        }
        if (damaged_at_) return fmt::format("it is damaged or cut off at {}", format_duration(*damaged_at_));
        return std::nullopt;
    }

private:
    Status open_container() {
        if (input_.error() != 0) return fail("cannot read it: {}", std::strerror(input_.error()));
        file_ = avformat_alloc_context();
        if (file_ == nullptr || input_.io() == nullptr) return fail("out of memory");
        file_->pb = input_.io();
        file_->io_open = refuse_to_open;
        file_->protocol_whitelist = av_strdup("none");
        if (avformat_open_input(&file_, "", nullptr, nullptr) >= 0) return {};
        if (input_.error() != 0) return fail("cannot read it: {}", std::strerror(input_.error()));
        if (!input_.gave_bytes()) return fail("the file is empty; expected a video or a picture");
        return fail("not a video or picture that FFmpeg reads, or one that was cut off before its index");
    }

    Status choose_stream() {
        // Probing decodes a few frames, so the limit on their size has to reach it too.
        std::vector<AVDictionary*> options(file_->nb_streams);
        for (AVDictionary*& option : options) av_dict_set_int(&option, "max_pixels", kMaxPicturePixels, 0);
        avformat_find_stream_info(file_, options.empty() ? nullptr : options.data());
        for (AVDictionary*& option : options) av_dict_free(&option);
        bool sound = false;
        for (AVStream* stream : std::span(file_->streams, file_->nb_streams)) {
            const AVCodecParameters& format = *stream->codecpar;
            stream->discard = AVDISCARD_ALL;
            sound = sound || format.codec_type == AVMEDIA_TYPE_AUDIO;
            if (format.codec_type != AVMEDIA_TYPE_VIDEO || (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) != 0)
                continue;
            if (stream_ == nullptr || format.height > stream_->codecpar->height) stream_ = stream;
        }
        if (stream_ == nullptr)
            return fail("it holds {}; expected a video or a picture", sound ? "only sound" : "no picture");
        stream_->discard = AVDISCARD_DEFAULT;
        if (stream_->codecpar->width > 0) return check_size(stream_->codecpar->width, stream_->codecpar->height);
        return fail("its picture is damaged, or has more than {} million pixels", kMaxPicturePixels >> 20);
    }

    void note_damage() { damaged_at_ = damaged_at_.value_or(last_ ? last_->seconds : 0); }

    // Hands the decoder one packet, or the end of the stream.
    void feed() {
        for (int failures = 0; failures < kMaxFailedReads;) {
            av_packet_unref(packet_.get());
            const int code = av_read_frame(file_, packet_.get());
            if (code == AVERROR_EOF) break;
            if (code < 0) ++failures;
            if (code >= 0 && packet_->stream_index != stream_->index) continue;
            const bool sent = code >= 0 && avcodec_send_packet(codec_.get(), packet_.get()) >= 0;
            if (!sent || (packet_->flags & AV_PKT_FLAG_CORRUPT) != 0) note_damage();
            if (code >= 0) return;
        }
        avcodec_send_packet(codec_.get(), nullptr);
        drained_ = true;
    }

    Owned<AVFrame> decode() {
        Owned<AVFrame> frame(av_frame_alloc());
        for (int failures = 0; failures < kMaxFailedReads;) {
            const int code = avcodec_receive_frame(codec_.get(), frame.get());
            if (code >= 0) return frame;
            if (code == AVERROR_EOF) break;
            if (code != AVERROR(EAGAIN)) note_damage();
            if (drained_) ++failures;
            if (!drained_) feed();
        }
        return nullptr;
    }

    // Frames are counted, except that after a seek the count starts from the time. Time never runs back.
    Moment moment_of(const AVFrame& frame) {
        const double expected = last_ ? last_->seconds + frame_seconds_ : 0;
        double seconds = expected;
        if (frame.best_effort_timestamp != AV_NOPTS_VALUE) {
            const double unit = av_q2d(stream_->time_base);
            const double stamp = static_cast<double>(frame.best_effort_timestamp) * unit;
            if (!last_) origin_ = sought_ ? static_cast<double>(stream_->start_time) * unit : stamp;
            if (last_ && stamp - origin_ < last_->seconds - 1) origin_ = stamp - expected;  // files that were joined
            seconds = std::clamp(stamp - origin_, last_ ? last_->seconds : 0, 1e9);
        }
        last_ = Moment{last_ ? last_->frame + 1 : std::llround(seconds / frame_seconds_), seconds};
        return *last_;
    }

    Owned<AVFrame> converted(const AVFrame& source) {
        Owned<AVFrame> frame(av_frame_alloc());
        frame->width = source.width;
        frame->height = source.height;
        const AVPixelFormat format = source.height > 720 ? AV_PIX_FMT_YUV420P : AV_PIX_FMT_YUV444P;
        frame->format = format;
        scaler_.reset(sws_getCachedContext(scaler_.release(), source.width, source.height,
                                           static_cast<AVPixelFormat>(source.format), source.width, source.height,
                                           format, SWS_FAST_BILINEAR, nullptr, nullptr, nullptr));
        if (!scaler_ || av_frame_get_buffer(frame.get(), 0) < 0) return nullptr;
        sws_scale(scaler_.get(), source.data, source.linesize, 0, source.height, frame->data, frame->linesize);
        return frame;
    }

    Input input_;
    AVFormatContext* file_ = nullptr;
    AVStream* stream_ = nullptr;
    Owned<AVCodecContext> codec_;
    Owned<AVPacket> packet_{av_packet_alloc()};
    Owned<SwsContext> scaler_;
    double frame_seconds_ = 0;
    double start_ = 0;
    double origin_ = 0;
    std::optional<Moment> last_;
    std::optional<double> damaged_at_;
    bool sought_ = false;
    bool drained_ = false;
    bool ended_ = false;
};

}  // namespace

Result<std::unique_ptr<VideoReader>> VideoReader::open(const std::string& path, int threads) {
    auto reader = std::make_unique<FileReader>(path);
    LONGBAR_CHECK(at(path, reader->open(threads)));
    return reader;
}

}  // namespace longbar
