// The functions that apps/web/src/wasm.ts calls.
#include "calls.hpp"

namespace {

std::string input;
longbar::web::Answer reply;

}  // namespace

// Makes room for a request and the bytes that follow it.
[[clang::export_name("reserve")]] char* reserve(std::size_t size) {
    input.resize(size);
    return input.data();
}

[[clang::export_name("answer")]] const char* answer(std::size_t request_size) {
    const std::string_view all = input;
    reply = longbar::web::answer(all.substr(0, request_size), all.substr(request_size));
    return reply.json.data();
}

[[clang::export_name("reply_size")]] std::size_t reply_size() { return reply.json.size(); }

[[clang::export_name("attachment")]] const char* attachment() { return reply.attachment.data(); }

[[clang::export_name("attachment_size")]] std::size_t attachment_size() { return reply.attachment.size(); }
