#include "video/demuxer.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>
#include <utility>

#include "media/timeline.hpp"

namespace longbar::ffmpeg {

namespace {

constexpr int kBufferBytes = 1 << 16;
constexpr int kMaxStreams = 64;

int refuse_to_open(AVFormatContext*, AVIOContext**, const char*, int, AVDictionary**) { return AVERROR(EPERM); }

tl::unexpected<Error> cannot_read(int error) { return fail("cannot read it: {}", std::strerror(error)); }

}  // namespace

Demuxer::~Demuxer() {
    avformat_close_input(&container_);
    if (io_ != nullptr) av_freep(static_cast<void*>(&io_->buffer));
    avio_context_free(&io_);
}

Status Demuxer::open(const std::string& path, int max_pixels) {
    set_up();
    if (file_.emplace(path).stream() == nullptr) return cannot_read(errno);
    if (seekable()) LONGBAR_CHECK(read_outline());
    LONGBAR_CHECK(open_container());
    probe(max_pixels);
    return choose_stream();
}

Status Demuxer::read_outline() {
    const std::int64_t start = file_->seek(0, SEEK_CUR);
    OutlineReader reader(file_->size().value_or(0));
    std::string part(OutlineReader::kPartBytes, 0);
    while (const std::optional<std::int64_t> at = reader.wanted()) {
        const bool found = file_->seek(*at, SEEK_SET) >= 0;
        reader.add({part.data(), found ? std::fread(part.data(), 1, part.size(), file_->stream()) : 0});
    }
    if (std::ferror(file_->stream()) != 0 || file_->seek(start, SEEK_SET) < 0) return cannot_read(errno);
    LONGBAR_TRY(outline, reader.finish());
    outline_ = std::move(outline);
    return {};
}

Status Demuxer::open_container() {
    io_ = avio_alloc_context(static_cast<unsigned char*>(av_malloc(kBufferBytes)), kBufferBytes, 0, this, &read_bytes,
                             nullptr, seekable() ? &seek_bytes : nullptr);
    container_ = avformat_alloc_context();
    if (container_ == nullptr || io_ == nullptr) return cannot_read(ENOMEM);
    container_->pb = io_;
    container_->io_open = refuse_to_open;
    container_->protocol_whitelist = av_strdup("none");
    container_->max_streams = kMaxStreams + 1;  // newer FFmpeg drops those past it without a word
    const int code = avformat_open_input(&container_, "", nullptr, nullptr);
    if (code >= 0 && container_->nb_streams <= kMaxStreams) return {};
    if (read_error_ != 0) return cannot_read(read_error_);
    if (!gave_bytes_) return fail("the file is empty; expected a video or a picture");
    if (code >= 0 || code == AVERROR(ENOMEM)) {
        return fail("it has more than {} streams, or a part that needs more than {} MB", kMaxStreams,
                    kMaxBlockBytes >> 20);
    }
    return fail("not a video or picture that FFmpeg reads, or one that was cut off before its index");
}

// FFmpeg would decode a little of every stream, and takes no limit on the size for those that it finds on the way, as
// in FLV. So it may decode only a lone stream: for one without a container, that is how it learns the frame rate.
void Demuxer::probe(int max_pixels) {
    if (container_->nb_streams != 1 || (container_->ctx_flags & AVFMTCTX_NOHEADER) != 0) {
        container_->codec_whitelist = av_strdup("none");
        avformat_find_stream_info(container_, nullptr);
        return;
    }
    container_->max_streams = 1;
    AVDictionary* options = nullptr;
    av_dict_set_int(&options, "max_pixels", max_pixels, 0);
    avformat_find_stream_info(container_, &options);
    av_dict_free(&options);
}

Status Demuxer::choose_stream() {
    bool sound = false;
    for (AVStream* stream : std::span(container_->streams, container_->nb_streams)) {
        const AVCodecParameters& format = *stream->codecpar;
        const bool is_cover = (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) != 0;
        sound = sound || format.codec_type == AVMEDIA_TYPE_AUDIO;
        if (format.codec_type != AVMEDIA_TYPE_VIDEO || is_cover) continue;
        if (stream_ == nullptr || format.height > stream_->codecpar->height) stream_ = stream;
    }
    if (stream_ == nullptr) {
        return fail("it holds {}; expected a video or a picture", sound ? "only sound" : "no picture");
    }
    return {};
}

double Demuxer::frame_seconds() const {
    const double rate = av_q2d(av_guess_frame_rate(container_, stream_, nullptr));
    return 1 / (rate >= 1 && rate <= 1000 ? rate : 30);
}

std::optional<double> Demuxer::length_seconds() const {
    if (stream_->duration > 0) return static_cast<double>(stream_->duration) * av_q2d(stream_->time_base);
    if (container_->duration > 0) return static_cast<double>(container_->duration) / AV_TIME_BASE;
    return std::nullopt;
}

std::optional<double> Demuxer::seconds_of(std::int64_t stamp) const {
    if (stamp == AV_NOPTS_VALUE) return std::nullopt;
    return static_cast<double>(stamp) * av_q2d(stream_->time_base);
}

FileOutline Demuxer::outline() const {
    if (outline_.container != Container::Other) return outline_;
    if (is_transport_stream()) return {Container::TransportStream};
    return {.length = length_seconds(), .cut_off = ended_early()};
}

// A file's length is that of its longest stream, which may be the sound, and some count it from a clock that does not
// start at 0.
bool Demuxer::ended_early() const {
    if (container_->duration_estimation_method != AVFMT_DURATION_FROM_STREAM) return false;  // FFmpeg guessed it
    const bool counts_from_start = stream_->duration > 0 && stream_->start_time > 0;
    const double start = counts_from_start ? static_cast<double>(stream_->start_time) * av_q2d(stream_->time_base) : 0;
    return stops_short(reached_, start + length_seconds().value_or(0));
}

std::optional<double> Demuxer::seek(double seconds) {
    if (!seekable() || stream_->start_time == AV_NOPTS_VALUE) return std::nullopt;
    if (is_transport_stream()) return seek_by_reading(seconds);
    const std::int64_t stamp = av_sat_add64(stream_->start_time, std::llround(seconds / av_q2d(stream_->time_base)));
    if (av_seek_frame(container_, stream_->index, stamp, AVSEEK_FLAG_BACKWARD) < 0) return std::nullopt;
    return seconds_of(stream_->start_time);
}

// A clock that may start again cannot be searched. So the packets are timed, a key frame's group at a time.
std::optional<double> Demuxer::seek_by_reading(double seconds) {
    Timeline timeline(Container::TransportStream, frame_seconds());
    const Owned<AVPacket> packet(av_packet_alloc());
    std::vector<double> group;
    std::int64_t group_place = 0;
    std::int64_t place = 0;
    std::optional<double> origin;
    for (bool more = true; more;) {
        more = read_next(*packet) >= 0;
        const bool is_key = more && (packet->flags & AV_PKT_FLAG_KEY) != 0 && packet->pos >= 0;
        if ((is_key || !more) && !group.empty()) {
            const double key = group.front();
            if (!origin) std::erase_if(group, [&](double stamp) { return stamp < key; });  // these cannot be decoded
            std::ranges::sort(group);
            for (const double stamp : std::exchange(group, {})) {
                const double time = timeline.add(stamp).seconds;
                more = more && time <= seconds;
                if (stamp != key || time > seconds) continue;
                place = group_place;
                origin = stamp - time;
            }
        }
        if (is_key) group_place = packet->pos;
        if (const auto stamp = seconds_of(packet->pts); stamp && (is_key || !group.empty())) group.push_back(*stamp);
    }
    av_seek_frame(container_, stream_->index, place, AVSEEK_FLAG_BYTE);
    return origin;
}

// The last packet of a file that is cut off may be a part of a picture, which a browser would not show.
int Demuxer::read(AVPacket& packet) {
    int code = 0;
    if (is_transport_stream() && outline_.cut_off) {
        if (ahead_->size == 0) code = read_next(*ahead_);
        av_packet_unref(&packet);
        av_packet_move_ref(&packet, ahead_.get());
        if (code >= 0) code = read_next(*ahead_);
    } else {
        code = read_next(packet);
        if (code >= 0 && outline_.cut_off && (packet.flags & AV_PKT_FLAG_CORRUPT) != 0) code = read_next(packet);
    }
    if (code >= 0) note_loss(packet);
    return code;
}

// Where transport streams were joined, the count of their packets starts again, which FFmpeg takes for a loss. A key
// frame follows at once there.
void Demuxer::note_loss(const AVPacket& packet) {
    constexpr int kPacketsToKeyFrame = 2;
    const bool corrupt = (packet.flags & AV_PKT_FLAG_CORRUPT) != 0;
    if ((packet.flags & AV_PKT_FLAG_KEY) != 0) packets_since_loss_.reset();
    if (packets_since_loss_ && ++*packets_since_loss_ >= kPacketsToKeyFrame) lost_data_ = true;
    if (corrupt && !packets_since_loss_) packets_since_loss_ = 0;
    if (corrupt && !is_transport_stream()) lost_data_ = true;
}

int Demuxer::read_next(AVPacket& packet) {
    while (true) {
        av_packet_unref(&packet);
        const int code = av_read_frame(container_, &packet);
        if (const std::int64_t stamp = std::max(packet.pts, packet.dts); code >= 0) {
            const double unit = av_q2d(container_->streams[packet.stream_index]->time_base);
            const double start = stamp == AV_NOPTS_VALUE ? reached_ : static_cast<double>(stamp) * unit;
            reached_ = std::max(reached_, start + static_cast<double>(packet.duration) * unit);
        }
        // An empty packet repeats a picture, and a decoder would take it for the end or for an error.
        if (code < 0 || (packet.stream_index == stream_->index && packet.size > 0)) return code;
    }
}

int Demuxer::read_bytes(void* self, std::uint8_t* buffer, int size) {
    Demuxer& demuxer = *static_cast<Demuxer*>(self);
    if (const std::optional<std::int64_t> end = demuxer.outline_.usable_bytes)
        size = static_cast<int>(std::clamp<std::int64_t>(*end - demuxer.file_->seek(0, SEEK_CUR), 0, size));
    const std::size_t count = std::fread(buffer, 1, size, demuxer.file_->stream());
    if (count == 0 && std::ferror(demuxer.file_->stream()) != 0) return AVERROR(demuxer.read_error_ = errno);
    demuxer.gave_bytes_ = demuxer.gave_bytes_ || count > 0;
    return count > 0 ? static_cast<int>(count) : AVERROR_EOF;
}

std::int64_t Demuxer::seek_bytes(void* self, std::int64_t offset, int whence) {
    const Demuxer& demuxer = *static_cast<Demuxer*>(self);
    return whence == AVSEEK_SIZE ? demuxer.outline_.usable_bytes.value_or(demuxer.file_->size().value_or(-1))
                                 : demuxer.file_->seek(offset, whence & ~AVSEEK_FORCE);
}

}  // namespace longbar::ffmpeg
