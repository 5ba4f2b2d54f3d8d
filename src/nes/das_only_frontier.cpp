#include "nes/das_only_frontier.hpp"

#include <algorithm>
#include <tuple>

namespace longbar {

DasOnlyFrontier::Key DasOnlyFrontier::key_of(Hand hand) {
    const TapString string = hand.string;
    const int taps = 2 * (string.taps - 1) + (string.side > 0 ? 1 : 0);
    const int place = string.side == 0 ? 0 : 1 + taps * DasOnly::kStringFrames + string.frames;
    return static_cast<Key>(place * kHolds + 5 * hand.charge + 2 + hand.held + 2 * string.lifted);
}

std::vector<DasOnlyFrontier::Steps> DasOnlyFrontier::steps_under(const Timing& timing) {
    const DasOnly rule(timing);
    std::vector<Steps> table(kHands);
    for (int key = 0; key < kHands; ++key) {
        Steps& steps = table[key];
        Hand& hand = steps.hand;
        const int keys = key % 5 - 2;
        hand.held = static_cast<std::int8_t>(keys % 2);
        hand.charge = static_cast<std::uint8_t>(key % kHolds / 5);
        steps.without_string = key_of(hand);
        if (const int place = key / kHolds - 1; place >= 0) {
            const int taps = place / DasOnly::kStringFrames;
            hand.string = {static_cast<std::int8_t>(taps % 2 * 2 - 1), static_cast<std::uint8_t>(taps / 2 + 1),
                           static_cast<std::uint8_t>(place % DasOnly::kStringFrames)};
        }
        hand.string.lifted = static_cast<std::int8_t>(keys / 2);
        const auto follow = [&](std::int8_t direction, bool blocked, Steps::Taken taken) {
            if (const std::optional<Hand> after = rule.after(hand, direction, blocked)) {
                steps.taken[steps.count] = taken;
                steps.after[steps.count++] = key_of(*after);
            }
        };
        for (std::int8_t direction = -1; direction <= 1; ++direction) {
            if (rule.shifts(hand, direction)) {
                follow(direction, false, direction < 0 ? Steps::kMovedLeft : Steps::kMovedRight);
                follow(direction, true, direction < 0 ? Steps::kStoppedLeft : Steps::kStoppedRight);
            } else {
                follow(direction, false, Steps::kAll);
            }
        }
    }
    return table;
}

std::span<const DasOnlyFrontier::Steps> DasOnlyFrontier::table_for(const Timing& timing) {
    static const std::vector<Steps> kNtsc = steps_under(kNtscTiming);
    static const std::vector<Steps> kPal = steps_under(kPalTiming);
    return timing.second_frames == kPalTiming.second_frames ? kPal : kNtsc;
}

DasOnlyFrontier::DasOnlyFrontier(const Falling& from, const Timing& timing) : steps_(table_for(timing)), entries_(4) {
    Hand hand = from.hand;
    add(key_of(hand), poses_of(from.at));
    if (!from.may_prehold) return;
    for (const std::int8_t direction : {-1, 1}) {
        hand.held = direction;
        add(key_of(hand), poses_of(from.at));
    }
}

void DasOnlyFrontier::add(Key key, Poses poses) {
    if (poses == 0) return;
    Key& place = places_[key];
    if (place == 0) {
        entries_[size_] = {key, poses};
        place = static_cast<Key>(++size_);
    } else {
        entries_[place - 1].poses |= poses;
    }
}

bool DasOnlyFrontier::press(const Room& room, int y, int age) {
    entries_.swap(before_);
    const std::span before(before_.data(), std::exchange(size_, 0));
    entries_.resize(std::max(entries_.size(), Steps::kTakenCount * before.size()));
    // A hand without a string can do all that the same with one can.
    for (Entry& entry : before) {
        const int place = places_[steps_[entry.key].without_string];
        if (entry.key >= kHolds && place != 0) entry.poses &= ~before[place - 1].poses;
    }
    for (const Entry& entry : before) places_[entry.key] = 0;
    const Poses fitting = room.fitting(y);
    for (const auto& [key, poses] : before) {
        if (poses == 0) continue;
        const Steps& steps = steps_[key];
        const std::array<Poses, Steps::kTakenCount> taken{poses, shifted(poses, -1) & fitting,
                                                          poses & ~shifted(fitting, 1), shifted(poses, 1) & fitting,
                                                          poses & ~shifted(fitting, -1)};
        for (int step = 0; step < steps.count; ++step) add(steps.after[step], taken[steps.taken[step]]);
    }
    if (age % DasOnly::kTurnFrames == 0) for_each([&](Hand, Poses& poses) { poses |= room.turn(poses, y); });
    return true;
}

void DasOnlyFrontier::rank() {
    std::ranges::sort(std::span(entries_).first(size_), {}, [&](const Entry& entry) {
        const Hand& hand = steps_[entry.key].hand;
        return std::tuple(hand.string.lifted != 0, -hand.charge, entry.key);
    });
}

}  // namespace longbar
