#pragma once

#include "arena/game.hpp"
#include "binding.hpp"

// What a pickle holds of a game: whole numbers, in the order in which one function hands them to a Saver or a Loader.
// That order is a stored format.
namespace longbar::python {

using Numbers = std::vector<std::int64_t>;

struct Saver {
    Numbers numbers;

    template <class T>
    void operator()(const T& value, std::int64_t /*most*/ = 0, std::int64_t /*least*/ = 0) {
        numbers.push_back(static_cast<std::int64_t>(value));
    }
};

class Loader {
public:
    explicit Loader(std::span<const std::int64_t> numbers) : numbers_(numbers) {}

    template <class T>
    void operator()(T& value, std::int64_t most, std::int64_t least = 0) {
        expect(!numbers_.empty() && numbers_.front() >= least && numbers_.front() <= most);
        (*this)(value);
    }

    template <class T>
    void operator()(T& value) {
        expect(!numbers_.empty());
        value = static_cast<T>(numbers_.front());
        numbers_ = numbers_.subspan(1);
    }

    bool finished() const { return numbers_.empty(); }

    static void expect(bool sound) {
        if (!sound) raise({"the state of the game is damaged"});
    }

private:
    std::span<const std::int64_t> numbers_;
};

// All that changes as a game goes on. Its pieces follow from how many it has placed.
struct Standing {
    GameResult result;
    std::uint8_t das_charge = 0;
    Board board;

    static Standing of(const PlacementGame& game) {
        return {game.result(), game.situation().das_charge, game.situation().board};
    }

    // For a game that has just begun.
    void bring_about(PlacementGame& game) const { game.go_on_from(board, das_charge, result); }

    template <class Transfer>
    void transfer(Transfer& number) {
        constexpr std::int64_t kMostPieces = 10'000'000'000;  // they are drawn again
        number(result.score, kMaxCounter);
        number(result.lines, kMaxCounter);
        number(result.pieces, kMostPieces);
        number(result.tetrises, kMaxCounter);
        number(result.level, kMaxLevel);
        number(das_charge, kFullCharge);
        for (Column& column : board.columns) number(column, (1 << (kRows + kHiddenRows)) - 1);
    }
};

}  // namespace longbar::python
