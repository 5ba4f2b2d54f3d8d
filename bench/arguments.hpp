#pragma once

#include <cstdlib>
#include <span>

#include "core/text.hpp"
#include "host/shipped_players.hpp"

namespace longbar {

// `GAMES SEED [MODEL [NODES]]`. A bad one ends the program.
class BenchArguments {
public:
    BenchArguments(int argc, char** argv, std::string_view usage) : words_(argv, argc) {
        if (number(1) < 2 || !number(2)) stop(fmt::format("usage: {}", usage));
    }

    std::size_t games() const { return static_cast<std::size_t>(number(1).value_or(0)); }
    std::uint64_t seed() const { return static_cast<std::uint64_t>(number(2).value_or(0)); }

    std::unique_ptr<Player> player(const char* usual) const {
        auto loaded = load_player(words_.size() > 3 ? words_[3] : usual, {number(4)});
        if (!loaded) stop(loaded.error().message);
        return std::move(*loaded);
    }

    [[noreturn]] static void stop(const std::string& message) {
        fmt::print(stderr, "{}\n", message);
        std::quick_exit(2);
    }

private:
    std::optional<std::int64_t> number(std::size_t place) const {
        return place < words_.size() ? parse_integer(words_[place]) : std::nullopt;
    }

    std::span<char*> words_;
};

}  // namespace longbar
