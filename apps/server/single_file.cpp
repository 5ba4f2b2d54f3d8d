#include "server/single_file.hpp"

#include <zlib.h>

#include <cstdint>

namespace longbar::server {

namespace {

// Without the padding, which a browser does not need.
std::string base64(std::string_view bytes) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    std::uint32_t bits = 0;
    int unwritten = 0;
    for (const unsigned char byte : bytes) {
        bits = bits << 8 | byte;
        for (unwritten += 8; unwritten >= 6; unwritten -= 6) text += kDigits[bits >> (unwritten - 6) & 63];
    }
    if (unwritten > 0) text += kDigits[bits << (6 - unwritten) & 63];
    return text;
}

}  // namespace

Result<std::string> gzipped(std::string_view bytes) {
    constexpr int kGzipWindow = MAX_WBITS + 16;
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kGzipWindow, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) !=
        Z_OK)
        return fail("there is no memory to compress the page");
    std::string packed(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = bytes.size();
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = packed.size();
    deflate(&stream, Z_FINISH);  // with so much room it cannot fail
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

Result<std::string> with_files_inside(std::string_view page, const std::map<std::string, std::string>& files) {
    const std::size_t end = page.rfind("</body>");
    std::string whole(page.substr(0, end));
    for (const auto& [name, bytes] : files) {
        LONGBAR_TRY(packed, gzipped(bytes));
        whole += fmt::format("<script type=\"text/plain\" data-file=\"{}\">{}</script>\n", name, base64(packed));
    }
    return whole.append(page.substr(end));
}

}  // namespace longbar::server
