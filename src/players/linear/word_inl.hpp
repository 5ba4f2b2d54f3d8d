// Compiled once for each instruction set, so it has Highway's toggle in place of `#pragma once`.
#if defined(LONGBAR_WORD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LONGBAR_WORD_INL
#undef LONGBAR_WORD_INL
#else
#define LONGBAR_WORD_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>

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
    static constexpr int kLanes = sizeof(hn::Vec<D>) / sizeof(Lane);  // of a whole vector; g++ 14 trips on MaxLanes

    hn::Vec<D> lanes;

#if HWY_ARCH_ARM_A64
    // NEON's vectors have a constructor of their own, and so GCC would leave `Row<W> row{}` uncleared.
    Word() { hwy::CopyBytes<sizeof lanes>(std::array<Lane, kLanes>{}.data(), &lanes); }
#else
    Word() = default;  // not cleared, like an int
#endif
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
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET <= HWY_AVX3_DL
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

// The entry of a table of 16 bytes for each lane. Each byte of a lane looks up its own.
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

// Without a count of bits for whole lanes, the ends of a narrow lane are found sooner by looking up its four nibbles.
template <class W>
constexpr bool kLooksUpNibbles = W::kBits == 16 && HWY_TARGET > HWY_AVX3_DL;

// For each value of a byte's low or high nibble: how far a run that reaches the nibble goes, counted from the end of
// the byte. If it goes through the nibble, 16.
struct NibbleRuns {
    alignas(16) std::array<std::uint8_t, 16> low{};
    alignas(16) std::array<std::uint8_t, 16> high{};

    template <class RunOfByte>
    constexpr NibbleRuns(RunOfByte run_of, std::uint8_t unbroken) {
        for (int nibble = 0; nibble < 16; ++nibble) {
            const int in_low = run_of(static_cast<std::uint8_t>((unbroken & 0xF0) | nibble));
            const int in_high = run_of(static_cast<std::uint8_t>((unbroken & 0x0F) | nibble << 4));
            low[nibble] = in_low == 8 ? 16 : in_low;
            high[nibble] = in_high == 8 ? 16 : in_high;
        }
    }
};

// A run ends at the first nibble that breaks it. `far_byte` has an 8 in the byte that the run reaches second.
template <class D>
HWY_INLINE Word<D> run_length(Word<D> word, const NibbleRuns& runs, int far_byte) {
    const hn::Repartition<std::uint8_t, D> bytes;
    const auto as_bytes = [&](Word<D> each) HWY_ATTR { return hn::BitCast(bytes, each.lanes); };
    const Word<D> in_bytes = hn::BitCast(
        D(), hn::Min(as_bytes(look_up(runs.low, word & 0x0F0F)), as_bytes(look_up(runs.high, word >> 4 & 0x0F0F))));
    const Word<D> from_end = in_bytes + far_byte;
    return hn::BitCast(D(), hn::Min(as_bytes(from_end), as_bytes(from_end >> 8)));
}

template <class D>
HWY_INLINE Word<D> trailing_zeros(Word<D> word) {
    if constexpr (kLooksUpNibbles<Word<D>>) {
        static constexpr NibbleRuns kZeros(std::countr_zero<std::uint8_t>, 0x00);
        return run_length(word, kZeros, 0x0800);
    } else {
        return count((word - 1).without(word));
    }
}

// Only where kLooksUpNibbles.
template <class D>
HWY_INLINE Word<D> leading_ones(Word<D> word) {
    static constexpr NibbleRuns kOnes(std::countl_one<std::uint8_t>, 0xFF);
    return run_length(word, kOnes, 0x0008);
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
