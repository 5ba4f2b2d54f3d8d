#include "practice/play/pad_queue.hpp"

namespace longbar {

void PadQueue::change(Buttons down, double seconds) {
    // Taps that come faster than a console takes them must not go on arriving long after.
    constexpr std::size_t kMostWaiting = 16;
    if (down == (waiting_.empty() ? down_ : waiting_.back().down)) return;
    if (waiting_.size() == kMostWaiting) waiting_.pop_front();
    waiting_.push_back({down, seconds});
}

Buttons PadQueue::next_frame() {
    using button::kSideways;
    for (Buttons changed = 0; !waiting_.empty(); waiting_.pop_front()) {
        const auto [down, seconds] = waiting_.front();
        const Buttons new_side = down & ~down_ & kSideways;
        const bool second_side = new_side != 0 && (changed & down_ & kSideways) != 0;
        if (((down ^ down_) & changed) != 0 || second_side) break;
        if (new_side != 0) {
            later_side_ = new_side == kSideways ? later_side_ : new_side;
            shift_seconds_ = seconds;
        }
        changed |= down ^ down_;
        down_ = down;
    }
    return (down_ & kSideways) == kSideways ? (down_ & ~kSideways) | later_side_ : down_;
}

}  // namespace longbar
