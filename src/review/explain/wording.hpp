#pragma once

#include <string>

#include "review/explain/fact.hpp"
#include "review/explain/misdrop.hpp"

// Facts in players' words. Columns count from 1.
namespace longbar {

// "This leaves a hole in column 5. Better: flat in columns 3-5."
std::string reason_for_choice(const Board& board, Placement played, Placement better, const Contrast& contrast);

// "The O stopped a tap short of columns 4-5. This leaves a hole in column 5."
std::string reason_for_misdrop(const Board& board, Placement played, Placement meant, Misdrop misdrop,
                               const std::optional<Fact>& harm);

// Where no path shows what was meant: "This leaves a hole in column 5. Better: 1 column left."
std::string reason_for_near_miss(const Board& board, Placement played, Placement near, const std::optional<Fact>& harm);

std::string reason_for_spent_charge(const Board& board, Placement played, Placement better);

// "flat in columns 3-5", "tucked into columns 1-2". Beside another placement, it says only what tells the two apart.
std::string place_of(const Board& board, Placement placement, std::optional<Placement> beside = {});

}  // namespace longbar
