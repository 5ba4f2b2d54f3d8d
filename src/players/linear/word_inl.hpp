// Compiled once for each instruction set, so it has Highway's toggle in place of `#pragma once`.
#if defined(LONGBAR_WORD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LONGBAR_WORD_INL
#undef LONGBAR_WORD_INL
#else
#define LONGBAR_WORD_INL
#endif

#include <hwy/highway.h>

#include <array>

#include "core/board.hpp"

// Loops over the columns, and over the nine pairs of neighbours, unrolled so that the words can stay in registers.
// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot stand in parentheses
#define LONGBAR_EACH_COLUMN(x) _Pragma("GCC unroll 10") for (int x = 0; x < kColumns; ++x)
#define LONGBAR_EACH_STEP(x) _Pragma("GCC unroll 9") for (int x = 0; x + 1 < kColumns; ++x)
// NOLINTEND(bugprone-macro-parentheses)

HWY_BEFORE_NAMESPACE();
namespace longbar::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// One integer for each of several boards, side by side in a vector. It reads like an int, so that a feature is
// written once for one board, and for 32 at a time.
template <class D>
struct Word {
    using Tag = D;
    using Lane = hn::TFromD<D>;
    using Unsigned = hn::RebindToUnsigned<D>;
    static constexpr int kBits = 8 * sizeof(Lane);
    static constexpr int kLanes = hn::MaxLanes(D());

    hn::Vec<D> lanes;

    Word() = default;  // not cleared, like an int
    HWY_INLINE Word(int all) : lanes(hn::Set(D(), static_cast<Lane>(all))) {}
    HWY_INLINE Word(hn::Vec<D> vector) : lanes(vector) {}

    static HWY_INLINE Word load(const Lane* from) { return hn::LoadU(D(), from); }
    HWY_INLINE void store(Lane* to) const { hn::StoreU(lanes, D(), to); }
    HWY_INLINE hn::Vec<Unsigned> bits() const { return hn::BitCast(Unsigned(), lanes); }

    HWY_INLINE Word operator+(Word other) const { return hn::Add(lanes, other.lanes); }
    HWY_INLINE Word operator-(Word other) const { return hn::Sub(lanes, other.lanes); }
    HWY_INLINE Word operator*(Word other) const { return hn::BitCast(D(), hn::Mul(bits(), other.bits())); }
    HWY_INLINE Word operator&(Word other) const { return hn::And(lanes, other.lanes); }
    HWY_INLINE Word operator|(Word other) const { return hn::Or(lanes, other.lanes); }
    HWY_INLINE Word operator^(Word other) const { return hn::Xor(lanes, other.lanes); }
    HWY_INLINE Word operator<<(int count) const { return hn::BitCast(D(), hn::ShiftLeftSame(bits(), count)); }
    HWY_INLINE Word operator>>(int count) const { return hn::BitCast(D(), hn::ShiftRightSame(bits(), count)); }
    HWY_INLINE Word operator~() const { return hn::Not(lanes); }
    HWY_INLINE Word operator-() const { return hn::Sub(hn::Zero(D()), lanes); }
    HWY_INLINE void operator+=(Word other) { *this = *this + other; }
    HWY_INLINE void operator|=(Word other) { *this = *this | other; }
    HWY_INLINE void operator&=(Word other) { *this = *this & other; }
    HWY_INLINE Word without(Word other) const { return hn::AndNot(other.lanes, lanes); }

    HWY_INLINE hn::Mask<D> operator>(Word other) const { return hn::Gt(lanes, other.lanes); }
    HWY_INLINE hn::Mask<D> operator<(Word other) const { return hn::Lt(lanes, other.lanes); }
    HWY_INLINE hn::Mask<D> operator==(Word other) const { return hn::Eq(lanes, other.lanes); }

    // This value in the lanes where the condition holds, and `otherwise` in the rest.
    HWY_INLINE Word where(hn::Mask<D> holds) const { return hn::IfThenElseZero(holds, lanes); }
    HWY_INLINE Word where(hn::Mask<D> holds, Word otherwise) const {
        return hn::IfThenElse(holds, lanes, otherwise.lanes);
    }

    HWY_INLINE Word at_most(Word limit) const { return hn::Min(lanes, limit.lanes); }
    HWY_INLINE Word at_least(Word limit) const { return hn::Max(lanes, limit.lanes); }

    // Whether any lane is not 0.
    HWY_INLINE bool any() const { return !hn::AllTrue(D(), *this == 0); }
};

template <class W>
using Row = std::array<W, kColumns>;

template <class D>
HWY_INLINE Word<D> abs(Word<D> word) {
    return hn::Abs(word.lanes);
}

// The number of bits set.
template <class D>
HWY_INLINE Word<D> count(Word<D> word) {
    return hn::BitCast(D(), hn::PopulationCount(word.bits()));
}

// Adds up the bits set in at most 31 words. A CPU without a count for whole lanes counts bytes, and a Tally leaves
// joining the bytes until the end.
template <class W>
class Tally {
public:
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_AVX3_DL
    HWY_INLINE void add(W word) { sum_ += count(word); }
    HWY_INLINE W total() const { return sum_; }
#else
    HWY_INLINE void add(W word) {
        const hn::Repartition<std::uint8_t, typename W::Tag> bytes;
        sum_ += hn::BitCast(typename W::Tag(), hn::PopulationCount(hn::BitCast(bytes, word.lanes)));
    }
    HWY_INLINE W total() const {
        const W pairs = (sum_ & 0x00FF00FF) + (sum_ >> 8 & 0x00FF00FF);
        return W::kBits == 16 ? pairs : (pairs & 0xFFFF) + (pairs >> (W::kBits / 2));
    }
#endif
    HWY_INLINE Tally() : sum_(0) {}

private:
    W sum_;
};

// The entry of a table of 16 bytes for each lane. The first entry must be 0, since the lane's upper bytes read it.
template <class D>
HWY_INLINE Word<D> look_up(const std::array<std::uint8_t, 16>& table, Word<D> index) {
#if HWY_TARGET == HWY_SCALAR
    return table[hn::GetLane(index.lanes)];
#else
    const hn::Repartition<std::uint8_t, D> bytes;
    const auto entries = hn::LoadDup128(hn::ScalableTag<std::uint8_t>(), table.data());
    return hn::BitCast(D(), hn::TableLookupBytes(entries, hn::BitCast(bytes, index.lanes)));
#endif
}

// 1 if any bit is set, else 0.
template <class D>
HWY_INLINE Word<D> exists(Word<D> word) {
    return Word<D>(0).where(word == 0, 1);
}

// 2 to the power of each lane, which is less than the lane's width.
template <class D>
HWY_INLINE Word<D> two_to(Word<D> exponent) {
    return hn::BitCast(D(), hn::Shl(Word<D>(1).bits(), exponent.bits()));
}

}  // namespace longbar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
