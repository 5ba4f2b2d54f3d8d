#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <utility>

namespace longbar {

// SplitMix64 with its own distributions: the standard ones differ between libraries, and seeds must not.
class Random {
public:
    constexpr explicit Random(std::uint64_t state) : state_(state) {}

    // Independent generators from one seed: one for each game, individual or worker.
    static constexpr Random stream(std::uint64_t seed, std::uint64_t index) {
        return Random(Random(Random(seed).next() + index).next());
    }

    constexpr std::uint64_t next() {
        state_ += 0x9E3779B97F4A7C15;
        std::uint64_t bits = (state_ ^ (state_ >> 30)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
        return bits ^ (bits >> 31);
    }

    // 0 to count - 1, by scaling 32 bits in place of a division.
    constexpr int below(int count) { return static_cast<int>(((next() >> 32) * static_cast<unsigned>(count)) >> 32); }
    constexpr int between(int low, int high) { return low + below(high - low + 1); }
    constexpr double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }
    constexpr bool chance(double probability) { return uniform() < probability; }

    double normal() {
        const double radius = std::sqrt(-2 * std::log(1 - uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

    template <class T>
    constexpr void shuffle(std::span<T> items) {
        for (int i = static_cast<int>(items.size()) - 1; i > 0; --i) std::swap(items[i], items[below(i + 1)]);
    }

    // Random(state()) goes on where this one stands.
    constexpr std::uint64_t state() const { return state_; }

private:
    std::uint64_t state_;
};

}  // namespace longbar
