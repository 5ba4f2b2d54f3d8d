#include "emulator/game_image.hpp"

#include <zlib.h>

#include <string>

#include "core/piece.hpp"
#include "core/scoring.hpp"
#include "core/text.hpp"

namespace longbar {

namespace {

constexpr std::size_t kHeaderBytes = 16;
constexpr std::size_t kProgramBankBytes = 16384;
constexpr std::size_t kTileBankBytes = 8192;
constexpr unsigned long kOriginalCrc = 0x1394F57E;  // without the header

// The game is known by two of its tables, which its modifications keep.
std::string ntsc_gravity_table() {
    std::string table;
    for (int level = 0; level < 10; ++level) table += static_cast<char>(gravity_at(level).frames);
    return table;
}

std::string pal_gravity_table() { return {36, 32, 29, 25, 22, 18, 15, 11, 7, 5}; }

std::string spawn_table() {
    std::string table;
    for (const Piece piece : kPieces) table += static_cast<char>(spawn_orientation(piece));
    return table;
}

}  // namespace

Result<ImageKind> identify_image(std::string_view bytes) {
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("7z\xBC")) {
        return fail("it is an archive; expected the .nes file inside it");
    }
    if (!bytes.starts_with("NES\x1A") || bytes.size() < kHeaderBytes) {
        return fail("it is not an NES image; expected a file that starts with an iNES header");
    }
    const std::size_t size = kHeaderBytes + kProgramBankBytes * static_cast<std::uint8_t>(bytes[4]) +
                             kTileBankBytes * static_cast<std::uint8_t>(bytes[5]);
    if (bytes.size() < size) {
        return fail("the image is cut off after {} bytes; its header promises {}",
                    with_commas(static_cast<std::int64_t>(bytes.size())), with_commas(static_cast<std::int64_t>(size)));
    }
    const std::string_view chips = bytes.substr(kHeaderBytes, size - kHeaderBytes);
    if (crc32(0, reinterpret_cast<const Bytef*>(chips.data()), chips.size()) == kOriginalCrc)
        return ImageKind::Original;
    const auto holds = [&](const std::string& table) { return chips.find(table) != std::string_view::npos; };
    if (holds(ntsc_gravity_table())) return ImageKind::Modified;
    if (holds(pal_gravity_table())) {
        return fail("it is the PAL version of Tetris, which has other speeds; expected the NTSC (USA) version");
    }
    if (holds(spawn_table())) return ImageKind::Modified;
    return fail("it is another game; expected Nintendo's Tetris of 1989, NTSC (USA) version");
}

}  // namespace longbar
