// Stands in for the decoder and the encoder when LONGBAR_VIDEO is off.

#include "video/decoder.hpp"
#include "video/encoder.hpp"

namespace longbar {

namespace {

tl::unexpected<Error> left_out(const std::string& path) {
    return fail("{}: this build has no video; install FFmpeg's libraries and configure with -DLONGBAR_VIDEO=ON", path);
}

}  // namespace

Status check_video_output(const std::string& path) { return path.empty() ? Status{} : left_out(path); }

Status check_picture_output(const std::string& path) { return check_video_output(path); }

Status write_png(const std::string& path, const Picture& /*picture*/) { return left_out(path); }

Result<std::unique_ptr<VideoDecoder>> VideoDecoder::open(const std::string& path, int /*threads*/) {
    return left_out(path);
}

Result<std::unique_ptr<VideoWriter>> VideoWriter::open(const std::string& path, double /*frames_per_second*/,
                                                       int /*threads*/) {
    return left_out(path);
}

}  // namespace longbar
