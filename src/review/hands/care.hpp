#pragma once

#include <array>

#include "review/hands/aims.hpp"
#include "review/hands/likelihoods.hpp"

namespace longbar {

// How well a person chooses, as Person's `judgement`, and how often a piece then goes elsewhere.
struct Care {
    double judgement = 0.02;
    double top_speed_judgement = 0.1;  // people choose far worse once pieces fall a row a frame
    double misdrops = 0.02;
    std::int64_t moves = 0;  // that showed `judgement`

    double judgement_in(const Situation& situation) const;
    bool operator==(const Care&) const = default;
};

// How likely some moves are for each judgement and each share of misdrops.
class CareEvidence {
public:
    void add(const Aims& aims, const Situation& situation);

    CareEvidence& operator+=(const CareEvidence& other);
    CareEvidence& operator-=(const CareEvidence& other);
    bool agrees_with(const CareEvidence& other) const;

    // Its misdrops are the share of these very pieces that went wrong.
    Care care() const;

    // Of the moves at the usual speeds, or else of those at the top speed.
    double log_likelihood() const;

    // Whether chance would seldom give these moves to hands that never slip.
    bool shows_misdrops() const;

private:
    struct Speed {
        Likelihoods evidence;
        Likelihoods misdrops;  // not logarithms, but the number of them to expect under each hypothesis
        std::int64_t moves = 0;
    };

    std::array<Speed, 2> speeds_;  // the usual ones, and the top speed
};

}  // namespace longbar
