#pragma once

#include <span>
#include <vector>

#include "vision/panels/numbers.hpp"

namespace longbar {

// What the word above a number, or before it, says that it is.
enum class Caption : std::uint8_t { None, Level, Lines, Score, Other };

Caption caption_in(const Word& word);

struct CaptionedNumber {
    Word word;
    Caption caption = Caption::None;
    bool coloured = false;  // as leads and rankings are
    bool named = false;     // by some other word: a caption that is not known, or a player's name
};

// The numbers among the words. One that stands right under another long one is its lead, and so is Other.
std::vector<CaptionedNumber> captioned_numbers(const FlatFrame& screen, std::span<const Word> words);

}  // namespace longbar
