#include "media/outline.hpp"

#include <algorithm>
#include <bit>

namespace longbar {

namespace {

constexpr double kMaxLengthSeconds = 1e7;
constexpr std::size_t kMaxEdits = 1000;
constexpr std::size_t kLookAheadBytes = 64 + 20 * kMaxEdits;  // holds any box whose body is read

// Matroska's elements.
constexpr std::uint64_t kEbmlHeader = 0x1A45DFA3;
constexpr std::uint64_t kSegment = 0x18538067;
constexpr std::uint64_t kSegmentInfo = 0x1549A966;
constexpr std::uint64_t kTimestampScale = 0x2AD7B1;
constexpr std::uint64_t kDuration = 0x4489;
constexpr std::uint64_t kCluster = 0x1F43B675;
constexpr std::uint64_t kSimpleBlock = 0xA3;
constexpr std::uint64_t kBlockGroup = 0xA0;

// Big-endian, of those bytes that are there.
std::uint64_t number_at(std::string_view bytes, std::size_t at, std::size_t count) {
    std::uint64_t number = 0;
    for (const unsigned char byte : bytes.substr(std::min(at, bytes.size()), count)) number = number << 8 | byte;
    return number;
}

// Matroska's numbers have as many bytes as their first has leading zeros, and one more.
std::size_t width_at(std::string_view bytes, std::size_t at) {
    return at < bytes.size() ? std::countl_zero(static_cast<std::uint8_t>(bytes[at])) + 1 : 1;
}

bool is_any_of(std::string_view type, std::initializer_list<std::string_view> types) {
    return std::ranges::find(types, type) != types.end();
}

// Of a transport stream; 0 for any other file. Blu-ray puts four bytes before each packet, and DVB 16 after.
int packet_size_of(std::string_view start) {
    for (const auto& [first, size] : {std::pair(0, 188), {4, 192}, {0, 204}}) {
        int packets = 0;
        while (packets < 5 && number_at(start, first + packets * size, 1) == 0x47) ++packets;
        if (packets == 5) return size;
    }
    return 0;
}

}  // namespace

void OutlineReader::add(std::string_view part) {
    const std::int64_t start = at_;
    const std::int64_t end = start + std::ssize(part);
    if (start == 0) recognise(part);
    if (part.size() < kPartBytes) size_ = std::min(size_, end);
    const std::int64_t limit = end >= size_ ? size_ : end - std::int64_t{kLookAheadBytes};
    while (!done_ && at_ < limit) {
        const std::string_view bytes = part.substr(at_ - start);
        outline_.container == Container::Mp4 ? step_mp4(bytes) : step_matroska(bytes);
    }
    done_ = done_ || at_ >= size_;
}

void OutlineReader::recognise(std::string_view start) {
    if (start.size() >= 8 && is_any_of(start.substr(4, 4), {"ftyp", "moov", "mdat"})) {
        outline_.container = Container::Mp4;
    } else if (number_at(start, 0, 4) == kEbmlHeader) {
        outline_.container = Container::Matroska;
    } else {
        done_ = true;
        if (const int packet_size = packet_size_of(start); packet_size > 0) {
            outline_.container = Container::TransportStream;
            outline_.cut_off = size_ % packet_size != 0;
        }
    }
}

void OutlineReader::step_mp4(std::string_view bytes) {
    const std::uint64_t left = size_ - at_;
    const std::size_t header = number_at(bytes, 0, 4) == 1 ? 16 : 8;
    if (bytes.size() < header) {
        outline_.cut_off = fragmented_;
        return stop_broken();
    }
    const std::string_view type = bytes.substr(4, 4);
    const std::uint64_t stated = header == 16 ? number_at(bytes, 8, 8) : number_at(bytes, 0, 4);
    const std::uint64_t size = stated == 0 ? left : stated;
    if (size < header || size > left) {
        outline_.cut_off = is_any_of(type, {"mdat", "moof"});
        if (type == "moof") outline_.usable_bytes = at_;
        return stop_broken();
    }
    if (stated == 0) outline_.broken = true;  // it takes the rest of the file, however much of that is there
    read_mp4_box(type, bytes.substr(header, std::min<std::uint64_t>(size, kLookAheadBytes) - header));
    at_ += static_cast<std::int64_t>(is_any_of(type, {"moov", "trak", "edts", "mdia"}) ? header : size);
}

void OutlineReader::read_mp4_box(std::string_view type, std::string_view body) {
    const std::size_t wide = number_at(body, 0, 1) == 1 ? 8 : 4;  // version 1 has times of 64 bits
    const std::uint64_t after_dates = number_at(body, 4 + 2 * wide, 4);
    const double tick_seconds = 1 / std::max(static_cast<double>(after_dates), 1.0);
    if (is_any_of(type, {"moov", "meta"})) has_index_ = true;  // a still, such as AVIF, has the second
    if (type == "mvex") fragmented_ = true;
    if (is_any_of(type, {"moof", "mdat"})) awaits_pictures_ = type == "moof";
    if (type == "tkhd") track_ = static_cast<std::uint32_t>(after_dates);
    if (type == "mvhd") {
        tick_seconds_ = tick_seconds;
        length_ticks_ = static_cast<double>(number_at(body, 8 + 2 * wide, wide));
    } else if (type == "mdhd") {
        for (; timed_edits_ < outline_.edits.size(); ++timed_edits_) outline_.edits[timed_edits_].from *= tick_seconds;
    } else if (type == "elst") {
        const std::size_t entry = 2 * wide + 4;
        double shown_at = 0;
        for (std::size_t at = 8; at + entry <= body.size() && outline_.edits.size() < kMaxEdits; at += entry) {
            const double length = static_cast<double>(number_at(body, at, wide)) * tick_seconds_;
            const auto from = static_cast<double>(number_at(body, at + wide, wide));
            const bool shows_nothing = number_at(body, at + wide, 1) >= 0x80;  // `from` is -1
            if (!shows_nothing && length > 0) outline_.edits.push_back({track_, shown_at, from, length});
            shown_at += length;
        }
    }
}

void OutlineReader::step_matroska(std::string_view bytes) {
    const std::size_t id_width = width_at(bytes, 0);
    const std::size_t size_width = width_at(bytes, id_width);
    if (id_width > 4 || size_width > 8) return stop_broken();
    const std::uint64_t id = number_at(bytes, 0, id_width);
    const std::size_t header = id_width + size_width;
    const std::uint64_t unknown = (std::uint64_t{1} << 7 * size_width) - 1;  // a size, while a file is being written
    const std::uint64_t size = number_at(bytes, id_width, size_width) & unknown;
    const bool entered = id == kSegment || id == kSegmentInfo || size == unknown;
    if (bytes.size() < header || (!entered && header + size > static_cast<std::uint64_t>(size_ - at_))) {
        outline_.cut_off = id == kCluster || id == kSimpleBlock || id == kBlockGroup;
        return stop_broken();
    }
    if (id == kEbmlHeader && at_ > 0) outline_.joined = done_ = true;
    if (id == kSegment && size != unknown) segment_end_ = at_ + static_cast<std::int64_t>(header + size);
    if (size <= 8) {
        const std::uint64_t value = number_at(bytes, header, size);
        if (id == kTimestampScale) tick_seconds_ = static_cast<double>(value) * 1e-9;
        if (id == kDuration) {
            length_ticks_ =
                size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(value)) : std::bit_cast<double>(value);
        }
    }
    at_ += static_cast<std::int64_t>(header + (entered ? 0 : size));
}

Result<FileOutline> OutlineReader::finish() const {
    if (outline_.container == Container::Mp4 && !has_index_) {
        return fail(
            "it is an MP4 that was cut off before its index, so nothing can be read; a fragmented MP4 or an MKV "
            "stays readable when a recording crashes");
    }
    FileOutline outline = outline_;
    outline.cut_off = outline.cut_off || awaits_pictures_;
    outline.broken = outline.broken || segment_end_ > size_;
    const double length = length_ticks_ * tick_seconds_;
    // The header of a fragmented file is written before its pictures, and tells of the first fragment at most.
    if (fragmented_) outline.edits.clear();
    if (!fragmented_ && length > 0 && length < kMaxLengthSeconds) outline.length = length;
    return outline;
}

}  // namespace longbar
