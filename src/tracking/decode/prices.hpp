#pragma once

namespace longbar {

// What a hypothesis pays for each thing that it has to suppose: the less likely, the more.
struct Prices {
    // For a frame.
    float wrong_cell = 0.75F;  // one that is surely not as supposed
    float smear = 0.35F;       // the moving cells are not just one piece
    float ghost = 0.05F;       // the place where the piece would land is lit too
    float frame = 3;           // at most, so that a menu or a pause costs every hypothesis the same

    // For the flight of a piece.
    float overdue = 5;     // it lies at rest for longer than it takes to lock
    float lost_piece = 3;  // another comes, and it never locked
    float no_wipe = 2;     // the next comes, and no rows were seen to be wiped

    // For an event.
    float lock = 0.38F;
    float unwitnessed = 1;    // and also this, if the piece was not seen at rest there
    float other_piece = 5;    // and this, if it is not the one that was falling
    float unseen_piece = 3;   // and this, if none was seen to fall
    float other_preview = 3;  // this, if a trusted preview showed another piece
    float lock_under_cover = 1;
    float bad_cell = 3;  // one cell stays misread
    float rise = 5;
    float cover = 5;
    float cover_second = 0.7F;
    float restless_cover = 1;  // a frame in which the picture changes under it
    float new_game = 5.5F;
    float pick_up = 10;   // any other stack, after a cut
    float odd_stack = 3;  // and this, if no pieces and the lines that are shown leave so many blocks

    // A placement is left out if a rival without it costs less than this much more.
    float doubt = 2.4F;
};

}  // namespace longbar
