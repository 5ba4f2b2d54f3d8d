#include "core/piece_source.hpp"

#include "core/text.hpp"

namespace longbar {

namespace {

constexpr int kLeastGymSeed = 0x000200;  // lower ones mean "no seed" there
constexpr int kGreatestGymSeed = 0xFFFFFF;

}  // namespace

Piece draw_by_nes_odds(Piece previous, Random& random) {
    int ticket = random.below(kOddsTotal);
    for (const Piece piece : kPieces) {
        ticket -= kNesOdds[index_of(previous)][index_of(piece)];
        if (ticket < 0) return piece;
    }
    return Piece::I;
}

// One roll of eight. An eight or a repeat gets one more roll, of seven, which is why the odds are uneven.
Piece NesGenerator::draw() {
    ++spawn_count;
    int index = ((rng >> 8) + spawn_count) % 8;
    if (index == kPieceCount || index_of(spawn_orientation(kPieces[index])) == spawn_id) {
        step();
        index = ((rng >> 8) % 8 + spawn_id) % kPieceCount;
    }
    spawn_id = index_of(spawn_orientation(kPieces[index]));
    return kPieces[index];
}

Result<GymSeed> parse_gym_seed(std::string_view text) {
    const std::string_view digits = text.substr(text.starts_with("0x") ? 2 : 0);
    const auto seed = digits.size() == 6 ? parse_integer(digits, 16) : std::nullopt;
    if (seed >= kLeastGymSeed) return static_cast<GymSeed>(*seed);
    return fail("the TetrisGYM seed is {}; expected six hexadecimal digits, from 000200 to FFFFFF", in_quotes(text));
}

std::string name_of(GymSeed seed) { return fmt::format("{:06X}", static_cast<std::uint32_t>(seed)); }

GymSeed draw_gym_seed(Random& random) { return static_cast<GymSeed>(random.between(kLeastGymSeed, kGreatestGymSeed)); }

GymGenerator GymGenerator::of(GymSeed seed) {
    const auto digits = static_cast<std::uint32_t>(seed);
    const std::uint32_t fifth = digits / 0x10 % 0x10;
    return {{static_cast<std::uint16_t>(digits / 0x100), static_cast<std::uint8_t>(digits % 0x100)},
            static_cast<std::uint8_t>((fifth == 0 ? 16 : fifth) + 3)};
}

Piece GymGenerator::draw() {
    for (int step = 0; step < stride; ++step) picker.step();
    return picker.draw();
}

PieceSource::PieceSource(RuleSet set, Random random, std::optional<GymSeed> gym_seed)
    : uniform_(set == RuleSet::Research), random_(random) {
    if (gym_seed) gym_ = GymGenerator::of(*gym_seed);
}

Piece PieceSource::draw() {
    if (gym_) return gym_->draw();
    previous_ = uniform_ || !previous_ ? draw_uniformly(random_) : draw_by_nes_odds(*previous_, random_);
    return *previous_;
}

}  // namespace longbar
