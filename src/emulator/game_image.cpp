#include "emulator/game_image.hpp"

#include <zlib.h>

#include <string>

#include "core/piece.hpp"
#include "core/text.hpp"

namespace longbar {

namespace {

constexpr std::size_t kHeaderBytes = 16;
constexpr std::size_t kProgramBankBytes = 16384;
constexpr std::size_t kTileBankBytes = 8192;
constexpr unsigned long kNtscCrc = 0x1394F57E;  // without the header
constexpr unsigned long kPalCrc = 0xFDFF80D5;

// The game is known by two of its tables, which its modifications keep.
std::string gravity_table(const Timing& timing) {
    return {timing.frames_per_row.begin(), timing.frames_per_row.begin() + 10};
}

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
    const unsigned long crc = crc32(0, reinterpret_cast<const Bytef*>(chips.data()), chips.size());
    const auto holds = [&](const std::string& table) { return chips.find(table) != std::string_view::npos; };
    const bool ntsc = holds(gravity_table(kNtscTiming));
    const bool pal = holds(gravity_table(kPalTiming));
    if (!ntsc && !pal && !holds(spawn_table())) return fail("it is another game; expected Nintendo's Tetris of 1989");
    ImageKind kind{.original = crc == kNtscCrc || crc == kPalCrc};
    if (ntsc != pal) kind.region = pal ? Region::Pal : Region::Ntsc;
    return kind;
}

}  // namespace longbar
