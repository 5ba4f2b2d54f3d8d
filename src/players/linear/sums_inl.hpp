// Compiled once for each instruction set, so it has Highway's toggle in place of `#pragma once`.
#if defined(LONGBAR_SUMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LONGBAR_SUMS_INL
#undef LONGBAR_SUMS_INL
#else
#define LONGBAR_SUMS_INL
#endif

#include "players/linear/features_inl.hpp"
#include "players/linear/kernels.hpp"
#include "players/linear/landing_inl.hpp"

// From a landed piece to its weighted sum, in every lane at once.
HWY_BEFORE_NAMESPACE();
namespace longbar::HWY_NAMESPACE {

// A sum needs 32 bits, so those of narrow lanes take two vectors: one for the even lanes and one for the odd.
template <class W>
struct Sums {
    static constexpr int kHalves = 32 / W::kBits;
    std::array<Wide, kHalves> halves;

    // The lane whose sum comes at this place when the halves are stored one after the other.
    static constexpr int lane_at(int place) { return place % Wide::kLanes * kHalves + place / Wide::kLanes; }

    HWY_INLINE void store(std::int32_t* to) const {
        for (int half = 0; half < kHalves; ++half) halves[half].store(to + half * Wide::kLanes);
    }

    // Marks the lanes in which `room` is negative.
    HWY_INLINE void lose_without(W room) {
        const Wide both = hn::BitCast(Wide::Tag(), room.lanes);
        halves.back() = Wide(kLosingDrop).where(both < 0, halves.back());
        if constexpr (kHalves == 2) halves[0] = Wide(kLosingDrop).where(both << 16 < 0, halves[0]);
    }

    // Takes over the sums that are higher, and says in which lanes.
    HWY_INLINE hn::Mask<typename W::Tag> raise_to(const Sums& other) {
        Wide raised = Wide(kHalves == 2 ? 0xFFFF : -1).where(other.halves[0] > halves[0]);
        if constexpr (kHalves == 2) raised |= Wide(~0xFFFF).where(other.halves[1] > halves[1]);
        for (int half = 0; half < kHalves; ++half) halves[half] = halves[half].at_least(other.halves[half]);
        return hn::MaskFromVec(hn::BitCast(typename W::Tag(), raised.lanes));
    }
};

// The `out` of define_features that adds up weight times value.
template <class W>
class Weigher {
public:
    HWY_INLINE explicit Weigher(const LaneWeights& weights) : weights_(weights), even_{}, odd_{} {}

    HWY_INLINE bool wants(const Feature& /*feature*/) { return weights_.used[next_++]; }
    HWY_INLINE bool wants_more() const { return next_ < weights_.end; }

    HWY_INLINE void put(W value) {
        add(even_, value, weights_.of[next_ - 1][0].data());
        if constexpr (Sums<W>::kHalves == 2) add(odd_, value, weights_.of[next_ - 1][1].data());
    }

    HWY_INLINE Sums<W> sums() const {
        Sums<W> sums;
        sums.halves[0] = hn::RearrangeToOddPlusEven(even_[0].lanes, even_[1].lanes);
        if constexpr (Sums<W>::kHalves == 2) sums.halves[1] = hn::RearrangeToOddPlusEven(odd_[0].lanes, odd_[1].lanes);
        return sums;
    }

private:
    using Partial = std::array<Wide, 2>;  // in whatever order the instruction set likes

    // One instruction multiplies 16-bit lanes and adds each two neighbours; a weight of 0 leaves one of them out.
    static HWY_INLINE void add(Partial& sum, W value, const std::int32_t* weights) {
#if HWY_TARGET == HWY_SCALAR
        sum[0] += value * static_cast<std::int16_t>(*weights);
#else
        const Narrow::Tag narrow;
        sum[0] =
            hn::ReorderWidenMulAccumulate(Wide::Tag(), hn::BitCast(narrow, value.lanes),
                                          hn::BitCast(narrow, Wide::load(weights).lanes), sum[0].lanes, sum[1].lanes);
#endif
    }

    const LaneWeights& weights_;
    int next_ = 0;
    Partial even_;
    Partial odd_;
};

// Clears the full rows of a field in which the piece has landed, and weighs it. Every kernel calls this one copy.
template <class W>
HWY_NOINLINE void weigh(const LaneWeights& weights, const Landed<W>& piece, Field<W>& field, Sums<W>& sums) {
    clear_full_rows(piece, field);
    Weigher<W> weigher(weights);
    define_features(field, weigher);
    sums = weigher.sums();
}

}  // namespace longbar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
