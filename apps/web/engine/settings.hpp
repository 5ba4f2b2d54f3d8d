#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "core/result.hpp"
#include "core/situation.hpp"

namespace longbar::web {

// The fields of one of the page's forms. An empty or absent one takes its default.
class Settings {
public:
    explicit Settings(std::map<std::string, std::string> fields) : fields_(std::move(fields)) {}

    std::string_view text(const std::string& name) const;
    Result<std::int64_t> number(const std::string& name, std::int64_t fallback, std::int64_t low,
                                std::int64_t high) const;
    Result<std::uint64_t> seed() const;

    // The fields laid over `base`, or over the defaults of the rule set that they name.
    Result<Rules> rules(const Rules& base = {}) const;

    // The board editor's position.
    Result<Situation> situation() const;

private:
    std::map<std::string, std::string> fields_;
};

}  // namespace longbar::web
