#include "train/cnn/npz_writer.hpp"

#include <fmt/ranges.h>
#include <minizip/zip.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>

#include "host/files.hpp"

namespace longbar {

namespace {

std::string npy_header(const NpyArray& array) {
    constexpr char kTextBytes = 118;  // with the ten before it, a multiple of 64
    const std::string text = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({},), }}", array.dtype,
                                         fmt::join(array.shape, ", "));
    return std::string("\x93NUMPY\x01\x00", 8) + kTextBytes + '\0' + fmt::format("{:<{}}\n", text, kTextBytes - 1);
}

bool add_to_zip(zipFile zip, const NpyArray& array) {
    constexpr int kLevel = 3;
    constexpr std::size_t kChunkBytes = 1 << 16;
    const zip_fileinfo undated{.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
    if (zipOpenNewFileInZip(zip, (array.name + ".npy").c_str(), &undated, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED,
                            kLevel) != ZIP_OK) {
        return false;
    }
    std::string bytes = npy_header(array);
    for (std::size_t index = 0; !bytes.empty() || index < array.shape.front(); bytes.clear()) {
        while (index < array.shape.front() && bytes.size() < kChunkBytes) array.append_item(index++, bytes);
        if (zipWriteInFileInZip(zip, bytes.data(), bytes.size()) != ZIP_OK) return false;
    }
    return zipCloseFileInZip(zip) == ZIP_OK;
}

}  // namespace

Status write_npz(const std::string& path, std::span<const NpyArray> arrays) {
    PendingFile pending(path);
    zipFile zip = zipOpen64(pending.path().c_str(), APPEND_STATUS_CREATE);
    bool written = zip != nullptr;
    for (const NpyArray& array : arrays) written = written && add_to_zip(zip, array);
    if (zip != nullptr && zipClose(zip, nullptr) != ZIP_OK) written = false;
    return written ? pending.commit() : fail("{}: cannot write it: {}", path, std::strerror(errno));
}

}  // namespace longbar
