#pragma once

#include <memory>
#include <vector>

#include "tracking/piece_track.hpp"

namespace longbar {

// Follows one player's field through a run of frames, from a video or an .ngf file.
//
// It keeps several accounts of the game at once. Each supposes a stack, and pays for every cell of a frame that the
// stack and one moving piece do not explain. An account moves on by a legal placement, or at a high price by starting
// anew from what the frame shows. The cheapest account wins, some placements later, so no single frame decides.
class Follower {
public:
    Follower();

    void see(const FieldReading& reading);

    // As the best account has it now.
    const Board& stack() const { return accounts_.front().track.stack; }
    std::int64_t placements() const;

    // The games so far, numbered from 1.
    std::vector<GameRecord> games() const;

private:
    struct Account {
        PieceTrack track;
        Board filled;  // the stack before, with the piece that arrived and its full rows
        double cost = 0;
        StackFit fit;                                          // at the latest frame
        std::shared_ptr<const std::vector<Placement>> places;  // on its stack; worked out when first needed
        std::vector<std::shared_ptr<const PieceTrack>> past;   // not yet settled, oldest first
    };

    static double observe(Account& account, const FieldReading& reading);
    static void add_placements(Account& account, const FieldReading& reading, std::vector<Account>& born);
    static void add_restarts(const Account& best, const FieldReading& reading, std::vector<Account>& born);
    void keep_the_best();
    void settle();

    std::vector<Account> accounts_;  // cheapest first
    std::vector<PieceTrack> settled_;
    std::int64_t settled_placements_ = 0;
    Board last_lit_;
    int repeats_ = 0;
};

}  // namespace longbar
