#include "video/encoder.hpp"

#include <filesystem>
#include <optional>
#include <vector>

#include "host/files.hpp"
#include "host/paths.hpp"
#include "video/ffmpeg.hpp"

namespace longbar {

namespace {

using ffmpeg::Owned;

const char* container_of(const std::string& path) {
    const std::string extension = extension_of(path);
    return extension == ".mkv" ? "matroska" : extension == ".mov" ? "mov" : "mp4";
}

// Pictures in, packets out. Its calls return FFmpeg's codes, which are negative for errors.
class Encoder {
public:
    Encoder(const AVCodec* codec, int width, int height, AVPixelFormat format, AVRational tick)
        : context_(avcodec_alloc_context3(codec)) {
        ffmpeg::set_up();
        context_->width = frame_->width = width;
        context_->height = frame_->height = height;
        frame_->format = context_->pix_fmt = format;
        context_->time_base = tick;
    }

    AVCodecContext& context() { return *context_; }

    int open() {
        const int code = avcodec_open2(context_.get(), context_->codec, nullptr);
        return code < 0 ? code : av_frame_get_buffer(frame_.get(), 0);
    }

    int send(const Picture& picture) {
        scaler_.reset(sws_getCachedContext(scaler_.release(), picture.width, picture.height, AV_PIX_FMT_RGB24,
                                           frame_->width, frame_->height, context_->pix_fmt, SWS_BILINEAR, nullptr,
                                           nullptr, nullptr));
        if (!scaler_) return AVERROR(EINVAL);
        if (const int code = av_frame_make_writable(frame_.get()); code < 0) return code;
        // The scaler reads a little past the last pixel.
        padded_.assign(picture.bytes(), picture.bytes() + 3 * picture.pixels.size());
        padded_.resize(padded_.size() + AV_INPUT_BUFFER_PADDING_SIZE);
        const std::array<const std::uint8_t*, 4> planes{padded_.data()};
        const std::array<int, 4> strides{3 * picture.width};
        sws_scale(scaler_.get(), planes.data(), strides.data(), 0, picture.height, frame_->data, frame_->linesize);
        frame_->pts = frames_++;
        return avcodec_send_frame(context_.get(), frame_.get());
    }

    template <class Take>
    int drain(Take take) {
        for (;;) {
            int code = avcodec_receive_packet(context_.get(), packet_.get());
            if (code == AVERROR(EAGAIN) || code == AVERROR_EOF) return 0;
            if (code >= 0) code = take(*packet_);
            if (code < 0) return code;
        }
    }

private:
    Owned<AVCodecContext> context_;
    Owned<AVFrame> frame_{av_frame_alloc()};
    Owned<AVPacket> packet_{av_packet_alloc()};
    Owned<SwsContext> scaler_;
    std::vector<std::uint8_t> padded_;
    std::int64_t frames_ = 0;
};

class FileWriter : public VideoWriter {
public:
    FileWriter(const std::string& path, double frames_per_second, int threads)
        : path_(path), pending_(path), rate_(av_d2q(frames_per_second, UINT16_MAX)), threads_(threads) {}

    ~FileWriter() override {
        if (file_ != nullptr) avio_closep(&file_->pb);
        avformat_free_context(file_);
    }

    void add(const Picture& picture) override {
        if (code_ >= 0 && !encoder_)
            code_ = start(picture.width + picture.width % 2, picture.height + picture.height % 2);
        if (code_ >= 0) code_ = encoder_->send(picture);
        if (code_ >= 0) code_ = write_packets();
    }

    Status finish() override {
        if (code_ >= 0 && !encoder_) return fail("{}: there is nothing to draw", path_);
        if (code_ >= 0) code_ = avcodec_send_frame(&encoder_->context(), nullptr);
        if (code_ >= 0) code_ = write_packets();
        if (code_ >= 0) code_ = av_write_trailer(file_);
        if (code_ >= 0) code_ = avio_closep(&file_->pb);
        if (code_ < 0) return fail("{}: cannot write it: {}", path_, ffmpeg::describe(code_));
        return pending_.commit();
    }

private:
    int start(int width, int height) {
        const AVCodec* codec = avcodec_find_encoder_by_name("libx264");
        if (codec == nullptr) codec = avcodec_find_encoder(AV_CODEC_ID_MPEG4);
        if (codec == nullptr) return AVERROR_ENCODER_NOT_FOUND;
        AVCodecContext& context = encoder_.emplace(codec, width, height, AV_PIX_FMT_YUV420P, av_inv_q(rate_)).context();
        context.framerate = rate_;
        context.colorspace = AVCOL_SPC_SMPTE170M;
        context.flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
        context.thread_count = threads_;
        if (codec->id == AV_CODEC_ID_MPEG4) context.bit_rate = 8 * width * height;
        av_opt_set(context.priv_data, "preset", "superfast", 0);
        av_opt_set(context.priv_data, "crf", "20", 0);
        int code = encoder_->open();
        if (code >= 0) code = avformat_alloc_output_context2(&file_, nullptr, container_of(path_), nullptr);
        if (code < 0) return code;
        stream_ = avformat_new_stream(file_, nullptr);
        if (stream_ == nullptr) return AVERROR(ENOMEM);
        stream_->time_base = context.time_base;
        stream_->avg_frame_rate = rate_;
        code = avcodec_parameters_from_context(stream_->codecpar, &context);
        // Without the prefix, a name with a colon in it would be taken for an address.
        if (code >= 0) code = avio_open(&file_->pb, ("file:" + pending_.path()).c_str(), AVIO_FLAG_WRITE);
        return code < 0 ? code : avformat_write_header(file_, nullptr);
    }

    int write_packets() {
        return encoder_->drain([&](AVPacket& packet) {
            packet.duration = 1;
            av_packet_rescale_ts(&packet, av_inv_q(rate_), stream_->time_base);
            return av_interleaved_write_frame(file_, &packet);
        });
    }

    std::string path_;
    PendingFile pending_;
    AVRational rate_;
    int threads_;
    std::optional<Encoder> encoder_;
    AVFormatContext* file_ = nullptr;
    AVStream* stream_ = nullptr;
    int code_ = 0;
};

}  // namespace

Status check_video_output(const std::string& path) {
    // A video is renamed into place, which would replace the pipe or the device.
    if (std::error_code absent; std::filesystem::is_other(native_path(path), absent)) {
        return fail("{}: it is a pipe or a device; expected an ordinary file for a video", path);
    }
    return check_output(path, {".mp4", ".mkv", ".mov"});
}

Status check_picture_output(const std::string& path) { return check_output(path, {".png"}); }

Status write_png(const std::string& path, const Picture& picture) {
    const AVCodec* codec = avcodec_find_encoder(AV_CODEC_ID_PNG);
    if (codec == nullptr) return fail("{}: this FFmpeg cannot write PNG", path);
    Encoder encoder(codec, picture.width, picture.height, AV_PIX_FMT_RGB24, {1, 1});
    std::string bytes;
    int code = encoder.open();
    if (code >= 0) code = encoder.send(picture);
    if (code >= 0) code = avcodec_send_frame(&encoder.context(), nullptr);
    if (code >= 0) {
        code = encoder.drain([&](const AVPacket& packet) {
            bytes.append(packet.data, packet.data + packet.size);
            return 0;
        });
    }
    if (code < 0) return fail("{}: cannot write it: {}", path, ffmpeg::describe(code));
    return write_file(path, bytes);
}

Result<std::unique_ptr<VideoWriter>> VideoWriter::open(const std::string& path, double frames_per_second, int threads) {
    LONGBAR_CHECK(check_video_output(path));
    return std::make_unique<FileWriter>(path, frames_per_second, threads);
}

}  // namespace longbar
