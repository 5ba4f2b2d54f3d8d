#include "review/explain/contrast.hpp"

#include "review/explain/comparison.hpp"

namespace longbar {

namespace {

constexpr double kPlainHarm = 31;
constexpr double kOutshone = 0.55;  // a fact that tells less than this share of the other is left out

}  // namespace

Contrast contrast_of(const Situation& situation, const Prospect& played, const Prospect& better, bool for_next) {
    const Comparison moves(situation, played, better);
    const Telling fault = worst_fault(moves, for_next);
    const std::optional<Fact> drawback = drawback_of(moves);
    const Telling merit = best_merit(moves, fault.fact, drawback);
    Contrast contrast{fault.fact, drawback, merit.fact};
    if (drawback && fault.fact && drawback->kind == fault.fact->kind && drawback->column == fault.fact->column)
        contrast.fault.reset();
    if (drawback || merit.weight >= kAnswersTheFault) return contrast;
    if (fault.weight < kOutshone * merit.weight) contrast.fault.reset();
    if (merit.weight < kOutshone * fault.weight) contrast.merit.reset();
    return contrast;
}

std::optional<Fact> harm_of(const Situation& situation, const Prospect& played, const Prospect& meant) {
    const Telling fault = worst_fault({situation, played, meant}, false);
    return fault.weight >= kPlainHarm ? fault.fact : std::nullopt;
}

}  // namespace longbar
