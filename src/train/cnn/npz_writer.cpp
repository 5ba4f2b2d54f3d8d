#include "train/cnn/npz_writer.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <array>
#include <new>

namespace longbar {

namespace {

constexpr std::size_t kChunkBytes = 1 << 16;

std::string npy_header(std::string_view dtype, const std::vector<std::size_t>& shape) {
    constexpr std::size_t kTextBytes = 118;  // with the ten before it, a multiple of 64
    std::string header("\x93NUMPY\x01\x00", 8);
    put_little_endian(header, kTextBytes, 2);
    const std::string text =
        fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({},), }}", dtype, fmt::join(shape, ", "));
    return header + fmt::format("{:<{}}\n", text, kTextBytes - 1);
}

class Deflater {
public:
    Deflater() {
        constexpr int kLevel = 3;
        if (deflateInit2(&stream_, kLevel, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
            throw std::bad_alloc();
    }
    ~Deflater() { deflateEnd(&stream_); }
    Deflater(const Deflater&) = delete;
    Deflater& operator=(const Deflater&) = delete;

    // Empties `bytes`.
    void take(std::string& bytes, int flush) {
        stream_.next_in = reinterpret_cast<Bytef*>(bytes.data());
        stream_.avail_in = bytes.size();
        crc = crc32(crc, stream_.next_in, stream_.avail_in);
        size += bytes.size();
        do {
            std::array<char, kChunkBytes> chunk;
            stream_.next_out = reinterpret_cast<Bytef*>(chunk.data());
            stream_.avail_out = chunk.size();
            deflate(&stream_, flush);
            packed.append(chunk.data(), chunk.size() - stream_.avail_out);
        } while (stream_.avail_out == 0);
        bytes.clear();
    }

    std::string packed;
    std::uint64_t crc = 0;
    std::uint64_t size = 0;

private:
    z_stream stream_{};
};

}  // namespace

void put_little_endian(std::string& bytes, std::uint64_t number, int width) {
    for (int byte = 0; byte < width; ++byte, number >>= 8) bytes += static_cast<char>(number);
}

void NpzWriter::add(const std::string& name, std::string_view dtype, const std::vector<std::size_t>& shape,
                    const Item& item) {
    Deflater deflater;
    std::string bytes = npy_header(dtype, shape);
    for (std::size_t index = 0; index < shape.front(); ++index) {
        item(index, bytes);
        if (bytes.size() >= kChunkBytes) deflater.take(bytes, Z_NO_FLUSH);
    }
    deflater.take(bytes, Z_FINISH);

    // What a file's own header and its line in the directory share: zip 2.0, no flags, deflated, 1 January 1980.
    const std::string file_name = name + ".npy";
    std::string shared;
    for (const int field : {20, 0, Z_DEFLATED, 0, 0x21}) put_little_endian(shared, field, 2);
    for (const std::uint64_t field : {deflater.crc, std::uint64_t{deflater.packed.size()}, deflater.size}) {
        put_little_endian(shared, field, 4);
    }
    put_little_endian(shared, file_name.size(), 4);  // and no extra field

    directory_ += std::string("PK\x01\x02\x14\x00", 6) + shared + std::string(10, '\0');
    put_little_endian(directory_, files_.size(), 4);
    directory_ += file_name;
    files_ += "PK\x03\x04" + shared + file_name + deflater.packed;
    ++count_;
}

std::string NpzWriter::finish() && {
    std::string end("PK\x05\x06\0\0\0\0", 8);
    put_little_endian(end, count_, 2);
    put_little_endian(end, count_, 2);
    put_little_endian(end, directory_.size(), 4);
    put_little_endian(end, files_.size(), 6);  // and no comment
    return std::move(files_) + directory_ + end;
}

}  // namespace longbar
