longbar_library(review PORTABLE
  SOURCES limits.cpp review.cpp review_html.cpp review_json.cpp review_text.cpp
  LINKS longbar_arena nlohmann_json::nlohmann_json)
