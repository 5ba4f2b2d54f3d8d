#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/rules.hpp"
#include "net/tensor_file.hpp"

namespace longbar {

inline constexpr std::size_t kMaxCheckpointBytes = std::size_t{256} << 20;

// What a checkpoint belongs to: the command, and every setting that shapes the result, each under its flag's name.
// A setting that is not given is absent.
struct RunIdentity {
    std::string command;
    std::map<std::string, std::string> settings;

    void add_switch(const std::string& flag, bool given);
    void add_rules(const Rules& rules);
};

// The state of a run is a list of 64-bit numbers. Its owner lists the members once, in a function that takes either
// a StateWriter or a StateReader.
class StateWriter {
public:
    template <class... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }

    template <class T>
    void size_of(const std::vector<T>& list) {
        put(list.size());
    }

    TensorFile checkpoint(const RunIdentity& identity) const;

private:
    template <class T>
    void put(const T& value) {
        if constexpr (std::is_floating_point_v<T>) {
            numbers_.push_back(std::bit_cast<std::int64_t>(value));
        } else if constexpr (std::is_scalar_v<T>) {
            numbers_.push_back(static_cast<std::int64_t>(value));
        } else {
            for (const auto& item : value) put(item);
        }
    }

    std::vector<std::int64_t> numbers_;
};

class StateReader {
public:
    // Refuses the checkpoint of another run, and names the difference.
    static Result<StateReader> open(TensorFile file, const RunIdentity& identity);

    template <class... Values>
    void operator()(Values&... values) {
        (take(values), ...);
    }

    template <class T>
    void size_of(std::vector<T>& list) {
        const auto size = static_cast<std::uint64_t>(next());
        expect(size <= numbers_.size() - taken_);
        list.resize(sound_ ? size : 0);
    }

    void expect(bool holds) { sound_ = sound_ && holds; }

    // Whether all numbers were taken, and all expectations held.
    Status finish() const;

private:
    std::int64_t next();

    template <class T>
    void take(T& value) {
        if constexpr (std::is_floating_point_v<T>) {
            value = std::bit_cast<double>(next());
            expect(std::isfinite(value));
        } else if constexpr (std::is_scalar_v<T>) {
            value = static_cast<T>(next());
        } else {
            for (auto& item : value) take(item);
        }
    }

    std::vector<std::int64_t> numbers_;
    std::size_t taken_ = 0;
    bool sound_ = true;
};

}  // namespace longbar
