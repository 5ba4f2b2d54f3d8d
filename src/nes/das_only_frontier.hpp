#pragma once

#include <array>
#include <span>
#include <vector>

#include "nes/das_only.hpp"
#include "nes/poses.hpp"

namespace longbar {

// As the frontiers of frontier.hpp. Hundreds of hands are in play at once, so each is a number, and the rule a table.
class DasOnlyFrontier {
public:
    DasOnlyFrontier(const Falling& from, const Timing& timing);

    bool press(const Room& room, int y, int age);

    template <class Visit>
    void for_each(Visit visit) {
        for (Entry& entry : std::span(entries_).first(size_)) visit(steps_[entry.key].hand, entry.poses);
    }

    // Puts the best hands first. No frame may follow.
    void rank();

private:
    using Key = std::uint16_t;

    static constexpr int kHolds = 5 * (kFullCharge + 1);
    static constexpr int kHands = kHolds * (1 + 2 * DasOnly::kSpent * DasOnly::kStringFrames);

    // Where a frame leads from one hand.
    struct Steps {
        // The poses that a step takes along.
        enum Taken : std::uint8_t { kAll, kMovedLeft, kStoppedLeft, kMovedRight, kStoppedRight, kTakenCount };

        Hand hand;
        std::uint8_t count = 0;
        std::array<Taken, kTakenCount> taken{};
        std::array<Key, kTakenCount> after{};
        Key without_string = 0;
    };

    struct Entry {
        Key key;
        Poses poses;
    };

    static Key key_of(Hand hand);
    static std::vector<Steps> steps_under(const Timing& timing);
    static std::span<const Steps> table_for(const Timing& timing);

    void add(Key key, Poses poses);

    std::span<const Steps> steps_;
    std::vector<Entry> entries_;
    std::vector<Entry> before_;
    std::size_t size_ = 0;
    std::array<Key, kHands> places_{};  // one more than a hand's place in entries_, or 0
};

}  // namespace longbar
