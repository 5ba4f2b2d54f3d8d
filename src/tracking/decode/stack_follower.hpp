#pragma once

#include <memory>
#include <vector>

#include "tracking/decode/piece_track.hpp"

namespace longbar {

// Follows the stack of one field through a run of frames.
//
// It keeps several accounts of the game at once. Each supposes a stack, and pays for every cell of a frame that the
// stack and one moving piece do not explain. An account moves on by a legal placement, or at a high price by supposing
// a banner, or by starting anew from what the frame shows. The cheapest wins some placements later, so no single frame
// decides.
class StackFollower {
public:
    using Track = std::shared_ptr<const PieceTrack>;

    // Returns the track, if any, that no later frame can change now.
    Track see(const FieldReading& reading);

    // Those after it, oldest first, and then the one on the screen, as the best account has them.
    const std::vector<Track>& past() const { return accounts_.front().past; }
    const PieceTrack& present() const { return accounts_.front().track; }

private:
    struct Account {
        PieceTrack track;
        Board filled;  // the stack before, with the piece that arrived and its full rows
        double born = 0;
        Board mask;  // where it supposes something in front of the field
        double cost = 0;
        double price = 0;                                      // of the latest frame
        StackFit fit;                                          // at the latest frame
        std::shared_ptr<const std::vector<Placement>> places;  // on its stack; worked out when first needed
        std::vector<Track> past;
    };

    static void observe(Account& account, const FieldReading& reading);
    static void add_placements(Account& account, const FieldReading& reading, std::vector<Account>& born);
    static void add_mask(const Account& best, const FieldReading& reading, std::vector<Account>& born);
    static void add_restarts(const Account& best, const FieldReading& reading, std::vector<Account>& born);
    void keep_the_best();
    Track settle();

    std::vector<Account> accounts_{1};  // cheapest first
    Board last_lit_;
    int repeats_ = 0;
};

}  // namespace longbar
