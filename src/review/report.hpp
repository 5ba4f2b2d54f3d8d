#pragma once

#include <string>
#include <string_view>

#include "review/review.hpp"

namespace longbar {

// One JSON object on one line. docs/review.md lists its keys.
std::string format_review_json(const Review& review);

struct TextStyle {
    bool colour = false;
    bool every_move = false;
};

std::string format_review_text(const Review& review, TextStyle style = {});

// One file that needs nothing beside it. The script and the style sheet are those of the page's review.
std::string format_review_html(const Review& review, std::string_view script, std::string_view style_sheet);

}  // namespace longbar
